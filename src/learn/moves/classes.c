/* Word classes to start from. While most sentences differ in many places, a class joins no two
 * rules and saves nothing, so a descent would not make it; the neighbours of words show it. */
#include "base/table.h"
#include "learn/classes/exchange.h"
#include "learn/search/searcher.h"

enum { MOST_CLUSTERED = 200 }; /* symbols; the work is up to cubic in this */
enum { WORK_PER_PAIR = 32 };   /* of symbols, over all the passes */
static const float LEAST_COARSENESS = 0.1F, MOST_COARSENESS = 0.6F;

/* Item 0 is a body's end. */
typedef struct {
    searcher *searcher;
    region *memory;
    uint32_t size;
    id_list symbols; /* by item */
} clustering;

static int most_mentioned_first(const void *left, const void *right)
{
    return ORDER(*(const uint64_t *)right, *(const uint64_t *)left);
}

/* Returns each symbol's item; ID_NONE for those left out. */
static uint32_t *choose_symbols(clustering *k)
{
    const grammar *g = k->searcher->trial->grammar;
    VEC(uint64_t) ranked = {0};
    uint32_t *number = NEW(k->memory, uint32_t, g->symbols.count);
    for (symbol_id id = 0; id < g->symbols.count; id++) {
        number[id] = ID_NONE;
        if (g->symbols.at[id].counts.mentions)
            vec_push(k->memory, &ranked, pair_key(g->symbols.at[id].counts.mentions, id));
    }
    vec_sort(&ranked, most_mentioned_first);
    vec_push(k->memory, &k->symbols, ID_NONE);
    for (size_t i = 0; i < MIN(ranked.count, MOST_CLUSTERED); i++) {
        number[key_second(ranked.at[i])] = (uint32_t)k->symbols.count;
        vec_push(k->memory, &k->symbols, key_second(ranked.at[i]));
    }
    k->size = (uint32_t)k->symbols.count;
    return number;
}

static uint32_t *count_bigrams(clustering *k, const uint32_t *number)
{
    uint32_t *bigrams = NEW(k->memory, uint32_t, (size_t)k->size * k->size);
    for_each (r, &k->searcher->trial->grammar->rules) {
        if (!rule_is_live(r) || rule_is_lexical(r))
            continue;
        for (uint32_t i = 0, left = 0; i <= r->length; i++) {
            uint32_t right = i < r->length ? number[r->body[i]] : 0;
            if (left != ID_NONE && right != ID_NONE)
                bigrams[left * k->size + right]++;
            left = right;
        }
        k->searcher->work += 8 * (uint64_t)r->length;
    }
    return bigrams;
}

static void make_class(searcher *c, region *scratch, const symbol_id *members, size_t count)
{
    if (count < 2)
        return;
    phrase *phrases = NEW(scratch, phrase, count);
    for (size_t i = 0; i < count; i++)
        phrases[i] = (phrase){&members[i], 1};
    searcher_make(
        c,
        &(move){.kind = MOVE_CLASS, .type = ID_NONE, .count = (uint32_t)count, .phrases = phrases});
}

void class_by_neighbours(searcher *c, double coarseness)
{
    clustering k = {.searcher = c, .memory = region_child(c->memory)};
    const uint32_t *number = choose_symbols(&k);
    joining_limits limits = {
        .coarseness = LEAST_COARSENESS + (float)coarseness * (MOST_COARSENESS - LEAST_COARSENESS)};
    const class_id *class_of =
        exchange_bigrams(k.memory, count_bigrams(&k, number), k.size, 1, limits);
    c->work += WORK_PER_PAIR * (uint64_t)k.size * k.size;
    for (uint32_t cluster = 1; cluster < k.size; cluster++) {
        symbol_id members[MOST_CLUSTERED];
        size_t count = 0;
        for (uint32_t i = cluster; i < k.size; i++)
            if (class_of[i] == cluster)
                members[count++] = k.symbols.at[i];
        make_class(c, k.memory, members, count);
    }
    searcher_refresh(c);
    region_close(k.memory);
}
