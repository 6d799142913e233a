/* Word classes to start from. While most sentences differ in many places, a class joins no two
 * rules and saves nothing, so a descent would not make it; the neighbours of words show it. */
#include <math.h>

#include "base/table.h"
#include "learn/search/searcher.h"

enum { MOST_CLUSTERED = 200 }; /* symbols; the work is up to cubic in this */
/* The dearer a new bigram, the coarser the classes. */
static const double LEAST_BIGRAM_BITS = 2, MOST_BIGRAM_BITS = 7;

/* Agglomerative clustering under a code for the bigrams of clusters. Cluster 0 is a body's end. */
typedef struct {
    searcher *searcher;
    region *memory;
    uint32_t size;
    id_list symbols;   /* by first cluster */
    uint32_t *cluster; /* likewise: the cluster that it is now in */
    uint32_t *bigrams, *totals;
    double *gains;   /* of joining two clusters */
    double new_bits; /* the price of a bigram's first occurrence */
    double *savings; /* repeat_saving, by count */
} clustering;

static int most_mentioned_first(const void *left, const void *right)
{
    return ORDER(*(const uint64_t *)right, *(const uint64_t *)left);
}

/* Returns each symbol's cluster; ID_NONE for those left out. */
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

static void count_bigrams(clustering *k, const uint32_t *number)
{
    uint32_t most = 0;
    for_each (r, &k->searcher->trial->grammar->rules) {
        if (!rule_is_live(r) || rule_is_lexical(r))
            continue;
        for (uint32_t i = 0, left = 0; i <= r->length; i++, most++) {
            uint32_t right = i < r->length ? number[r->body[i]] : 0;
            if (left != ID_NONE && right != ID_NONE)
                k->bigrams[left * k->size + right]++;
            if (right != ID_NONE)
                k->totals[right]++;
            left = right;
        }
    }
    k->savings = NEW(k->memory, double, most + 2);
    for (uint32_t count = 2; count < most + 2; count++)
        k->savings[count] = k->savings[count - 1] + log2(count - 1);
    k->searcher->work += 8 * (uint64_t)most;
}

/* Credits each two clusters that have `neighbour` on the same side. */
static void credit_sharers(clustering *k, uint32_t neighbour, bool before)
{
    uint32_t sharers[MOST_CLUSTERED], counts[MOST_CLUSTERED], found = 0;
    for (uint32_t a = 1; a < k->size; a++) {
        uint32_t count = k->bigrams[before ? neighbour * k->size + a : a * k->size + neighbour];
        if (!count)
            continue;
        for (uint32_t i = 0; i < found; i++)
            k->gains[sharers[i] * k->size + a] += k->new_bits + k->savings[count + counts[i]] -
                                                  k->savings[count] - k->savings[counts[i]];
        sharers[found] = a;
        counts[found++] = count;
    }
    k->searcher->work += k->size / 2 + found * found / 2;
}

static void join_clusters(clustering *k, uint32_t kept, uint32_t gone)
{
    for (uint32_t i = 0; i < k->size; i++) {
        k->bigrams[kept * k->size + i] += k->bigrams[gone * k->size + i];
        k->bigrams[gone * k->size + i] = 0;
    }
    for (uint32_t i = 0; i < k->size; i++) {
        k->bigrams[i * k->size + kept] += k->bigrams[i * k->size + gone];
        k->bigrams[i * k->size + gone] = 0;
        if (k->cluster[i] == gone)
            k->cluster[i] = kept;
    }
    k->totals[kept] += k->totals[gone];
    k->totals[gone] = 0;
}

/* Joins the clusters that are each other's best partner. */
static bool join_round(clustering *k)
{
    memset(k->gains, 0, (size_t)k->size * k->size * sizeof *k->gains);
    for (uint32_t neighbour = 0; neighbour < k->size; neighbour++)
        for (int side = 0; side < 2 && k->totals[neighbour]; side++)
            credit_sharers(k, neighbour, side);
    uint32_t partner[MOST_CLUSTERED + 1] = {0};
    double best[MOST_CLUSTERED + 1] = {0};
    for (uint32_t a = 1; a < k->size; a++)
        for (uint32_t b = a + 1; b < k->size && k->totals[a]; b++) {
            uint32_t first = k->totals[a], second = k->totals[b];
            /* One choice of the next cluster and one of the word each become harder. */
            double gain = k->gains[a * k->size + b] -
                          2 * (k->savings[first + second] - k->savings[first] - k->savings[second]);
            if (second && gain > best[a])
                best[a] = gain, partner[a] = b;
            if (second && gain > best[b])
                best[b] = gain, partner[b] = a;
        }
    k->searcher->work += (uint64_t)k->size * k->size;
    bool joined = false;
    for (uint32_t a = 1; a < k->size; a++)
        if (partner[a] > a && partner[partner[a]] == a) {
            join_clusters(k, a, partner[a]);
            joined = true;
        }
    return joined;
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
    clustering k = {.searcher = c,
                    .memory = region_child(c->memory),
                    .new_bits =
                        LEAST_BIGRAM_BITS + coarseness * (MOST_BIGRAM_BITS - LEAST_BIGRAM_BITS)};
    const uint32_t *number = choose_symbols(&k);
    k.bigrams = NEW(k.memory, uint32_t, (size_t)k.size * k.size);
    k.gains = NEW(k.memory, double, (size_t)k.size *k.size);
    k.totals = NEW(k.memory, uint32_t, k.size);
    k.cluster = NEW(k.memory, uint32_t, k.size);
    for (uint32_t i = 0; i < k.size; i++)
        k.cluster[i] = i;
    count_bigrams(&k, number);
    while (!searcher_is_spent(c) && join_round(&k))
        region_poll(k.memory);
    for (uint32_t cluster = 1; cluster < k.size; cluster++) {
        symbol_id members[MOST_CLUSTERED];
        size_t count = 0;
        for (uint32_t i = cluster; i < k.size; i++)
            if (k.cluster[i] == cluster)
                members[count++] = k.symbols.at[i];
        make_class(c, k.memory, members, count);
    }
    searcher_refresh(c);
    region_close(k.memory);
}
