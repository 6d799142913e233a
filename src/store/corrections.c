#include "store/corrections.h"

#include "base/json.h"
#include "learn/constraints/constraints.h"
#include "store/codec.h"

static const char CORRECTIONS[] = {
#include "src/store/corrections.sql.inc"
};

sql_query *corrections_query(gs_store *store, region *memory, const char *name)
{
    return sql_prepare(store, memory, CORRECTIONS, name);
}

/* ---- Text into tokens ---- */

/* A mark takes each token that it touches. */
static typed_span tokens_under(const batch *cut, typed_span mark)
{
    typed_span slot = {.type = mark.type};
    while (slot.start < cut->places.count && cut->places.at[slot.start].end <= mark.start)
        slot.start++;
    for (slot.end = slot.start; slot.end < cut->places.count; slot.end++)
        if (cut->places.at[slot.end].start >= mark.end)
            break;
    return slot;
}

bool correction_cut(correction *c, region *scratch, grammar *g, tokeniser *splitter)
{
    region *memory = region_child(scratch);
    const batch *cut = batch_of_text(memory, c->text, strlen(c->text), splitter);
    id_list words = {0};
    for_each (token, &cut->tokens)
        vec_push(
            memory, &words,
            grammar_word(g, interner_bytes(cut->words, *token), interner_size(cut->words, *token)));
    c->length = (uint32_t)words.count;
    c->words = c->length ? region_copy(g->memory, words.at, c->length * sizeof(symbol_id)) : NULL;
    for_each (mark, &c->marks) {
        typed_span slot = tokens_under(cut, *mark);
        if (slot.start < slot.end && (!c->slots.count || vec_last(&c->slots).end <= slot.start))
            vec_push(g->memory, &c->slots, slot);
    }
    region_close(memory);
    return c->length && c->slots.count == c->marks.count;
}

/* ---- Loading ---- */

typedef struct {
    gs_store *store;
    region *scratch;
    grammar *grammar;
    int64_t version;
    working_set *set; /* NULL for a grammar that was loaded to be read */
    table *types;     /* then: from stored ids to its own */
    tokeniser *splitter;
    sql_query *marks, *occurrences;
    text_buffer text;
} loader;

static symbol_id read_type_column(loader *l, sql_query *row, int column)
{
    if (sql_is_null(row, column))
        return ID_NONE;
    uint32_t stored = (uint32_t)sql_get_below(row, column, STORED_ID_BOUND);
    if (l->set)
        return working_set_type(l->set, stored);
    symbol_id id = (symbol_id)table_get(l->types, stored, ID_NONE);
    if (id == ID_NONE) {
        *table_at(l->types, stored) = id = grammar_new_type(l->grammar);
        l->grammar->symbols.at[id].origin = stored;
    }
    return id;
}

static correction read_correction(loader *l, sql_query *row)
{
    correction c = {.number = sql_get_int(row, 0)};
    while (c.kind < CORRECTION_KINDS && strcmp(CORRECTION_NAMES[c.kind], sql_get_text(row, 1)) != 0)
        c.kind++;
    c.type = read_type_column(l, row, 2);
    c.other = read_type_column(l, row, 3);
    bool has_type = c.kind != CORRECTION_EXAMPLE && c.kind != CORRECTION_IMPORT;
    bool has_other = c.kind == CORRECTION_SPLIT || c.kind == CORRECTION_MERGE;
    if (c.kind == CORRECTION_KINDS || has_type != (c.type != ID_NONE) ||
        has_other != (c.other != ID_NONE) || (has_other && c.type == c.other))
        store_damaged(l->store, l->scratch, "a correction is malformed");
    if (c.kind != CORRECTION_MERGE && c.kind != CORRECTION_IMPORT)
        c.text = region_format(l->grammar->memory, "%s", sql_get_unicode(row, 4));
    for (sql_bind(l->marks, sql_int(c.number)); sql_next(l->marks);)
        vec_push(l->grammar->memory, &c.marks,
                 (typed_span){read_type_column(l, l->marks, 0),
                              (uint32_t)sql_get_below(l->marks, 1, STORED_ID_BOUND),
                              (uint32_t)sql_get_below(l->marks, 2, STORED_ID_BOUND)});
    return c;
}

static bool is_in_corpus(loader *l, const correction *c)
{
    spell_words(l->scratch, l->grammar, c->words, c->length, &l->text);
    sql_bind(l->occurrences, sql_int(sentence_hash(&l->text)), sql_chars(l->text.at, l->text.count),
             sql_int(l->version));
    return sql_scalar(l->occurrences, 0) > 0;
}

/* One whose text has no tokens, since the store came to cut it otherwise, says nothing. */
static constraints load(loader *l, bool with_examples)
{
    constraints taught = {0};
    l->marks = corrections_query(l->store, l->scratch, "marks");
    l->occurrences = corrections_query(l->store, l->scratch, "occurrences");
    sql_query *row = corrections_query(l->store, l->scratch, "in_force");
    for (sql_bind(row, sql_int(l->version), sql_int(with_examples)); sql_next(row);) {
        correction c = read_correction(l, row);
        if (c.text && !l->splitter) {
            token_settings *tokens = NEW(l->scratch, token_settings, 1);
            *tokens = store_token_settings_at(l->store, l->scratch, l->version);
            l->splitter = tokeniser_new(l->scratch, tokens);
        }
        if (c.text)
            correction_cut(&c, l->scratch, l->grammar, l->splitter);
        if (c.text && !c.length)
            continue;
        c.in_corpus = c.kind == CORRECTION_REJECT && is_in_corpus(l, &c);
        constraints_add(&taught, l->grammar->memory, c);
    }
    return taught;
}

static bool has_corrections(gs_store *store, region *scratch)
{
    return sql_scalar(corrections_query(store, scratch, "any"), 0);
}

void corrections_load(void *source)
{
    working_set *set = source;
    region *scratch = region_child(set->in.memory);
    /* An undo has already ended terms with the version to come. */
    loader l = {set->in.store, scratch, set->next->model->grammar, set->before.version + 1,
                .set = set};
    if (!set->has_corrections && has_corrections(l.store, scratch))
        set->next->constraints = load(&l, true);
    set->has_corrections = true;
    region_close(scratch);
}

bool corrections_mark_slots(gs_store *store, region *memory, int64_t version)
{
    region *scratch = region_child(memory);
    bool any = sql_scalar(
        sql_bind(corrections_query(store, scratch, "has_examples"), sql_int(version)), 0);
    region_close(scratch);
    return any;
}

table *types_by_origin(region *memory, const grammar *g)
{
    table *types = table_new(memory);
    for (symbol_id id = 0; id < g->symbols.count; id++)
        if (!is_word(g, id))
            *table_at(types, g->symbols.at[id].origin) = id;
    return types;
}

constraints corrections_at(gs_store *store, region *scratch, grammar *g, int64_t version)
{
    return load(&(loader){store, scratch, g, version, NULL, .types = types_by_origin(scratch, g)},
                true);
}

void corrections_exclude(gs_store *store, region *scratch, grammar *g, int64_t version)
{
    region *memory = region_child(scratch);
    if (has_corrections(store, memory)) {
        grammar *own = grammar_new(memory);
        loader l = {store, memory, own, version, NULL, .types = types_by_origin(memory, own)};
        constraints taught = load(&l, false);
        table *types = types_by_origin(memory, g);
        transfer t = transfer_begin(memory, own, g);
        for_each (c, &taught.corrections) {
            if (!correction_bars(c) || c->in_corpus)
                continue;
            symbol_id type = (symbol_id)table_get(types, own->symbols.at[c->type].origin, ID_NONE);
            symbol_id *words = NEW(g->memory, symbol_id, c->length);
            for (uint32_t i = 0; i < c->length; i++)
                words[i] = transfer_symbol(&t, c->words[i]);
            if (type != ID_NONE)
                vec_push(g->memory, &g->exclusions, (exclusion){type, words, c->length});
        }
    }
    region_close(memory);
}

/* ---- Writing ---- */

static sql_value stored_type(const grammar *g, symbol_id type)
{
    return type == ID_NONE ? sql_null() : sql_int(g->symbols.at[type].origin);
}

static void pin_written_rules(working_set *set, region *scratch, int64_t number)
{
    const grammar *g = set->next->model->grammar;
    sql_rows *pins = sql_prepare_rows(set->in.store, scratch, CORRECTIONS, "add_pins");
    for_each (written, &set->next->constraints.written) {
        const rule *r = &g->rules.at[written->rule];
        spell_body(set->in.memory, g, r, &set->text);
        sql_add(pins, sql_int(number), stored_type(g, r->head),
                sql_chars(set->text.at, set->text.count), sql_real(written->prior));
    }
    sql_flush(pins);
}

static void write_new(working_set *set, region *scratch)
{
    gs_store *store = set->in.store;
    const grammar *g = set->next->model->grammar;
    sql_value version = sql_int(set->before.version + 1);
    sql_query *add = corrections_query(store, scratch, "add");
    sql_query *begin = corrections_query(store, scratch, "begin_term");
    sql_query *add_mark = corrections_query(store, scratch, "add_mark");
    int64_t last = sql_scalar(corrections_query(store, scratch, "last"), 0);
    for_each (c, &set->next->constraints.corrections) {
        if (c->number)
            continue;
        c->number = ++last;
        sql_run(add, sql_int(c->number), version, sql_text(CORRECTION_NAMES[c->kind]),
                stored_type(g, c->type), stored_type(g, c->other), sql_text(c->text));
        sql_run(begin, sql_int(c->number), version);
        for_each (mark, &c->marks)
            sql_run(add_mark, sql_int(c->number), sql_int(mark->start),
                    sql_int(mark->end - mark->start), stored_type(g, mark->type));
        if (c->kind == CORRECTION_IMPORT)
            pin_written_rules(set, scratch, c->number);
    }
}

void corrections_commit(working_set *set, region *scratch, bool ends_import)
{
    const constraints *taught = &set->next->constraints;
    const grammar *g = set->next->model->grammar;
    if (ends_import || taught->written.count)
        sql_run(corrections_query(set->in.store, scratch, "end_imports"),
                sql_int(set->before.version + 1));
    if (!taught->corrections.count)
        return;
    write_new(set, scratch);
    sql_query *release = corrections_query(set->in.store, scratch, "release_pin");
    for_each (released, &taught->released) {
        const rule *r = &g->rules.at[released->rule];
        spell_body(set->in.memory, g, r, &set->text);
        sql_run(release, sql_int(taught->corrections.at[released->cause].number),
                stored_type(g, r->head), sql_chars(set->text.at, set->text.count));
    }
}

void corrections_keep(working_set *set, region *scratch)
{
    corrections_load(set);
    constraints_enforce(scratch, set->next);
}

void corrections_revert(working_set *set, int64_t version)
{
    static const char *const STEPS[] = {"resume_earlier", "end_later"};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++)
        sql_run(corrections_query(set->in.store, set->in.memory, STEPS[i]), sql_int(version),
                sql_int(set->before.version + 1));
}

void corrections_prune(gs_store *store, region *scratch)
{
    sql_script(store, scratch, sql_named(scratch, CORRECTIONS, "prune"));
}

/* ---- Reports ---- */

bool corrections_compare(gs_store *store, region *memory, int64_t from, int64_t to, json_t *report)
{
    region *scratch = region_child(memory);
    sql_query *row = corrections_query(store, scratch, "only_in");
    bool any = false;
    for (int undone = 0; undone < 2; undone++) {
        json_t *list = json_put(memory, report, undone ? "undone" : "corrections", json_array());
        sql_bind(row, sql_int(undone ? from : to), sql_int(undone ? to : from));
        for (; sql_next(row); any = true)
            sql_row_to_json(row, json_add(memory, list, json_object()));
    }
    region_close(scratch);
    return any;
}

void corrections_report_arrived(const working_set *set, region *memory, json_t *summary)
{
    const model *m = set->next->model;
    json_t *list = json_owned(memory, json_array());
    for_each (c, &set->next->constraints.corrections) {
        sentence_id id =
            c->kind == CORRECTION_REJECT ? model_find_sentence(m, c->words, c->length) : ID_NONE;
        if (id != ID_NONE && m->sentences.at[id].count > m->sentences.at[id].stored_count)
            json_add(memory, list,
                     json_pack("{sI ss}", "correction", (json_int_t)c->number, "text", c->text));
    }
    if (json_array_size(list))
        json_put(memory, summary, "rejected", json_incref(list));
}

void corrections_require_none(gs_store *store, region *memory, const char *method, bool has_corpus)
{
    region *scratch = region_child(memory);
    sql_query *row = sql_bind(corrections_query(store, scratch, "binding"), sql_int(has_corpus));
    if (sql_next(row) && !sql_is_null(row, 0))
        region_fail(memory, GS_USAGE,
                    "%s follows its paper, and would lose what the store was taught or given; take "
                    "that back first with `gramstore teach STORE undo %s`",
                    method, sql_get_text(row, 0));
    region_close(scratch);
}
