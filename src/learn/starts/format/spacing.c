#include "learn/starts/format/spacing.h"

#include <math.h>

/* Low, as most sites have one kind of gap. */
static const double GAP_CONCENTRATION = 0.3;

site_map site_map_new(region *memory, syntax found)
{
    const grammar *g = found.trial->grammar;
    uint32_t *first_site = NEW(memory, uint32_t, g->rules.count + 1);
    for (rule_id id = 0; id < g->rules.count; id++)
        first_site[id + 1] =
            first_site[id] + (rule_is_live(&g->rules.at[id]) ? g->rules.at[id].length : 0);
    return (site_map){found, first_site, first_site[g->rules.count]};
}

typedef struct {
    const site_map *sites;
    region *memory;
    const rule_id *next_rule;
    lexeme_range rest;
    uint32_t gap_site;
    placement *placed;
} placing;

static void place_node(placing *p)
{
    const syntax_view *view = p->sites->found.view;
    rule_id id = *p->next_rule++;
    const rule *r = &p->sites->found.trial->grammar->rules.at[id];
    for (uint32_t i = 0; i < r->length; i++) {
        uint32_t here = p->sites->first_site[id] + i, gap = ID_NONE;
        p->gap_site = i ? here : p->gap_site;
        if (!view_lexeme(view, r->body[i])) {
            place_node(p);
            continue;
        }
        if (p->placed->count && gap_is_hidden(view, &view->corpus->lexemes.at[*p->rest.first]))
            gap = *p->rest.first++;
        vec_push(p->memory, p->placed, (placed_lexeme){here, *p->rest.first++, p->gap_site, gap});
    }
}

void place_lexemes(const site_map *sites, size_t sample, region *memory, placement *placed)
{
    const syntax_view *view = sites->found.view;
    placed->count = 0;
    place_node(&(placing){sites, memory,
                          sites->found.trial->sentences.at[view->sentence_of[sample]].tree.rules,
                          sample_body(view->corpus, sample), ID_NONE, placed});
}

double hidden_gap_bits(region *scratch, syntax found, const bool *samples)
{
    const lexed_corpus *corpus = found.view->corpus;
    site_map sites = site_map_new(scratch, found);
    uint32_t(*counts)[GAP_KINDS + 1] = region_alloc(scratch, sites.count, sizeof *counts);
    double anywhere[GAP_KINDS] = {1, 1, 1, 1}, all = GAP_KINDS, bits = 0;
    placement placed = {0};
    for (size_t i = 0; i < corpus->samples->sentences.count; i++) {
        if (!samples[i] || found.view->least_seen == GAP_SPACE)
            continue;
        place_lexemes(&sites, i, scratch, &placed);
        for (const placed_lexeme *at = placed.at + 1; at < placed.at + placed.count; at++) {
            if (corpus->lexemes.at[at->lexeme].gap || corpus->lexemes.at[at[-1].lexeme].gap)
                continue;
            gap_kind kind = at->gap == ID_NONE ? GAP_NONE : corpus->lexemes.at[at->gap].gap;
            uint32_t *here = counts[at->gap_site];
            bits -= log2((here[kind] + GAP_CONCENTRATION * anywhere[kind] / all) /
                         (here[GAP_KINDS]++ + GAP_CONCENTRATION));
            if (!here[kind]++)
                anywhere[kind]++, all++;
        }
    }
    return bits;
}
