#include "learn/starts/chunks/links.h"

#include "learn/starts/chunks/regular.h"

typedef struct {
    region *memory;
    uint32_t kinds;
    double *pairs;
    double *outers, *inners; /* by kind, the sums of all pairs */
    outline parts;
    clause_list clauses;
    unit_list units;
} link_counts;

static void count_link(link_counts *counts, uint32_t outer, uint32_t inner)
{
    counts->pairs[outer * counts->kinds + inner]++;
    counts->outers[outer]++;
    counts->inners[inner]++;
}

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
            count_link(counts, outer, next->kind);
            outer = next->kind;
        }
        count_link(counts, outer, STRETCH_EDGE);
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

/* ---- Earlier batches ----
 * The rule of a regular link holds its count, and the uses of types give the sums. So only the
 * rules of the batch's own links are read, however many the store has. */

typedef struct {
    const layout *plan;
    grammar *g;
    const lookup *stored;
    symbol_id *class_types; /* by broad class, the type that stands for one of its words */
} history;

static symbol_id *types_of_classes(region *memory, const layout *plan)
{
    symbol_id *types = NEW(memory, symbol_id, plan->broad.count);
    for (uint32_t tight = 0; tight < plan->tight.count; tight++) {
        class_id broad = plan->broad_of[tight];
        types[broad] = plan->tight_count[broad] > 1 ? layout_find(plan, ROLE_BROAD, broad)
                                                    : layout_find(plan, ROLE_TIGHT, tight);
    }
    return types;
}

static bool is_mark(const layout *plan, uint32_t kind)
{
    return !unit_is_long(kind) && class_kind(&plan->broad, unit_class(kind)) != KIND_WORD;
}

/* Here and below, the start symbol stands for a type that does not exist yet. */
static symbol_id unit_type(const history *past, uint32_t kind)
{
    uint32_t head = unit_class(kind);
    if (!unit_is_long(kind))
        return past->class_types[head];
    if (class_kind(&past->plan->broad, head) == KIND_WORD)
        return layout_find(past->plan, ROLE_CHUNK, head);
    return layout_find(past->plan, ROLE_ASIDE, 0);
}

static double type_uses(const history *past, symbol_id type)
{
    return type == START_SYMBOL ? 0 : (double)past->g->symbols.at[type].counts.uses;
}

static double rule_uses(const history *past, symbol_id head, const symbol_id *body, uint32_t length)
{
    if (!length || head == START_SYMBOL || body[0] == START_SYMBOL ||
        body[length - 1] == START_SYMBOL)
        return 0;
    rule_id id = grammar_rule(past->g, head, body, length);
    past->stored->load_rule(past->stored->source, id);
    return (double)past->g->rules.at[id].frequency;
}

/* The type whose rules hold the links from this kind. */
static symbol_id link_head(const layout *plan, uint32_t outer)
{
    if (!is_mark(plan, outer))
        return layout_find(plan, ROLE_PHRASE, outer);
    return layout_find(plan, ROLE_CLAUSE, outer == STRETCH_EDGE ? MAIN_CLAUSE : MARKED_CLAUSE);
}

static double link_uses(const history *past, uint32_t outer, uint32_t inner)
{
    symbol_id body[2];
    uint32_t length = (outer != STRETCH_EDGE) + (inner != STRETCH_EDGE);
    bool left = past->plan->branch_left;
    if (outer != STRETCH_EDGE)
        body[left ? length - 1 : 0] = unit_type(past, outer);
    if (inner != STRETCH_EDGE)
        body[left ? 0 : length - 1] = layout_find(past->plan, ROLE_PHRASE, inner);
    return rule_uses(past, link_head(past->plan, outer), body, length);
}

/* A mark has a link unless it stands at an end of its sentence. */
static double outer_uses(const history *past, uint32_t kind)
{
    if (kind == STRETCH_EDGE || !is_mark(past->plan, kind))
        return type_uses(past, link_head(past->plan, kind));
    symbol_id mark = unit_type(past, kind);
    return type_uses(past, mark) -
           rule_uses(past, layout_find(past->plan, ROLE_MARKS, LEADING_MARKS), &mark, 1) -
           rule_uses(past, layout_find(past->plan, ROLE_MARKS, FINAL_MARKS), &mark, 1);
}

static double inner_uses(const history *past, uint32_t kind)
{
    if (kind != STRETCH_EDGE)
        return type_uses(past, layout_find(past->plan, ROLE_PHRASE, kind));
    return type_uses(past, layout_find(past->plan, ROLE_CLAUSE, MAIN_CLAUSE)) +
           type_uses(past, layout_find(past->plan, ROLE_CLAUSE, MARKED_CLAUSE));
}

static void count_history(link_counts *counts, const history *past)
{
    for (uint32_t outer = 0; outer < counts->kinds; outer++) {
        double *row = counts->pairs + (size_t)outer * counts->kinds;
        for (uint32_t inner = 0; counts->outers[outer] && inner < counts->kinds; inner++)
            if (row[inner])
                row[inner] += link_uses(past, outer, inner);
        counts->outers[outer] += outer_uses(past, outer);
        counts->inners[outer] += inner_uses(past, outer);
    }
}

bool *links_regular(region *memory, const layout *plan, const model *m, const id_list *sentences,
                    const class_id *class_of, const lookup *stored)
{
    uint32_t kinds = unit_kinds(plan);
    size_t cells = (size_t)kinds * kinds;
    bool *regular = NEW(memory, bool, cells);
    region *scratch = region_child(memory);
    link_counts counts = {.memory = scratch,
                          .kinds = kinds,
                          .pairs = NEW(scratch, double, cells),
                          .outers = NEW(scratch, double, kinds),
                          .inners = NEW(scratch, double, kinds),
                          .parts = {.plan = plan}};
    for_each (id, sentences)
        count_sentence(&counts, &m->sentences.at[*id], class_of);
    if (stored)
        count_history(&counts,
                      &(history){plan, m->grammar, stored, types_of_classes(scratch, plan)});
    double total = 0;
    for (uint32_t kind = 0; kind < kinds; kind++)
        total += counts.outers[kind];
    for (uint32_t cell = 0; cell < cells; cell++)
        regular[cell] =
            counts.pairs[cell] &&
            pair_is_regular(counts.pairs[cell],
                            counts.outers[cell / kinds] * counts.inners[cell % kinds] / total);
    region_close(scratch);
    return regular;
}
