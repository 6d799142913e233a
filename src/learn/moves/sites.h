/* A site is a position in a rule's body. Counting which rules expand each site forecasts the moves
 * that undo others: inlining a type and splitting it. */
#ifndef LEARN_MOVES_SITES_H
#define LEARN_MOVES_SITES_H

#include "learn/search/searcher.h"

typedef struct {
    rule_id child;
    int64_t uses;
} expansion;

typedef struct {
    rule_id parent; /* ID_NONE for the roots */
    uint32_t place;
    const expansion *expansions;
    uint32_t count;
    int64_t uses;
    bool fixed;  /* the roots, and sites in pinned rules, are never chosen */
    bool chosen; /* to be inlined or split off */
} site;

/* One type's sites, in order of rule and place, with the roots last. */
typedef struct {
    symbol_id type;
    site *at;
    size_t count;
} site_list;

typedef struct {
    size_t count;         /* of sites */
    site_list *of_type;   /* by symbol */
    int64_t *frequencies; /* by rule, when they were counted */
} site_census;

/* By rule: the number of its first site, if it is live. The roots come last, at the rule count. */
uint32_t *sites_number(const grammar *g, region *memory);
site_census sites_count(searcher *c, region *memory);
/* Whether no rule around the sites has changed since they were counted. */
bool sites_are_current(const site_census *census, const site_list *sites, const grammar *g);

typedef enum {
    RESHAPE_INLINE,
    RESHAPE_SPLIT, /* the chosen sites get a new type, with copies of the rules that they use */
    RESHAPE_NEST,  /* it takes those rules, and the old type reaches them by a unit rule */
    RESHAPE_KINDS
} reshape_kind;

/* The bits that inlining or splitting off the chosen sites would save; -INFINITY if the counts
 * cannot tell. A pinned type is not nested. */
double sites_forecast(searcher *c, const site_list *sites, reshape_kind kind);
void sites_reshape(searcher *c, const site_list *sites, reshape_kind kind);

#endif
