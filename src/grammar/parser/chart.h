/* The chart: the cheapest way to build each symbol and each prefix of a body over each span. */
#ifndef GRAMMAR_PARSER_CHART_H
#define GRAMMAR_PARSER_CHART_H

#include "base/heap.h"
#include "grammar/parser/contexts.h"
#include "grammar/spelling.h"

typedef uint32_t item_id;

/* A symbol is built by `rule` from the item `left`, its whole body, which is ID_NONE for a word's
 * reading. A prefix is the shorter prefix `left` and the symbol `right`. A token has neither. */
typedef struct {
    cost inside;
    node_id node;
    uint32_t start;
    item_id left, right;
    rule_id rule;
    uint32_t tie;
} item;

/* One place of the input. */
typedef struct {
    symbol_id symbol;
    node_id node; /* ID_NONE if no body of the trie names it */
    const reduction *readings;
    uint32_t reading_count;
    const char *text; /* for guesses; may be NULL */
} chart_token;

/* The gap before a token, or after the last. */
typedef struct {
    neighbour behind, ahead;
    item_id items_end;    /* those that end here come before this one */
    uint32_t waiting_end; /* likewise in `waiting` */
    uint32_t offers;      /* chains those that start here and end at the current gap */
    item_id last_piece;   /* of the best cover up to here; ID_NONE for a bare word */
    cost cover;           /* that cover's cost */
    cost forward;         /* when pruning: the cheapest way here through unfinished bodies */
} chart_gap;

/* A way to build a prefix, before it is compared with the others. */
typedef struct {
    node_id node;
    item_id left, right;
    uint32_t next;
} offer;

/* A place of the input at which the grammar excludes a type. */
typedef struct {
    node_id type;
    uint32_t start, end;
} barred_span;

/* An item that a body can go on from, with its node's children at hand. */
typedef struct {
    uint64_t children;
    item_id item;
} waiting_item;

struct chart {
    region *memory;
    const parser *parser;
    VEC(chart_token) tokens;
    VEC(chart_gap) gaps;
    id_list kinds;
    rule_id banned;
    VEC(barred_span) barred;
    uint64_t sentences;      /* that have been sifted */
    uint64_t *sentence_with; /* by a symbol's node: the last of those that had it */
    VEC(reduction) sifted;
    id_list open_types; /* whose cues the sentence has */

    VEC(item) items;
    VEC(waiting_item) waiting;
    VEC(offer) offers;
    item_id *newest;      /* by node: its item in the current span, if it has one */
    min_heap starts;      /* of the spans with offers, the shortest first */
    min_heap agenda;      /* the current span's symbols, the cheapest first */
    uint64_t work, limit; /* past the limit, only spans of one token are filled */
    bool exact;

    const spelling *spelling; /* NULL until there is a guess to price */
    VEC(reduction) readings;  /* of the tokens that have guesses */
    id_list stack, rules, guesses;
    VEC(parse_piece) pieces;
};

static inline waiting_item waiting_item_of(const chart *c, item_id id)
{
    return (waiting_item){c->parser->nodes.at[c->items.at[id].node].children, id};
}

/* Lays out the input; the caller may then change the tokens' readings. */
void chart_read(chart *c, const symbol_id *input, uint32_t length, rule_id banned);
/* Sets each gap's neighbours from the tokens. */
void chart_look_around(chart *c);
/* Lets anything end and begin at a gap. False if that was so already. */
bool chart_open_gap(chart *c, uint32_t position);
void chart_open_edges(chart *c);
/* Removes the items, to start again from the first gap. */
void chart_clear(chart *c);
/* Fills the spans that end at the next gap. False if the work reached its limit. */
bool chart_fill_gap(chart *c, uint32_t end);
/* The item of this type over the whole input, or ID_NONE. */
item_id chart_find_whole(const chart *c, node_id type);
/* Appends an item's derivation to `rules`, and its guessed types to `guesses`. */
void chart_trace(chart *c, item_id root);

#endif
