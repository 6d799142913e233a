#include "store/excerpt.h"

#include "store/codec.h"

enum { SMALL_GRAMMAR = 5000 }; /* rules */

static void label_by_id(excerpt *part, symbol_id type)
{
    part->model->grammar->symbols.at[type].text = part->entries.at[type].id;
}

excerpt *excerpt_open(gs_store *store, region *memory, int64_t version)
{
    excerpt *part = NEW(memory, excerpt, 1);
    reader_open(part, store, memory, model_new(memory), version);
    for (symbol_id type = 0; type < part->entries.count; type++)
        label_by_id(part, type);
    return part;
}

symbol_id excerpt_type(excerpt *part, uint32_t stored)
{
    symbol_id id = read_type(part, stored);
    if (id == ID_NONE)
        store_damaged(part->store, part->memory, "a type is missing");
    label_by_id(part, id);
    return id;
}

bool excerpt_has_type(const excerpt *part, uint32_t stored)
{
    symbol_id id = (symbol_id)table_get(part->types, stored, ID_NONE);
    return id != ID_NONE && part->model->grammar->symbols.at[id].stored.rules;
}

rule_id excerpt_held_rule(excerpt *part, uint32_t stored)
{
    rule_id id = read_rule(part, stored);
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
    for (sql_query *row = rows_of_head(part, head); sql_next(row);) {
        weighed_rule next = {total_weight(read_weight(part, row)),
                             (uint32_t)sql_get_below(row, RULE_ID, STORED_ID_BOUND)};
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
    id_list found = {0};
    read_rules_with_body(part, ID_NONE, body, length, &found);
    return found;
}

bool excerpt_is_small(const excerpt *part)
{
    return part->rule_count <= SMALL_GRAMMAR;
}
