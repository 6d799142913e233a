#include "learn/mdl/phrases/links.h"

#include "learn/mdl/phrases/regular.h"

typedef struct {
    region *memory;
    uint32_t kinds;
    double *pairs;
    outline parts;
    clause_list clauses;
    unit_list units;
} link_counts;

static void count_between(link_counts *counts, uint32_t start, uint32_t end)
{
    counts->clauses.count = 0;
    outline_clauses(counts->memory, &counts->parts, start, end, &counts->clauses);
    for_each (part, &counts->clauses) {
        counts->units.count = 0;
        outline_units(counts->memory, &counts->parts, part->stretch_start, part->stretch_end,
                      &counts->units);
        uint32_t outer = part->outer_kind;
        for_each (next, &counts->units) {
            counts->pairs[outer * counts->kinds + next->kind]++;
            outer = next->kind;
        }
        counts->pairs[outer * counts->kinds + STRETCH_EDGE]++;
    }
}

static void count_sentence(link_counts *counts, const sentence *s, const class_id *class_of)
{
    outline_sentence(counts->memory, &counts->parts, s, class_of);
    count_between(counts, 0, s->length);
    for (uint32_t i = 0; i < s->length; i++)
        if (counts->parts.words.at[i].kind == KIND_OPENER)
            count_between(counts, i + 1, counts->parts.words.at[i].partner);
}

/* By symbol: the kind of unit for which a phrase type or a class of marks stands. */
static uint32_t *kinds_of_types(region *memory, const layout *plan, const grammar *g)
{
    uint32_t *kind_of = NEW(memory, uint32_t, g->symbols.count);
    for (uint32_t kind = 0; kind < unit_kinds(plan); kind++)
        kind_of[layout_find(plan, ROLE_PHRASE, kind)] = kind;
    for (uint32_t cluster = 0; cluster < plan->tight.first_of_kind[KIND_WORD]; cluster++)
        kind_of[layout_find(plan, ROLE_TIGHT, cluster)] = unit_kind_of(cluster, false);
    kind_of[START_SYMBOL] = STRETCH_EDGE;
    return kind_of;
}

/* The rules of regular links hold the counts of earlier batches. */
static void count_stored(link_counts *counts, const layout *plan, const grammar *g)
{
    const uint32_t *kind_of = kinds_of_types(counts->memory, plan, g);
    symbol_id main = layout_find(plan, ROLE_CLAUSE, MAIN_CLAUSE);
    symbol_id marked = layout_find(plan, ROLE_CLAUSE, MARKED_CLAUSE);
    for_each (r, &g->rules) {
        if (r->head == START_SYMBOL || r->length > 2 || !r->arity)
            continue;
        uint32_t inner = kind_of[r->body[plan->branch_left ? 0 : r->length - 1]];
        uint32_t outer = kind_of[r->body[plan->branch_left ? r->length - 1 : 0]];
        bool linked = inner != STRETCH_EDGE;
        if (r->head == main && linked && r->length == 1)
            counts->pairs[STRETCH_EDGE * counts->kinds + inner] += (double)r->frequency;
        else if (r->head == marked && linked)
            counts->pairs[outer * counts->kinds + inner] += (double)r->frequency;
        else if (kind_of[r->head] != STRETCH_EDGE && r->length == 1U + linked)
            counts->pairs[kind_of[r->head] * counts->kinds + inner] += (double)r->frequency;
    }
}

bool *links_regular(region *memory, const layout *plan, const model *m, const id_list *sentences,
                    const class_id *class_of)
{
    uint32_t kinds = unit_kinds(plan);
    bool *regular = NEW(memory, bool, kinds *kinds);
    region *scratch = region_child(memory);
    link_counts counts = {scratch,        kinds, NEW(scratch, double, kinds *kinds),
                          {.plan = plan}, {0},   {0}};
    count_stored(&counts, plan, m->grammar);
    for_each (id, sentences)
        count_sentence(&counts, &m->sentences.at[*id], class_of);
    double *outers = NEW(scratch, double, kinds), *inners = NEW(scratch, double, kinds);
    double total = 0;
    for (uint32_t cell = 0; cell < kinds * kinds; cell++) {
        outers[cell / kinds] += counts.pairs[cell];
        inners[cell % kinds] += counts.pairs[cell];
        total += counts.pairs[cell];
    }
    for (uint32_t cell = 0; cell < kinds * kinds; cell++)
        regular[cell] = pair_is_regular(
            counts.pairs[cell], outers[cell / kinds] * inners[cell % kinds] / MAX(total, 1));
    region_close(scratch);
    return regular;
}
