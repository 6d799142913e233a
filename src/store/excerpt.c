#include "store/excerpt.h"

#include "store/codec.h"

static const char STATEMENTS[] = {
#include "src/store/excerpt.sql.inc"
};

enum { SMALL_GRAMMAR = 5000 }; /* rules */
enum { TYPE_NAME = TYPE_RULES + 1, TYPE_FIRST_VERSION };

static sql_query *prepare(const excerpt *part, region *memory, const char *name)
{
    return sql_prepare(part->store, memory, STATEMENTS, name);
}

static sql_query *at_version(const excerpt *part, region *memory, const char *name)
{
    return sql_bind(prepare(part, memory, name), sql_int(part->version));
}

static uint32_t rule_of_row(sql_query *row)
{
    return (uint32_t)sql_get_below(row, RULE_ID, STORED_ID_BOUND);
}

static symbol_id take_type(excerpt *part, sql_query *row)
{
    symbol_id id = read_type(&part->in, row);
    symbol *type = &part->model->grammar->symbols.at[id];
    type->stored = (symbol_counts){.uses = sql_get_below(row, TYPE_FREQUENCY, STORED_COUNT_BOUND),
                                   .prior = read_prior(&part->in, row, TYPE_PRIOR),
                                   .rules = sql_get_below(row, TYPE_RULES, STORED_ID_BOUND)};
    vec_resize(part->memory, &part->entries, part->model->grammar->symbols.count);
    part->entries.at[id] = (type_entry){
        .id = type->text,
        .name = sql_is_null(row, TYPE_NAME) ? NULL : sql_copy_text(row, TYPE_NAME, part->memory),
        .first_version = sql_get_int(row, TYPE_FIRST_VERSION)};
    return id;
}

static symbol_id take_absent_type(excerpt *part, uint32_t stored)
{
    region *scratch = region_child(part->memory);
    sql_query *row = sql_bind(prepare(part, scratch, "absent_type"), sql_int(stored));
    if (!sql_next(row))
        store_damaged(part->store, scratch, "a type is missing");
    symbol_id id = take_type(part, row);
    region_close(scratch);
    return id;
}

symbol_id excerpt_type(excerpt *part, uint32_t stored)
{
    symbol_id id = (symbol_id)table_get(part->in.types, stored, ID_NONE);
    return id != ID_NONE ? id : take_absent_type(part, stored);
}

bool excerpt_has_type(const excerpt *part, uint32_t stored)
{
    symbol_id id = (symbol_id)table_get(part->in.types, stored, ID_NONE);
    return id != ID_NONE && part->model->grammar->symbols.at[id].stored.rules;
}

excerpt *excerpt_open(gs_store *store, region *memory, int64_t version)
{
    excerpt *part = NEW(memory, excerpt, 1);
    *part = (excerpt){.store = store,
                      .memory = memory,
                      .version = version,
                      .model = model_new(memory),
                      .sentence_ids = table_new(memory)};
    part->in = reader_begin(store, memory, part->model);
    part->in.version = version;
    sql_query *row = at_version(part, memory, "version");
    if (!sql_next(row))
        store_damaged(store, memory, "a version is missing");
    part->sentences = sql_get_below(row, 0, STORED_COUNT_BOUND);
    part->tokens = sql_get_below(row, 1, STORED_COUNT_BOUND);
    part->rule_count = sql_get_int(row, 2);
    part->newest = sql_get_int(row, 3);
    take_absent_type(part, START_SYMBOL); /* a grammar may have no rules at all */
    for (row = at_version(part, memory, "types"); sql_next(row);)
        take_type(part, row);
    part->rule_query = prepare(part, memory, "rule");
    part->head_query = prepare(part, memory, "rules_of");
    part->sentence_query = sentences_query(part->store, memory);
    return part;
}

static rule_weight weight_of_row(excerpt *part, sql_query *row)
{
    return (rule_weight){sql_get_below(row, RULE_FREQUENCY, STORED_COUNT_BOUND),
                         read_prior(&part->in, row, RULE_PRIOR)};
}

static void read_past_rules(excerpt *part)
{
    part->past_rules = table_new(part->memory);
    vec_push(part->memory, &part->past_weights, (rule_weight){0});
    for (sql_query *row = at_version(part, part->memory, "past_rules"); sql_next(row);) {
        *table_at(part->past_rules, rule_of_row(row)) = (int64_t)part->past_weights.count;
        vec_push(part->memory, &part->past_weights, weight_of_row(part, row));
    }
}

rule_weight excerpt_weight(excerpt *part, sql_query *row)
{
    if (sql_get_int(row, RULE_SINCE) <= part->version)
        return weight_of_row(part, row);
    if (!part->past_rules)
        read_past_rules(part);
    return part->past_weights.at[table_get(part->past_rules, rule_of_row(row), 0)];
}

static rule_id take_rule(excerpt *part, sql_query *row)
{
    rule_id id = (rule_id)table_get(part->in.rules, rule_of_row(row), ID_NONE);
    rule_weight weight = excerpt_weight(part, row);
    if (id == ID_NONE && total_weight(weight) > 0) {
        id = read_rule(&part->in, row);
        grammar_count(part->model->grammar, id, weight.frequency, weight.prior);
    }
    region_poll(part->memory);
    return id;
}

rule_id excerpt_rule(excerpt *part, uint32_t stored)
{
    rule_id id = (rule_id)table_get(part->in.rules, stored, ID_NONE);
    if (id == ID_NONE && !part->whole && sql_next(sql_bind(part->rule_query, sql_int(stored))))
        id = take_rule(part, part->rule_query);
    return id;
}

rule_id excerpt_held_rule(excerpt *part, uint32_t stored)
{
    rule_id id = excerpt_rule(part, stored);
    if (id == ID_NONE)
        store_damaged(part->store, part->memory, "a rule is missing");
    return id;
}

typedef struct {
    double weight;
    uint32_t stored;
} weighed_rule;

static int heaviest_first(const void *left, const void *right)
{
    const weighed_rule *a = left, *b = right;
    return a->weight != b->weight ? ORDER(b->weight, a->weight) : ORDER(a->stored, b->stored);
}

static void note_body(head_summary *summary, const char *body)
{
    summary->has_phrases |= strchr(body, ' ') != NULL;
    for (spelled_symbol next; !summary->has_types && next_symbol(&body, &next);)
        summary->has_types = next.type != ID_NONE;
}

const head_summary *excerpt_head(excerpt *part, symbol_id head)
{
    if (part->entries.at[head].rules)
        return part->entries.at[head].rules;
    head_summary *summary = NEW(part->memory, head_summary, 1);
    VEC(weighed_rule) all = {0};
    uint32_t stored = part->model->grammar->symbols.at[head].origin;
    for (sql_query *row = sql_bind(part->head_query, sql_int(stored)); sql_next(row);) {
        weighed_rule next = {total_weight(excerpt_weight(part, row)), rule_of_row(row)};
        if (next.weight > 0) {
            vec_push(part->memory, &all, next);
            note_body(summary, sql_get_text(row, RULE_BODY));
        }
    }
    vec_sort(&all, heaviest_first);
    for_each (next, &all)
        vec_push(part->memory, &summary->stored, next->stored);
    vec_free(&all);
    return part->entries.at[head].rules = summary;
}

id_list excerpt_rules_of(excerpt *part, symbol_id head, size_t limit)
{
    const id_list *stored = &excerpt_head(part, head)->stored;
    id_list found = {0};
    for (size_t i = 0; i < MIN(limit, stored->count); i++)
        vec_push(part->memory, &found, excerpt_held_rule(part, stored->at[i]));
    return found;
}

id_list excerpt_rules_with_body(excerpt *part, const symbol_id *body, uint32_t length)
{
    region *scratch = region_child(part->memory);
    text_buffer text = {0};
    spell_body(scratch, part->model->grammar, &(rule){.body = body, .length = length}, &text);
    id_list found = {0};
    sql_query *row = prepare(part, scratch, "rules_with_body");
    for (sql_bind(row, sql_chars(text.at, text.count)); sql_next(row);) {
        rule_id id = take_rule(part, row);
        if (id != ID_NONE)
            vec_push(part->memory, &found, id);
    }
    region_close(scratch);
    return found;
}

bool excerpt_is_small(const excerpt *part)
{
    return part->rule_count <= SMALL_GRAMMAR;
}

void excerpt_read_all(excerpt *part)
{
    if (part->whole)
        return;
    for (sql_query *row = at_version(part, part->memory, "all_rules"); sql_next(row);)
        take_rule(part, row);
    part->whole = true;
}

static void take_rules_within(excerpt *part, sql_query *row, const interner *wanted)
{
    while (sql_next(row)) {
        const char *body = sql_get_text(row, RULE_BODY);
        bool within = true;
        for (spelled_symbol next; within && next_symbol(&body, &next);)
            within = next.type != ID_NONE || interner_find(wanted, next.word, next.size) != ID_NONE;
        if (within)
            take_rule(part, row);
    }
}

void excerpt_read_words(excerpt *part, const interner *wanted)
{
    if (part->whole)
        return;
    region *scratch = region_child(part->memory);
    take_rules_within(part, at_version(part, scratch, "retired_rules"), wanted);
    sql_query *anchored = prepare(part, scratch, "anchored_rules");
    for (uint32_t word = 0; word < interner_count(wanted); word++)
        take_rules_within(part, sql_bind(anchored, sql_text(interner_bytes(wanted, word))), wanted);
    region_close(scratch);
}

void excerpt_read_wordless(excerpt *part)
{
    if (part->whole)
        return;
    for (sql_query *row = prepare(part, part->memory, "wordless_rules"); sql_next(row);)
        take_rule(part, row);
}

sentence_id excerpt_sentence(excerpt *part, uint32_t stored)
{
    sentence_id id = (sentence_id)table_get(part->sentence_ids, stored, ID_NONE);
    if (id != ID_NONE)
        return id;
    sql_query *row =
        sql_bind(part->sentence_query, sql_int(part->version), sql_int(stored), sql_int(stored));
    if (!sql_next(row) || !sql_get_int(row, SENTENCE_OCCURRENCES))
        return ID_NONE;
    id = read_sentence(&part->in, row);
    id_list rules = {0};
    read_stored_rules(&part->in, row, &rules);
    for_each (used, &rules)
        excerpt_rule(part, *used);
    part->model->sentences.at[id].tree = read_derivation(&part->in, id, &rules);
    vec_free(&rules);
    *table_at(part->sentence_ids, stored) = id;
    region_poll(part->memory);
    return id;
}
