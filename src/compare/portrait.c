#include "compare/portrait.h"

#include "store/codec.h"
#include "store/tallies/tallies.h"

enum {
    /* The sample of a corpus: it shows any type that covers one token in 5,000 about ten times. */
    SAMPLE_TOKENS = 50000,
    /* Each draw costs a look-up, however short its sentence. */
    MOST_DRAWS = 8000,
    /* Members of one length that agree in this many words are as good as equal. */
    WORDS_HASHED = 12,
    /* A rare type is sought through this many of its commonest rules. */
    RULES_SEARCHED = 50,
    /* Of the latest sentences that use a rule, this many are tried for an example. */
    EXAMPLES_TRIED = 3,
    /* The length in words at which an example shows some context and still fits a line. */
    EXAMPLE_LENGTH = 8
};

portrait *portrait_open(gs_store *store, region *memory, int64_t version)
{
    portrait *p = NEW(memory, portrait, 1);
    p->memory = memory;
    p->source = excerpt_open(store, memory, version);
    p->g = p->source->model->grammar;
    p->sample_tokens = SAMPLE_TOKENS;
    return p;
}

const sentence *portrait_sentence(const portrait *p, sentence_id id)
{
    return &p->source->model->sentences.at[id];
}

const char *portrait_text(portrait *p, const symbol_id *words, uint32_t length)
{
    text_buffer text = {0};
    spell_words(p->memory, p->g, words, length, &text);
    const char *kept = region_copy(p->memory, text.count ? text.at : "", text.count);
    vec_free(&text);
    return kept;
}

uint64_t portrait_member_key(const portrait *p, const use *place)
{
    const symbol_id *words = portrait_sentence(p, place->sentence)->words;
    uint64_t key = place->end - place->start;
    for (uint32_t i = place->start; i < MIN(place->end, place->start + WORDS_HASHED); i++) {
        const char *text = p->g->symbols.at[words[i]].text;
        key = hash_bytes(text, strlen(text), key);
    }
    return key;
}

sample portrait_sample(portrait *p, const id_list *batches, size_t tokens)
{
    excerpt *source = p->source;
    size_t mean_length = (size_t)MAX(1, source->tokens / MAX(1, source->sentences));
    sample taken = {0};
    id_list drawn = store_sample_arrivals(source->store, p->memory, batches,
                                          MIN(tokens / mean_length + 1, MOST_DRAWS), &taken.total);
    taken.drawn = (int64_t)drawn.count;
    vec_sort(&drawn, ids_ascending);
    for (size_t i = 0; i < drawn.count; i++) {
        if (!i || drawn.at[i] != drawn.at[i - 1])
            vec_push(p->memory, &taken.sentences, (draw){excerpt_sentence(source, drawn.at[i]), 0});
        if (vec_last(&taken.sentences).sentence == ID_NONE)
            store_damaged(source->store, p->memory, "an occurrence has no sentence");
        vec_last(&taken.sentences).weight++;
    }
    vec_free(&drawn);
    return taken;
}

const sample *portrait_corpus(portrait *p)
{
    if (!p->corpus) {
        id_list batches = store_batches(p->source->store, p->memory, p->source->version, 0);
        p->corpus = NEW(p->memory, sample, 1);
        *p->corpus = portrait_sample(p, &batches, p->sample_tokens);
    }
    return p->corpus;
}

use_list portrait_sampled_uses(portrait *p, symbol_id type)
{
    if (!p->uses.count) {
        const sample *corpus = portrait_corpus(p);
        vec_resize(p->memory, &p->uses, p->source->entries.count);
        node_list nodes = {0};
        for_each (drawn, &corpus->sentences) {
            derivation_nodes(p->g, portrait_sentence(p, drawn->sentence)->tree, p->memory, &nodes);
            for_each (node, &nodes)
                vec_push(p->memory, &p->uses.at[p->g->rules.at[node->rule].head],
                         (use){drawn->sentence, node->rule, node->start, node->end, drawn->weight});
        }
    }
    return type < p->uses.count ? p->uses.at[type] : (use_list){0};
}

/* The index knows the newest version only, so each sentence is checked against this one. */
static id_list sentences_using(portrait *p, rule_id id, size_t limit)
{
    id_list stored = {0}, found = {0};
    tallies_users(p->source->store, p->memory, p->g->rules.at[id].origin, limit, &stored);
    for_each (user, &stored) {
        sentence_id read = excerpt_sentence(p->source, *user);
        if (read != ID_NONE)
            vec_push(p->memory, &found, read);
    }
    vec_free(&stored);
    return found;
}

static use_list uses_through_rules(portrait *p, symbol_id type, size_t wanted)
{
    use_list found = {0};
    node_list nodes = {0};
    int64_t frequency = MAX(1, p->g->symbols.at[type].stored.uses);
    wanted = MIN(wanted, (size_t)frequency);
    id_list rules = excerpt_rules_of(p->source, type, MAX(wanted, RULES_SEARCHED));
    for (size_t i = 0; i < rules.count && found.count < wanted; i++) {
        double part = (double)p->g->rules.at[rules.at[i]].frequency / (double)frequency;
        id_list users = sentences_using(p, rules.at[i], (size_t)(part * (double)wanted) + 1);
        for_each (user, &users) {
            derivation_nodes(p->g, portrait_sentence(p, *user)->tree, p->memory, &nodes);
            for_each (node, &nodes)
                if (node->rule == rules.at[i])
                    vec_push(p->memory, &found,
                             (use){*user, node->rule, node->start, node->end, 1});
        }
    }
    return found;
}

use_list portrait_uses(portrait *p, symbol_id type, size_t wanted)
{
    use_list sampled = portrait_sampled_uses(p, type);
    if (sampled.count >= wanted || p->corpus->drawn == p->corpus->total)
        return sampled;
    use_list sought = uses_through_rules(p, type, wanted);
    return sought.count > sampled.count ? sought : sampled;
}

int portrait_awkwardness(const portrait *p, sentence_id id)
{
    return abs((int)portrait_sentence(p, id)->length - EXAMPLE_LENGTH);
}

static sentence_id example_at_hand(portrait *p, rule_id id)
{
    vec_resize(p->memory, &p->examples, p->g->rules.count);
    for (; p->examined < p->source->model->sentences.count; p->examined++) {
        sentence_id next = (sentence_id)p->examined;
        derivation tree = portrait_sentence(p, next)->tree;
        for (uint32_t i = 0; i < tree.length; i++) {
            uint32_t *best = &p->examples.at[tree.rules[i]];
            if (!*best || portrait_awkwardness(p, next) < portrait_awkwardness(p, *best - 1))
                *best = next + 1;
        }
    }
    return p->examples.at[id] ? p->examples.at[id] - 1 : ID_NONE;
}

sentence_id portrait_example(portrait *p, rule_id id)
{
    if (example_at_hand(p, id) == ID_NONE)
        sentences_using(p, id, EXAMPLES_TRIED);
    if (example_at_hand(p, id) == ID_NONE && !p->source->newest)
        portrait_corpus(p);
    return example_at_hand(p, id);
}
