/* The templates of a commit, and the fields of the sentences that it derives anew. */
#include <inttypes.h>
#include <stdio.h>

#include "base/json.h"
#include "grammar/blank.h"
#include "store/arrivals.h"
#include "store/codec.h"
#include "store/delta.h"
#include "text/unicode.h"

static const char TEMPLATES[] = {
#include "src/store/commit_templates.sql.inc"
};

typedef struct {
    const delta *d;
    token_settings settings;
    tokeniser *splitter;
    arrival_reader *arrivals;
    sql_query *id_is_held, *last_held, *new_id, *add_template;
    bool *is_added; /* by rule: it has become a template */
    node_list nodes;
    text_buffer text;

    /* How one sentence was written; `places` is NULL until that is asked. */
    const sentence *sentence;
    region *spacing;
    const token_place *places;
} template_writer;

static sql_query *prepare(const delta *d, const char *name)
{
    return sql_prepare(d->store, d->memory, TEMPLATES, name);
}

/* The second rule of S -> kind -> body; else ID_NONE. */
static rule_id template_in(const grammar *g, derivation tree)
{
    return tree.length > 1 && g->rules.at[tree.rules[0]].length == 1 &&
                   g->symbols.at[g->rules.at[tree.rules[1]].head].traits.kind
               ? tree.rules[1]
               : ID_NONE;
}

/* ---- Text, spaced as in the sentence's first arrival ---- */

static void begin_sentence(template_writer *w, const sentence *s)
{
    w->sentence = s;
    region_close(w->spacing);
    w->spacing = NULL;
    w->places = NULL;
    derivation_nodes(w->d->grammar, s->tree, w->d->memory, &w->nodes);
}

static void find_places(template_writer *w)
{
    w->spacing = region_child(w->d->memory);
    int64_t first = arrivals_first_held(w->arrivals, w->sentence->origin);
    const char *raw = first ? arrivals_get(w->arrivals, first).raw : "";
    const batch *cut = batch_of_text(w->spacing, raw, strcspn(raw, "\n"), w->splitter);
    w->places = cut->places.count == w->sentence->length ? cut->places.at : NULL;
}

static const char *word_at(const template_writer *w, uint32_t token)
{
    return w->d->grammar->symbols.at[w->sentence->words[token]].text;
}

/* Two words never touch, which spares most sentences the look-up. */
static void put_gap(template_writer *w, uint32_t token)
{
    slice before = slice_of(word_at(w, token - 1));
    bool between_words = u_isalnum(character_before(before, before.size)) &&
                         u_isalnum(character_at(slice_of(word_at(w, token)), 0));
    if (!between_words && !w->spacing)
        find_places(w);
    if (between_words || !w->places || w->places[token - 1].end < w->places[token].start)
        vec_push(w->d->memory, &w->text, ' ');
}

static void put(template_writer *w, const char *text)
{
    vec_append(w->d->memory, &w->text, text, strlen(text));
}

static sql_value written(const template_writer *w)
{
    return sql_chars(w->text.at, w->text.count);
}

/* A log's fields are seldom shared, so their types would tell a reader nothing. */
static void put_field(template_writer *w, const tree_node *field)
{
    const grammar *g = w->d->grammar;
    if (tokens_are_blanked(w->settings.tokens)) {
        put(w, BLANK);
        return;
    }
    put(w, "{");
    spell_symbol(w->d->memory, &g->symbols.at[g->rules.at[field->rule].head], &w->text);
    put(w, "}");
}

/* The nodes of the fields are the children of the second. */
static sql_value spell_template(template_writer *w)
{
    w->text.count = 0;
    const tree_node *node = w->nodes.at + 2, *end = w->nodes.at + w->nodes.count;
    for (uint32_t token = 0; token < w->sentence->length;) {
        while (node < end && node->parent != 1)
            node++;
        if (token)
            put_gap(w, token);
        bool is_field = node < end && node->start == token;
        if (is_field)
            put_field(w, node);
        else
            put(w, word_at(w, token));
        token = is_field ? node++->end : token + 1;
    }
    return written(w);
}

/* ---- Ids ---- */

/* A stored template's sentences that go to a new one. */
typedef struct {
    rule_id from, to;
    int64_t count, number; /* that of the stored template's id */
} inheritance;

typedef VEC(inheritance) inheritance_list;

/* Of merged templates the oldest lives on; a split one lives on in its largest part. */
static int first_claim_first(const void *left, const void *right)
{
    const inheritance *a = left, *b = right;
    return a->number != b->number ? ORDER(a->number, b->number)
           : a->count != b->count ? ORDER(b->count, a->count)
                                  : ORDER(a->to, b->to);
}

/* The number in the id that a rule last had; 0 if it had none. */
static int64_t last_number(template_writer *w, rule_id id)
{
    return sql_scalar(sql_bind(w->last_held, sql_int(w->d->grammar->rules.at[id].origin)), 0);
}

static inheritance_list list_inheritances(template_writer *w)
{
    const delta *d = w->d;
    table *moved = table_new(d->memory);
    for_each (s, &d->model->sentences) {
        rule_id to = s->count ? template_in(d->grammar, s->tree) : ID_NONE;
        if (to != ID_NONE && w->is_added[to] && s->stored_tree.length > 1)
            *table_at(moved, pair_key(s->stored_tree.rules[1], to)) += s->stored_count;
    }
    inheritance_list found = {0};
    size_t cursor = 0;
    for (const table_entry *entry; (entry = table_next(moved, &cursor));)
        vec_push(d->memory, &found,
                 (inheritance){key_first(entry->key), key_second(entry->key), entry->value,
                               last_number(w, key_first(entry->key))});
    vec_sort(&found, first_claim_first);
    return found;
}

/* Unless the rule has an id by now, or this one is taken. */
static void give_id(template_writer *w, const sentence **examples, rule_id id, int64_t number)
{
    char name[sizeof "E-9223372036854775808"];
    snprintf(name, sizeof name, "E%" PRId64, number);
    if (!examples[id] || !number || sql_scalar(sql_bind(w->id_is_held, sql_text(name)), 0))
        return;
    begin_sentence(w, examples[id]);
    sql_run(w->add_template, sql_int(w->d->grammar->rules.at[id].origin), w->d->version,
            sql_text(name), spell_template(w));
    examples[id] = NULL;
}

/* A rule that comes back has its own id again; else it inherits one, or gets a new one. */
static void add_templates(template_writer *w)
{
    const delta *d = w->d;
    sql_query *held = prepare(d, "held_id");
    const sentence **examples = NEW(d->memory, const sentence *, d->grammar->rules.count);
    bool *seen = NEW(d->memory, bool, d->grammar->rules.count);
    id_list added = {0};
    for_each (s, &d->model->sentences) {
        rule_id id = s->count ? template_in(d->grammar, s->tree) : ID_NONE;
        if (id == ID_NONE || seen[id])
            continue;
        seen[id] = true;
        w->is_added[id] = !sql_scalar(sql_bind(held, sql_int(d->grammar->rules.at[id].origin)), 0);
        if (w->is_added[id]) {
            examples[id] = s;
            vec_push(d->memory, &added, id);
        }
    }
    inheritance_list claims = list_inheritances(w);
    for_each (id, &added)
        give_id(w, examples, *id, last_number(w, *id));
    for_each (claim, &claims)
        give_id(w, examples, claim->to, claim->number);
    for_each (id, &added)
        if (examples[*id])
            give_id(w, examples, *id, sql_scalar(w->new_id, 0));
}

/* Those that have gone, and those whose head has ceased to be a kind. */
static void end_templates(const delta *d)
{
    sql_query *end = prepare(d, "end_template");
    for_each (r, &d->grammar->rules)
        if (r->stored_frequency && !r->frequency && d->grammar->symbols.at[r->head].traits.kind)
            sql_run(end, sql_int(r->origin), d->version);
    if (sql_scalar(sql_bind(prepare(d, "kind_has_ended"), d->version), 0))
        sql_run(prepare(d, "end_former_kinds"), d->version);
}

/* ---- Fields ---- */

/* Writes the tokens from `*token` up to the next blank or `end`, with the gaps around them. */
static void spell_stretch(template_writer *w, const tree_node *field, uint32_t *token)
{
    w->text.count = 0;
    for (; *token < field->end; ++*token) {
        if (*token > field->start)
            put_gap(w, *token);
        if (tokens_are_blanked(w->settings.tokens) && strcmp(word_at(w, *token), BLANK) == 0)
            return;
        put(w, word_at(w, *token));
    }
}

static const char *spell_blanks(template_writer *w, region *memory, const tree_node *field,
                                uint32_t token)
{
    json_t *blanks = json_owned(memory, json_object());
    while (token < field->end) {
        const char *key = region_format(memory, "%" PRIu32, token++);
        spell_stretch(w, field, &token);
        slice after = buffer_slice(&w->text);
        json_put(memory, blanks, key, json_stringn(after.at, after.size));
    }
    size_t size = json_dumpb(blanks, NULL, 0, JSON_COMPACT);
    char *text = NEW(memory, char, size + 1);
    if (!size || json_dumpb(blanks, text, size, JSON_COMPACT) != size)
        region_out_of_memory(memory);
    return text;
}

static void add_fields(template_writer *w, sql_rows *fields)
{
    const grammar *g = w->d->grammar;
    region *memory = region_child(w->d->memory);
    int64_t position = 0;
    for_each (node, &w->nodes) {
        if (node->parent != 1)
            continue;
        uint32_t token = node->start;
        spell_stretch(w, node, &token);
        slice opening = buffer_slice(&w->text);
        const char *copy = region_copy(memory, opening.at, opening.size);
        sql_add(fields, sql_int(w->sentence->origin), w->d->version, sql_int(++position),
                sql_int(g->symbols.at[g->rules.at[node->rule].head].origin), sql_text(copy),
                sql_text(token < node->end ? spell_blanks(w, memory, node, token) : NULL));
    }
    region_close(memory);
}

static void write_fillings(template_writer *w)
{
    const delta *d = w->d;
    sql_query *end = prepare(d, "end_filling");
    keyed_list filled = {0};
    for_each (s, &d->model->sentences) {
        rule_id id = s->count ? template_in(d->grammar, s->tree) : ID_NONE;
        if (s->count && derivations_equal(s->tree, s->stored_tree) &&
            (id == ID_NONE || !w->is_added[id]))
            continue;
        if (s->stored_count)
            sql_run(end, sql_int(s->origin), d->version);
        if (id != ID_NONE)
            vec_push(d->memory, &filled, (keyed_id){s->origin, s - d->model->sentences.at});
    }
    sort_by_key(&filled);
    sql_rows *fillings = sql_prepare_rows(d->store, d->memory, TEMPLATES, "add_fillings");
    sql_rows *fields = sql_prepare_rows(d->store, d->memory, TEMPLATES, "add_fields");
    for_each (item, &filled) {
        region_poll(d->memory);
        const sentence *s = &d->model->sentences.at[item->id];
        begin_sentence(w, s);
        sql_add(fillings, sql_int(s->origin), d->version,
                sql_int(d->grammar->rules.at[s->tree.rules[1]].origin));
        add_fields(w, fields);
    }
    sql_flush(fillings);
    sql_flush(fields);
}

static bool has_kinds(const grammar *g)
{
    for_each (s, &g->symbols)
        if (s->traits.kind)
            return true;
    return false;
}

void commit_templates(delta *d)
{
    if (!has_kinds(d->grammar) && !sql_scalar(prepare(d, "any"), 0))
        return;
    template_writer w = {d,
                         store_token_settings(d->store, d->memory),
                         .arrivals = arrivals_open(d->store, d->memory, d->version.integer),
                         .id_is_held = prepare(d, "id_is_held"),
                         .last_held = prepare(d, "last_held"),
                         .new_id = prepare(d, "new_id"),
                         .add_template = prepare(d, "add_template"),
                         .is_added = NEW(d->memory, bool, d->grammar->rules.count)};
    w.splitter = tokeniser_new(d->memory, &w.settings);
    end_templates(d);
    add_templates(&w);
    write_fillings(&w);
}
