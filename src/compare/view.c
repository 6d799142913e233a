#include "compare/view.h"

#include "base/random.h"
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

version_view *view_open(gs_store *store, region *memory, int64_t version)
{
    version_view *view = NEW(memory, version_view, 1);
    view->memory = memory;
    view->source = excerpt_open(store, memory, version);
    view->g = view->source->model->grammar;
    view->quotes = quoter_new(store, memory, version);
    view->sample_tokens = SAMPLE_TOKENS;
    return view;
}

const sentence *view_sentence(const version_view *view, sentence_id id)
{
    return &view->source->model->sentences.at[id];
}

sentence_id view_held_sentence(version_view *view, uint32_t stored)
{
    sentence_id id = read_sentence(view->source, stored);
    if (id == ID_NONE)
        store_damaged(view->source->store, view->memory, "an arrival has no sentence");
    return id;
}

token_range view_rule_place(version_view *view, sentence_id id, rule_id used)
{
    derivation_nodes(view->g, view_sentence(view, id)->tree, view->memory, &view->nodes);
    const tree_node *node = view->nodes.at;
    while (node->rule != used)
        node++;
    return (token_range){node->start, node->end};
}

void view_spans(version_view *view, sentence_id id, span_list *spans)
{
    derivation_nodes(view->g, view_sentence(view, id)->tree, view->memory, &view->nodes);
    vec_reserve(view->memory, spans, view->nodes.count);
    spans->count = 0;
    for_each (node, &view->nodes) {
        symbol_id type = view->g->rules.at[node->rule].head;
        if (!view->g->symbols.at[type].traits.helper)
            spans->at[spans->count++] = (span){type, {node->start, node->end}};
    }
}

static const template_list *templates_of(version_view *view)
{
    if (!view->template_ids) {
        view->templates =
            templates_of_version(view->source->store, view->memory, view->source->version);
        view->template_ids = interner_new(view->memory);
        for_each (next, &view->templates)
            interner_add(view->template_ids, next->id, strlen(next->id));
    }
    return &view->templates;
}

/* S has one rule for each kind of sentence, so the kind's own rule comes second. */
const stored_template *view_template(version_view *view, sentence_id id)
{
    derivation tree = view_sentence(view, id)->tree;
    return tree.length > 1
               ? template_of_rule(templates_of(view), view->g->rules.at[tree.rules[1]].origin)
               : NULL;
}

const stored_template *view_template_named(version_view *view, const char *id)
{
    const template_list *all = templates_of(view);
    uint32_t place = interner_find(view->template_ids, id, strlen(id));
    return place == ID_NONE ? NULL : &all->at[place];
}

const char *view_text(version_view *view, const symbol_id *words, uint32_t length)
{
    text_buffer text = {0};
    spell_words(view->memory, view->g, words, length, &text);
    const char *kept = region_copy(view->memory, text.count ? text.at : "", text.count);
    vec_free(&text);
    return kept;
}

uint64_t view_member_key(const version_view *view, const use *place)
{
    const symbol_id *words = view_sentence(view, place->sentence)->words;
    uint64_t key = place->end - place->start;
    for (uint32_t i = place->start; i < MIN(place->end, place->start + WORDS_HASHED); i++) {
        const char *text = view->g->symbols.at[words[i]].text;
        key = hash_bytes(text, strlen(text), key);
    }
    return key;
}

/* The sentence of one arrival from each of `count` equal stretches of the set. */
static id_list draw_sentences(version_view *view, const arrival_set *among, int64_t count)
{
    arrival_reader *in = quoter_arrivals(view->quotes);
    random_source random = random_seeded(0, 0);
    id_list drawn = {0};
    const arrival_run *run = among->at;
    for (int64_t i = 0, passed = 0, total = set_size(among); i < count; i++) {
        int64_t start = total * i / count, end = total * (i + 1) / count, id;
        int64_t place = start + (int64_t)(random_bits(&random) % (uint64_t)(end - start));
        for (; passed + run->last - run->first < place; run++)
            passed += run->last - run->first + 1;
        uint32_t stored;
        arrivals_between(in, run->first + place - passed, run->first + place - passed);
        if (!arrivals_next(in, &id, &stored))
            store_damaged(view->source->store, view->memory, "an arrival is missing");
        vec_push(view->memory, &drawn, stored);
    }
    return drawn;
}

sample view_sample(version_view *view, const arrival_set *among, size_t tokens)
{
    excerpt *source = view->source;
    size_t mean_length = (size_t)MAX(1, source->tokens / MAX(1, source->sentences));
    sample taken = {.total = set_size(among)};
    id_list drawn = draw_sentences(
        view, among, MIN((int64_t)MIN(tokens / mean_length + 1, MOST_DRAWS), taken.total));
    taken.drawn = (int64_t)drawn.count;
    vec_sort(&drawn, ids_ascending);
    for (size_t i = 0; i < drawn.count; i++) {
        if (!i || drawn.at[i] != drawn.at[i - 1])
            vec_push(view->memory, &taken.sentences,
                     (draw){view_held_sentence(view, drawn.at[i]), 0});
        vec_last(&taken.sentences).weight++;
    }
    vec_free(&drawn);
    return taken;
}

const sample *view_corpus(version_view *view)
{
    if (!view->corpus) {
        arrival_set all = set_pick(view->source->store, view->memory, view->source->version, NULL);
        view->corpus = NEW(view->memory, sample, 1);
        *view->corpus = view_sample(view, &all, view->sample_tokens);
    }
    return view->corpus;
}

use_list view_sampled_uses(version_view *view, symbol_id type)
{
    if (!view->uses.count) {
        const sample *corpus = view_corpus(view);
        vec_resize(view->memory, &view->uses, view->source->entries.count);
        node_list nodes = {0};
        for_each (drawn, &corpus->sentences) {
            derivation_nodes(view->g, view_sentence(view, drawn->sentence)->tree, view->memory,
                             &nodes);
            for_each (node, &nodes)
                vec_push(view->memory, &view->uses.at[view->g->rules.at[node->rule].head],
                         (use){drawn->sentence, node->rule, node->start, node->end, drawn->weight});
        }
    }
    return type < view->uses.count ? view->uses.at[type] : (use_list){0};
}

/* The index knows the newest version only, so each sentence is checked against this one. */
static id_list sentences_using(version_view *view, rule_id id, size_t limit)
{
    id_list stored = {0}, found = {0};
    tallies_users(view->source->store, view->memory, view->g->rules.at[id].origin, limit, &stored);
    for_each (user, &stored) {
        sentence_id read = read_sentence(view->source, *user);
        if (read != ID_NONE)
            vec_push(view->memory, &found, read);
    }
    vec_free(&stored);
    return found;
}

static use_list uses_through_rules(version_view *view, symbol_id type, size_t wanted)
{
    use_list found = {0};
    node_list nodes = {0};
    int64_t frequency = MAX(1, view->g->symbols.at[type].stored.uses);
    wanted = MIN(wanted, (size_t)frequency);
    id_list rules = excerpt_rules_of(view->source, type, MAX(wanted, RULES_SEARCHED));
    for (size_t i = 0; i < rules.count && found.count < wanted; i++) {
        double part = (double)view->g->rules.at[rules.at[i]].frequency / (double)frequency;
        id_list users = sentences_using(view, rules.at[i], (size_t)(part * (double)wanted) + 1);
        for_each (user, &users) {
            derivation_nodes(view->g, view_sentence(view, *user)->tree, view->memory, &nodes);
            for_each (node, &nodes)
                if (node->rule == rules.at[i])
                    vec_push(view->memory, &found,
                             (use){*user, node->rule, node->start, node->end, 1});
        }
    }
    return found;
}

use_list view_uses(version_view *view, symbol_id type, size_t wanted)
{
    use_list sampled = view_sampled_uses(view, type);
    size_t drawn = 0;
    for_each (place, &sampled)
        drawn += place->weight;
    if (drawn >= wanted || view->corpus->drawn == view->corpus->total)
        return sampled;
    use_list sought = uses_through_rules(view, type, wanted);
    return sought.count > sampled.count ? sought : sampled;
}

int example_awkwardness(uint32_t length)
{
    return abs((int)length - EXAMPLE_LENGTH);
}

int view_awkwardness(const version_view *view, sentence_id id)
{
    return example_awkwardness(view_sentence(view, id)->length);
}

static sentence_id example_at_hand(version_view *view, rule_id id)
{
    vec_resize(view->memory, &view->examples, view->g->rules.count);
    for (; view->examined < view->source->model->sentences.count; view->examined++) {
        sentence_id next = (sentence_id)view->examined;
        derivation tree = view_sentence(view, next)->tree;
        for (uint32_t i = 0; i < tree.length; i++) {
            uint32_t *best = &view->examples.at[tree.rules[i]];
            if (!*best || view_awkwardness(view, next) < view_awkwardness(view, *best - 1))
                *best = next + 1;
        }
    }
    return view->examples.at[id] ? view->examples.at[id] - 1 : ID_NONE;
}

sentence_id view_example(version_view *view, rule_id id)
{
    if (example_at_hand(view, id) == ID_NONE)
        sentences_using(view, id, EXAMPLES_TRIED);
    if (example_at_hand(view, id) == ID_NONE && !view->source->newest)
        view_corpus(view);
    return example_at_hand(view, id);
}
