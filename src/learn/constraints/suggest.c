#include "learn/constraints/suggest.h"

#include <math.h>

#include "base/heap.h"
#include "learn/constraints/mend.h"

/* ---- Sentences ---- */

/* What an example can teach: a word, two words together, or a type after another. */
typedef struct {
    double uses;  /* in the distinct sentences */
    double shown; /* by the examples, and the sentences chosen so far */
} pattern;

typedef struct {
    region *memory;
    interner *keys;
    VEC(pattern) patterns;
    id_list held; /* each sentence's patterns, end to end */
    id_list ends; /* by sentence */
} coverage;

static void add_pattern(coverage *c, symbol_id first, symbol_id second)
{
    uint32_t id = interner_add(c->keys, (symbol_id[]){first, second}, 2 * sizeof(symbol_id));
    vec_resize(c->memory, &c->patterns, interner_count(c->keys));
    c->patterns.at[id].uses++;
    vec_push(c->memory, &c->held, id);
}

static void add_sentence(coverage *c, bracketing *b, const sentence *s)
{
    for (uint32_t i = 0; i < s->length; i++) {
        add_pattern(c, s->words[i], ID_NONE);
        add_pattern(c, i ? s->words[i - 1] : START_SYMBOL, s->words[i]);
    }
    bracketing_read(b, s->tree);
    for (size_t i = 1; i < b->spans.count; i++) {
        typed_span span = b->spans.at[i];
        if (bracketing_is_leaf(b, i))
            add_pattern(c, span.start ? s->words[span.start - 1] : START_SYMBOL, span.type);
    }
}

#define for_patterns(p, c, id)                                                                     \
    for (uint32_t * (p) = (c)->held.at + ((id) ? (c)->ends.at[(id)-1] : 0);                        \
         (p) < (c)->held.at + (c)->ends.at[id]; (p)++)

/* Each showing halves the doubt that is left of a pattern. */
static int64_t worth_of(const coverage *c, sentence_id id)
{
    enum { PRECISION = 1 << 20 };
    double worth = 0;
    for_patterns(p, c, id) worth += log(c->patterns.at[*p].uses) * exp2(-c->patterns.at[*p].shown);
    return (int64_t)(worth * PRECISION);
}

static void show(coverage *c, sentence_id id)
{
    for_patterns(p, c, id) c->patterns.at[*p].shown++;
}

/* Greedy coverage. A sentence's worth only falls, so a stale one is an upper bound (Minoux). */
id_list suggest_sentences(region *memory, model *m, const constraints *taught, size_t count)
{
    coverage c = {.memory = region_child(memory)};
    c.keys = interner_new(c.memory);
    bracketing b = {c.memory, .model = m};
    min_heap waiting = {0};
    for (sentence_id id = 0; id < m->sentences.count; id++) {
        const sentence *s = &m->sentences.at[id];
        region_poll(c.memory);
        add_sentence(&c, &b, s);
        vec_push(c.memory, &c.ends, (uint32_t)c.held.count);
        if (constraints_example(taught, s->words, s->length))
            show(&c, id);
        else
            heap_push(c.memory, &waiting, INT64_MIN, id);
    }
    id_list chosen = {0};
    while (chosen.count < count && waiting.count) {
        heap_entry best = heap_pop(&waiting);
        int64_t key = -worth_of(&c, best.id);
        if (key > best.key) {
            heap_push(c.memory, &waiting, key, best.id);
            continue;
        }
        show(&c, best.id);
        vec_push(memory, &chosen, best.id);
    }
    region_close(c.memory);
    return chosen;
}

/* ---- Members ---- */

static int most_doubtful_first(const void *left, const void *right)
{
    const doubtful_member *a = left, *b = right;
    return a->doubt != b->doubt
               ? ORDER(b->doubt, a->doubt)
               : ORDER(pair_key(a->type, a->words[0]), pair_key(b->type, b->words[0]));
}

static uint64_t words_key(const symbol_id *words, uint32_t length)
{
    return hash_bytes(words, length * sizeof *words, 0);
}

static void count_occurrences(const model *m, table *occurrences, uint32_t longest)
{
    for_each (s, &m->sentences)
        for (uint32_t start = 0; start < s->length; start++)
            for (uint32_t length = 1; length <= MIN(longest, s->length - start); length++) {
                uint64_t key = words_key(s->words + start, length);
                if (table_get(occurrences, key, -1) >= 0)
                    *table_at(occurrences, key) += s->count;
            }
}

static bool is_vouched_for(const constraints *taught, const table *marked, const rule *r)
{
    for_corrections_of(c, taught, r->body,
                       r->length) if (correction_holder(c) == r->head) return true;
    return table_get(marked, words_key(r->body, r->length) + r->head, 0);
}

/* A member is in doubt if its words mostly occur as something else. Once the user has taught some
 * types, only those are of interest. */
doubtful_list suggest_members(region *memory, model *m, const constraints *taught, size_t count)
{
    enum { LONGEST_MEMBER = 4 };
    const grammar *g = m->grammar;
    region *scratch = region_child(memory);
    mender roles = mender_begin(scratch, m, taught);
    table *occurrences = table_new(scratch), *marked = table_new(scratch);
    bool any_taught = false;
    for (symbol_id id = 0; id < g->symbols.count; id++)
        any_taught |= is_taught(&roles, id);
    for_each (c, &taught->corrections)
        for_each (slot, &c->slots)
            *table_at(marked,
                      words_key(c->words + slot->start, slot->end - slot->start) + slot->type) = 1;
    doubtful_list members = {0};
    for_each (r, &g->rules) {
        const type_traits *traits = &g->symbols.at[r->head].traits;
        if (!r->frequency || r->arity || r->length > LONGEST_MEMBER || r->head == START_SYMBOL ||
            traits->kind || traits->helper || is_taught(&roles, r->head) != any_taught ||
            is_vouched_for(taught, marked, r))
            continue;
        vec_push(memory, &members,
                 (doubtful_member){r->head, r->body, r->length, .uses = r->frequency});
        table_at(occurrences, words_key(r->body, r->length));
    }
    count_occurrences(m, occurrences, LONGEST_MEMBER);
    for_each (member, &members)
        member->doubt =
            log2((double)table_get(occurrences, words_key(member->words, member->length), 0) /
                 (double)member->uses);
    vec_sort(&members, most_doubtful_first);
    members.count = MIN(members.count, count);
    while (members.count && vec_last(&members).doubt < 1)
        members.count--;
    region_close(scratch);
    return members;
}
