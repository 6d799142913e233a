#include "learn/mdl/phrases/links.h"

/* The share of its chance frequency that a pair needs. */
static const double REGULAR_SHARE = 0.2;

typedef struct {
    region *memory;
    uint32_t kinds;
    double *pairs;
    outline parts;
    unit_list units;
} link_counts;

static void count_stretch(link_counts *counts, uint32_t start, uint32_t end)
{
    counts->units.count = 0;
    outline_units(counts->memory, &counts->parts, start, end, &counts->units);
    uint32_t outer = STRETCH_EDGE;
    for_each (next, &counts->units) {
        counts->pairs[outer * counts->kinds + next->kind]++;
        outer = next->kind;
    }
    counts->pairs[outer * counts->kinds + STRETCH_EDGE]++;
}

static void count_between(link_counts *counts, uint32_t start, uint32_t limit)
{
    for (uint32_t end; start < limit; start = end) {
        end = outline_run_end(&counts->parts, start, limit);
        if (counts->parts.words.at[start].kind != KIND_BREAK)
            count_stretch(counts, start, end);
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

/* The rules that join one unit to the next have the frequencies of earlier batches. */
static void count_stored(link_counts *counts, const layout *plan, const grammar *g)
{
    uint32_t *kind_of = NEW(counts->memory, uint32_t, g->symbols.count);
    bool *chains = NEW(counts->memory, bool, g->symbols.count);
    for (size_t i = 0; i < plan->types.count; i++) {
        type_role role = role_of(plan->roles.at[i]);
        uint32_t index = index_of(plan->roles.at[i]);
        symbol_id type = plan->types.at[i];
        if (type != ID_NONE && (role == ROLE_PHRASE || role == ROLE_CLAUSE)) {
            chains[type] = true;
            kind_of[type] = role == ROLE_PHRASE && index < counts->kinds ? index : STRETCH_EDGE;
        }
    }
    for_each (r, &g->rules) {
        uint32_t inner = kind_of[r->body[plan->branch_left ? 0 : r->length - 1]];
        uint32_t outer = kind_of[r->head];
        uint32_t units = r->length - (inner != STRETCH_EDGE);
        if (chains[r->head] && units == (outer != STRETCH_EDGE))
            counts->pairs[outer * counts->kinds + inner] += (double)r->frequency;
    }
}

bool *links_regular(region *memory, const layout *plan, const model *m, const id_list *sentences,
                    const class_id *class_of)
{
    uint32_t kinds = unit_kinds(plan);
    bool *regular = NEW(memory, bool, kinds *kinds);
    region *scratch = region_child(memory);
    link_counts counts = {scratch, kinds, NEW(scratch, double, kinds *kinds), {.plan = plan}, {0}};
    count_stored(&counts, plan, m->grammar);
    for_each (id, sentences)
        count_sentence(&counts, &m->sentences.at[*id], class_of);
    double *uses = NEW(scratch, double, kinds), total = 0, share = REGULAR_SHARE;
    for (uint32_t cell = 0; cell < kinds * kinds; cell++) {
        uses[cell / kinds] += counts.pairs[cell];
        total += counts.pairs[cell];
    }
    for (uint32_t cell = 0; cell < kinds * kinds; cell++)
        regular[cell] =
            counts.pairs[cell] * total > share * uses[cell / kinds] * uses[cell % kinds];
    region_close(scratch);
    return regular;
}
