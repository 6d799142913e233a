/* What a parser knows of its grammar: a trie of the rules' bodies, and a lexicon.
 *
 *     nodes:   | types | words in longer bodies | prefixes of two or more symbols |
 *
 * A symbol's node is also the trie's node for the bodies that begin with it. A body ends at a node
 * that lists its rule among its reductions. Rules of one word stay out of the trie, as the word's
 * readings, so the trie does not grow with the vocabulary. */
#ifndef GRAMMAR_PARSER_INDEX_H
#define GRAMMAR_PARSER_INDEX_H

#include <math.h>

#include "base/table.h"
#include "grammar/parser.h"
#include "grammar/pattern.h"

typedef uint32_t node_id;
typedef uint32_t set_id; /* a set of token kinds: see contexts.h */

/* Bits in fixed point, so that a sum does not depend on its order and ties are exact. */
typedef int64_t cost;
#define ONE_BIT ((cost)1 << 32)
#define NO_COST INT64_MAX

static inline cost cost_of(double probability)
{
    return (cost)(-log2(probability) * ONE_BIT + 0.5);
}

/* A rule, as seen from its body. */
typedef struct {
    cost price;
    node_id head;
    rule_id rule;
    uint32_t tie; /* decides between equal costs; made from counts, not from ids */
} reduction;

typedef struct {
    uint32_t first_reduction; /* they end where the next node's begin */
    set_id ahead;             /* the tokens with which a body can go on from here */
    uint64_t children;        /* the child_bit of each symbol that has an edge from here */
} trie_node;

static inline uint64_t child_bit(node_id child)
{
    return (uint64_t)1 << child % 64;
}

/* A rule of the trie. */
typedef struct {
    node_id head;
    uint32_t first, length; /* its body among `bodies` */
    double weight;          /* frequency and prior */
} phrase_rule;

typedef struct {
    symbol_id symbol;
    double weight;       /* its uses */
    double word_weight;  /* those in which it is one token */
    uint32_t word_count; /* a type's rules of one word */
    uint32_t kind;       /* its bit in a set, if it has word_weight */
    set_id before;       /* the tokens that can stand before it */
    set_id after;        /* and after it */
    set_id opens_after;  /* the tokens before a body that begins with it */
    node_id cue;         /* see cues.h; 0 for none */
    openness open;
    const token_pattern *pattern;
} symbol_node;

typedef struct {
    node_id node; /* ID_NONE for a word that is in no longer body */
    uint32_t first_reading, reading_count;
    uint32_t unfiled; /* readings that are being added */
    bool reserved;    /* a closed type's rule holds it */
} symbol_entry;

typedef struct {
    const char *text;
    node_id type;
} rare_word;

struct parser {
    region *memory;
    VEC(symbol_entry) entries; /* by symbol id */
    VEC(reduction) readings;
    rule_id rules_seen;
    VEC(rare_word) rare_words;
    id_list open_types; /* their nodes */
    openness most_open;
    bool has_cues;
    exclusion_list exclusions;

    uint32_t type_count;
    VEC(symbol_node) symbols; /* by node */
    VEC(trie_node) nodes;     /* with one more at the end */
    table *edges;             /* (node, symbol's node) -> node */
    reduction *reductions;
    VEC(phrase_rule) phrases;
    id_list bodies;
    id_list prefixes; /* for each place in `bodies`, the trie's node up to and including it */

    uint32_t set_width; /* in 64-bit words */
    VEC(uint64_t) sets;
    double total_weight; /* of all symbols */
};

#endif
