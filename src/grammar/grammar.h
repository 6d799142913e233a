/* The data model: symbols, rules and their counts.
 *
 * Ids are dense indexes into one grammar's arrays. A rule's head and body never change: an edit
 * adds new rules and retires old ones. A grammar may be a working set, holding only some of a
 * store's rules; its counts still cover them all. */
#ifndef GRAMMAR_GRAMMAR_H
#define GRAMMAR_GRAMMAR_H

#include "base/interner.h"

typedef uint32_t symbol_id;
typedef uint32_t rule_id;

enum { START_SYMBOL = 0 }; /* the type of sentences, S; its id in a store is 0 too */

typedef struct {
    int64_t uses;      /* of its rules in derivations */
    double prior;      /* the sum of its rules' priors */
    uint32_t rules;    /* live rules that it heads */
    uint32_t mentions; /* places in the bodies of live rules */
} symbol_counts;

/* Which new tokens a type takes as members. Each level takes those of the one before, too. */
typedef enum {
    CLOSED,
    OPEN_TO_UNSEEN, /* words that no rule holds */
    OPEN_TO_VALUES, /* words that only open types hold */
    OPEN_TO_ANY
} openness;

/* What a type is, beyond its rules. All zero for a plain one. */
typedef struct {
    uint8_t open;        /* an openness. An open type's rules are its members: data, not grammar */
    uint8_t order;       /* of its spelling over symbols, if that adds to the language; else 0 */
    bool helper;         /* trees leave it out */
    bool kind;           /* a kind of sentence: each of its rules is a template */
    uint32_t category;   /* shared by types that play one role; 0 for none */
    const char *pattern; /* the tokens that an open type takes (pattern.h); NULL for all */
} type_traits;

typedef struct {
    const char *text; /* a word, or a type's label: its name, else its id; NULL for a new type */
    bool is_word;
    uint32_t origin;      /* its id in the store or the model it came from; ID_NONE if new */
    symbol_counts counts; /* now */
    symbol_counts stored; /* in the store; zero if it did not come from one */
    rule_id first_rule;   /* chains every rule that it heads, live or not */
    uint32_t first_mention;
    type_traits traits;
} symbol;

/* Rules in preorder: a leftmost derivation. Empty while there is none. */
typedef struct {
    const rule_id *rules;
    uint32_t length;
} derivation;

typedef struct {
    symbol_id head;
    uint32_t length; /* never 0 */
    const symbol_id *body;
    uint32_t arity;    /* types in the body */
    uint32_t origin;   /* its id in the store; ID_NONE if new */
    int64_t frequency; /* uses in derivations, repeats counted */
    double prior;      /* uses granted without evidence, as to a written rule; usually 0 */
    int64_t stored_frequency;
    double stored_prior;
    derivation replacement; /* what took its place in an edit: see edit.h */
    rule_id next_of_head;
} rule;

typedef struct {
    int64_t rules;    /* live ones */
    int64_t mentions; /* the sum of their lengths */
} grammar_totals;

typedef struct {
    double grammar, data;
} description_length; /* in bits */

typedef struct {
    rule_id rule;
    uint32_t next;
} mention;

/* Words that a type does not derive, whatever its rules and traits allow. */
typedef struct {
    symbol_id type;
    const symbol_id *words;
    uint32_t length;
} exclusion;

typedef VEC(exclusion) exclusion_list;

typedef struct {
    region *memory;
    VEC(symbol) symbols;
    VEC(rule) rules;
    exclusion_list exclusions; /* only in a grammar that was loaded to be used */
    grammar_totals totals, stored_totals;
    description_length stored_bits; /* under the adaptive score */

    const struct body_prior *body_prior; /* for a search: see learn/search/trial.h; usually NULL */

    /* Indexes. */
    interner *word_keys, *rule_keys;
    id_list word_of_key, rule_of_key;
    VEC(mention) mentions;
    id_list replaced; /* rules whose replacements derivations may not have taken up yet */
    id_list key;      /* scratch */
} grammar;

/* Holds only the start symbol. Pointers into `symbols` and `rules` move as they grow. */
grammar *grammar_new(region *memory);

/* A grammar with the same symbols under the same ids, and no rules or traits. */
grammar *grammar_symbols_of(region *memory, const grammar *g);

symbol_id grammar_word(grammar *g, const char *text, size_t size);
/* ID_NONE for a word that was never added. */
symbol_id grammar_find_word(const grammar *g, const char *text, size_t size);
symbol_id grammar_new_type(grammar *g);
/* Copies the pattern too. */
void grammar_set_traits(grammar *g, symbol_id type, type_traits traits);
bool traits_equal(const type_traits *a, const type_traits *b);

/* Finds or adds a rule. A new one is not live until it is given a frequency or a prior. */
rule_id grammar_rule(grammar *g, symbol_id head, const symbol_id *body, uint32_t length);
/* ID_NONE unless the rule exists and is live. */
rule_id grammar_find_rule(grammar *g, symbol_id head, const symbol_id *body, uint32_t length);
/* Adds to a rule's frequency and prior, and keeps every count in step. */
void grammar_count(grammar *g, rule_id id, int64_t frequency, double prior);

/* Each replaces `found` with the live rules, each once. */
void grammar_rules_of(const grammar *g, symbol_id head, region *memory, id_list *found);
void grammar_rules_mentioning(grammar *g, symbol_id id, region *memory, id_list *found);

bool grammar_excludes(const grammar *g, symbol_id type, const symbol_id *words, size_t length);

static inline bool rule_is_live(const rule *r)
{
    return r->frequency > 0 || r->prior > 0;
}

static inline bool is_word(const grammar *g, symbol_id id)
{
    return g->symbols.at[id].is_word;
}

static inline bool is_open(const grammar *g, symbol_id id)
{
    return g->symbols.at[id].traits.open != CLOSED;
}

/* A rule with one word for its body: the head is a word class. */
static inline bool rule_is_lexical(const rule *r)
{
    return r->length == 1 && r->arity == 0;
}

static inline double rule_probability(const grammar *g, const rule *r)
{
    const symbol_counts *head = &g->symbols.at[r->head].counts;
    return ((double)r->frequency + r->prior) / ((double)head->uses + head->prior);
}

/* Visits the id of each live rule of a head, newest first. */
#define for_rules_of(id, g, head)                                                                  \
    for (rule_id id = (g)->symbols.at[head].first_rule; (id) != ID_NONE;                           \
         (id) = (g)->rules.at[id].next_of_head)                                                    \
        if (rule_is_live(&(g)->rules.at[id]))

#endif
