/* Finds broken sentences. The score would rather explain a dropped or doubled word by a rare rule
 * deep in the grammar than by a rule for the whole sentence. But such rules bend the types, and let
 * the same slip through everywhere. */
#include "base/table.h"
#include "grammar/parser.h"
#include "learn/search/searcher.h"

/* A rule is suspect if it has at most so many uses for each sentence. */
static const double SUSPECT_SHARE = 0.012;
/* With more of the sentences under suspicion, rare rules are normal in this corpus. */
static const double MOST_SUSPECT_SENTENCES = 0.15;
/* A rare rule that leaves out a word may well be real; many such are not. Each rule that only
 * broken sentences use counts once, and twice if it doubles a word. */
enum { LEAST_EVIDENCE = 5 };
/* A word is as rare as a rule if it has at most this many times its uses. */
enum { RARE_WORD_FACTOR = 3 };

typedef enum { NO_SLIP = 0, DROPPED_WORD = 1, DOUBLED_WORD = 2 } slip; /* and its evidence */

typedef struct {
    searcher *searcher;
    region *memory;
    bool *suspect;  /* by rule */
    chart *core;    /* of the other rules */
    table *bigrams; /* of all sentences; ID_NONE stands for an edge */
    id_list words, repaired;
} inspection;

/* A word that is rare itself explains why its rule is. */
static bool has_rare_word(const grammar *g, const rule *r, const int64_t *word_uses)
{
    for (uint32_t i = 0; i < r->length; i++)
        if (is_word(g, r->body[i]) && word_uses[r->body[i]] <= RARE_WORD_FACTOR * r->frequency)
            return true;
    return false;
}

static void mark_suspects(inspection *n, double sentences)
{
    const grammar *g = n->searcher->trial->grammar;
    int64_t *word_uses = NEW(n->memory, int64_t, g->symbols.count);
    for_each (r, &g->rules)
        for (uint32_t i = 0; i < r->length; i++)
            word_uses[r->body[i]] += r->frequency;
    n->suspect = NEW(n->memory, bool, g->rules.count);
    for_each (r, &g->rules)
        n->suspect[r - g->rules.at] = (double)r->frequency <= SUSPECT_SHARE * sentences &&
                                      !rule_is_pinned(r) && !has_rare_word(g, r, word_uses);
}

/* The trial has no dead rules, so its copy has the same ids. */
static void build_core(inspection *n)
{
    const model *m = n->searcher->trial;
    grammar *core = trial_copy(n->memory, m)->grammar;
    for (rule_id id = 0; id < core->rules.count; id++)
        if (n->suspect[id])
            grammar_count(core, id, -core->rules.at[id].frequency, 0);
    n->core = searcher_chart(n->searcher, core, n->memory);
    n->bigrams = table_new(n->memory);
    for_each (s, &m->sentences)
        for (uint32_t i = 0; i <= s->length; i++)
            *table_at(n->bigrams, pair_key(i ? s->words[i - 1] : ID_NONE,
                                           i < s->length ? s->words[i] : ID_NONE)) = 1;
    for (symbol_id id = 0; id < core->symbols.count; id++)
        if (is_word(core, id))
            vec_push(n->memory, &n->words, id);
}

/* Whether the core derives the sentence with `inserted` in place of `removed` words at `at`. */
static bool is_repair(inspection *n, const sentence *s, uint32_t at, uint32_t removed,
                      phrase inserted)
{
    n->repaired.count = 0;
    vec_append(n->memory, &n->repaired, s->words, at);
    vec_append(n->memory, &n->repaired, inserted.symbols, inserted.length);
    vec_append(n->memory, &n->repaired, s->words + at + removed, s->length - at - removed);
    phrase text = {n->repaired.at, (uint32_t)n->repaired.count};
    return searcher_parse(n->searcher, n->core, START_SYMBOL, text, ID_NONE).full;
}

static slip find_slip(inspection *n, const sentence *s)
{
    for (uint32_t at = 1; at < s->length; at++)
        if (s->words[at] == s->words[at - 1] && is_repair(n, s, at, 1, (phrase){s->words, 0}))
            return DOUBLED_WORD;
    for (uint32_t at = 0; at <= s->length && !searcher_is_spent(n->searcher); at++) {
        symbol_id left = at ? s->words[at - 1] : ID_NONE;
        symbol_id right = at < s->length ? s->words[at] : ID_NONE;
        n->searcher->work += 4 * n->words.count;
        for_each (word, &n->words)
            if (table_get(n->bigrams, pair_key(left, *word), 0) &&
                table_get(n->bigrams, pair_key(*word, right), 0) &&
                is_repair(n, s, at, 0, (phrase){word, 1}))
                return DROPPED_WORD;
    }
    return NO_SLIP;
}

/* Clears the suspects that a sentence without a slip needs, and returns the evidence of noise. */
static unsigned acquit(inspection *n, const id_list *doubtful)
{
    const model *m = n->searcher->trial;
    size_t rules = m->grammar->rules.count;
    slip *worst = NEW(n->memory, slip, rules);
    for_each (id, doubtful) {
        const sentence *s = &m->sentences.at[*id];
        slip found = uses_any(s->tree, n->suspect) ? find_slip(n, s) : NO_SLIP;
        for (uint32_t i = 0; i < s->tree.length; i++) {
            rule_id used = s->tree.rules[i];
            n->suspect[used] &= found != NO_SLIP;
            worst[used] = MAX(worst[used], found);
        }
    }
    unsigned evidence = 0;
    for (rule_id id = 0; id < rules; id++)
        evidence += n->suspect[id] ? worst[id] : 0;
    return evidence;
}

/* A pinned S has counted sentences that the trial lacks. */
static double count_sentences(const model *m)
{
    int64_t count = 0;
    for_each (s, &m->sentences)
        count += s->count;
    bool partial = type_is_pinned(m->grammar, START_SYMBOL);
    return (double)(partial ? m->grammar->symbols.at[START_SYMBOL].counts.uses : count);
}

id_list find_noise(searcher *c, bool known_noisy)
{
    searcher_restart(c, c->trial);
    const model *m = c->trial;
    inspection n = {.searcher = c, .memory = region_child(c->memory)};
    double sentences = count_sentences(m), doubted = 0;
    mark_suspects(&n, sentences);
    id_list doubtful = {0}, noise = {0};
    for_each (s, &m->sentences)
        if (uses_any(s->tree, n.suspect)) {
            vec_push(n.memory, &doubtful, (sentence_id)(s - m->sentences.at));
            doubted += (double)s->count;
        }
    if (doubtful.count && doubted <= MOST_SUSPECT_SENTENCES * sentences) {
        build_core(&n);
        bool noisy = acquit(&n, &doubtful) >= LEAST_EVIDENCE || known_noisy;
        for_each (id, &doubtful)
            if (noisy && uses_any(m->sentences.at[*id].tree, n.suspect))
                vec_push(c->memory, &noise, *id);
    }
    region_close(n.memory);
    return noise;
}
