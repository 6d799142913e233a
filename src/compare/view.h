/* What a reader is told of one version's types and rules: members, labels and examples. It rests
 * on indexes and on a bounded sample, so its cost does not grow with the corpus. */
#ifndef COMPARE_VIEW_H
#define COMPARE_VIEW_H

#include "compare/quote.h"
#include "store/excerpt.h"
#include "store/records.h"
#include "store/templates.h"

/* One place where a type spans some words. */
typedef struct {
    sentence_id sentence;
    rule_id rule;
    uint32_t start, end;
    uint32_t weight; /* times that the sentence was drawn */
} use;

typedef VEC(use) use_list;

/* A rule used at one place in the body of another. */
typedef struct {
    rule_id outer;
    uint32_t place;
    rule_id inner;
} nesting;

typedef struct {
    sentence_id sentence;
    uint32_t weight;
} draw;

typedef struct {
    VEC(draw) sentences;  /* distinct */
    int64_t drawn, total; /* arrivals */
} sample;

typedef struct {
    counted_texts commonest;
    bool estimated; /* the frequencies are scaled up from some of the type's uses */
} tally;

typedef struct {
    region *memory;
    excerpt *source;
    grammar *g; /* the excerpt's */
    quoter *quotes;
    size_t sample_tokens;
    node_list nodes; /* scratch */

    /* Each is made when first needed. */
    sample *corpus;
    template_list templates;
    interner *template_ids;
    VEC(use_list) uses;       /* by symbol, in `corpus` */
    VEC(const char *) labels; /* by symbol */
    id_list examples;         /* by rule: the best sentence that has been read, plus 1 */
    size_t examined;          /* sentences that `examples` covers */
} version_view;

version_view *view_open(gs_store *store, region *memory, int64_t version);

/* An even sample of about `tokens` tokens from arrivals of this version's corpus. */
sample view_sample(version_view *view, const arrival_set *among, size_t tokens);
const sample *view_corpus(version_view *view);
/* The type's uses in that sample. */
use_list view_sampled_uses(version_view *view, symbol_id type);
/* Those uses or, if they are too few to go by, about `wanted` found through its rules. */
use_list view_uses(version_view *view, symbol_id type, size_t wanted);

const sentence *view_sentence(const version_view *view, sentence_id id);
/* Reads a sentence that the version must have. */
sentence_id view_held_sentence(version_view *view, uint32_t stored);
/* Where its derivation, which must use the rule, first does so. */
token_range view_rule_place(version_view *view, sentence_id id, rule_id used);
/* Replaces `spans` with the nodes of its derivation, in preorder, but for those of helper types. */
void view_spans(version_view *view, sentence_id id, span_list *spans);
/* The template of a sentence, or the one with an id such as "E12". NULL for none. */
const stored_template *view_template(version_view *view, sentence_id id);
const stored_template *view_template_named(version_view *view, const char *id);
/* The words joined by spaces. */
const char *view_text(version_view *view, const symbol_id *words, uint32_t length);
/* A hash of the words that a use spans, the same in every version. */
uint64_t view_member_key(const version_view *view, const use *place);
/* How far a sentence is from the best length for an example. */
int example_awkwardness(uint32_t length);
int view_awkwardness(const version_view *view, sentence_id id);
/* A sentence that uses the rule; ID_NONE if none is at hand. */
sentence_id view_example(version_view *view, rule_id id);

/* The rules of an open type are data, not grammar. */
static inline bool is_open_member(const grammar *g, rule_id id)
{
    return is_open(g, g->rules.at[id].head);
}

/* ---- members.c ---- */

/* Sorts them, and keeps up to `limit`. */
counted_texts commonest_texts(counted_texts all, size_t limit);

/* Counted exactly where that takes fewer than about `effort` steps. */
tally view_members(version_view *view, symbol_id type, size_t limit, int64_t effort);
/* The words on either side, written "left (.) right". */
tally view_contexts(version_view *view, symbol_id type, size_t limit);
/* The type's name, else its commonest members, as "Paris|New York|…", else its id. */
const char *view_label(version_view *view, symbol_id type);

/* Settles the label from members that the caller has counted, in any order. */
void view_label_by(version_view *view, symbol_id type, counted_texts members);

/* ---- describe.c: each puts members into a JSON object, and returns it ---- */

/* The id under `id_key`; name and label. */
void describe_names(version_view *view, symbol_id type, const char *id_key, json_t *object);
/* type, name, label, frequency, open and category. */
json_t *describe_type(version_view *view, symbol_id type, json_t *object);
/* Those, and kind, first_version, rule_count, members and estimated. */
json_t *describe_members(version_view *view, symbol_id type, size_t limit, int64_t effort,
                         json_t *object);
/* head, name, label, body, text, frequency and probability. */
json_t *describe_rule(version_view *view, rule_id id, json_t *object);
/* The sentence's raw text under `key`, with source, line, start and end; and its tokens, with first
 * and last. Returns the batch that it came with. */
int64_t describe_use(version_view *view, const use *place, const char *key, json_t *object);
/* The same under example, for some use of the rule; that is null if none is at hand. */
void describe_example(version_view *view, rule_id used, json_t *object);
/* T12<label>, or <name>. */
const char *readable_type(version_view *view, symbol_id type);
/* A rule's body with each type so. */
const char *readable_body(version_view *view, rule_id id);
/* The same, with the type at one place written out by a rule of its own. */
const char *readable_nesting(version_view *view, nesting rules);
/* Puts under `key` a list of objects, each with `text_key` and frequency. */
void describe_counted(version_view *view, const counted_texts *items, const char *key,
                      const char *text_key, json_t *object);
/* Puts an empty list under `key`, and `count` under KEY_count. Returns the list. */
json_t *describe_list(region *memory, const char *key, size_t count, json_t *object);

#endif
