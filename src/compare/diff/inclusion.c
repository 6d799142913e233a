/* The share of each version's sentences that the other accepts. */
#include "compare/diff/diff.h"
#include "compare/languages.h"
#include "compare/statistics.h"
#include "grammar/generator.h"
#include "grammar/transfer.h"
#include "store/store.h"

enum {
    DRAWS = 500,
    SPARE_LENGTH = 30, /* words that a draw may have beyond the shortest */
    /* Real sentences: one for each of this many changed rules, and this much of the batches. */
    RULES_TRIED = 20,
    TOKENS_TRIED = 100,
    MOST_DOUBTS = 100,     /* draws that need the parser, in a large grammar */
    PARSE_WORK = 12000000, /* chart steps each way */
    REJECTIONS_LISTED = 2
};

typedef struct {
    id_list words;    /* of the version that offers it */
    sentence_id real; /* unless it is drawn */
    bool drawn;       /* else it is real, and does not count toward the share */
    bool doubtful;    /* it uses a rule that the other version lacks */
} candidate;

typedef struct {
    const version_diff *c;
    version_view *offering, *judging;
    VEC(candidate) candidates;
    size_t doubts;
    int64_t verdicts[UNDECIDED + 1]; /* on the draws */
    VEC(const candidate *) rejected;
} inclusion_test;

/* The rules of the corpus's sample, with their counts there: a small stand-in for a large grammar.
 * Each symbol and rule has its id in the view as its origin. */
static grammar *sampled_grammar(version_view *view, region *memory)
{
    bool whole = excerpt_is_small(view->source) || !view->source->sentences;
    if (whole)
        read_all_rules(view->source);
    const sample *corpus = whole ? &(sample){0} : view_corpus(view);
    transfer t = transfer_begin(memory, view->g, grammar_new(memory));
    for_each (drawn, &corpus->sentences) {
        derivation tree = view_sentence(view, drawn->sentence)->tree;
        for (uint32_t i = 0; i < tree.length; i++)
            grammar_count(t.to, transfer_rule(&t, tree.rules[i]), drawn->weight, 0);
    }
    for (rule_id id = 0; id < view->g->rules.count; id++) {
        if (whole)
            grammar_count(t.to, transfer_rule(&t, id), view->g->rules.at[id].frequency,
                          view->g->rules.at[id].prior);
        if (t.rules[id] != ID_NONE)
            t.to->rules.at[t.rules[id]].origin = id;
    }
    for (symbol_id id = 0; id < view->g->symbols.count; id++)
        if (t.symbols[id] != ID_NONE)
            t.to->symbols.at[t.symbols[id]].origin = id;
    return t.to;
}

static symbol_id goal_in(const version_diff *c, version_view *view)
{
    return c->type == ID_NONE ? START_SYMBOL : excerpt_type(view->source, c->type);
}

static symbol_id type_with_origin(const grammar *g, uint32_t origin)
{
    for_each (s, &g->symbols)
        if (!s->is_word && s->origin == origin)
            return (symbol_id)(s - g->symbols.at);
    return ID_NONE;
}

/* A member of an open type is data, which the other version is not expected to have. */
static bool is_foreign(const inclusion_test *t, rule_id id)
{
    return !is_open_member(t->offering->g, id) &&
           read_rule(t->judging->source, t->offering->g->rules.at[id].origin) == ID_NONE;
}

static bool is_doubtful(const inclusion_test *t, const grammar *sampled, derivation tree)
{
    for (uint32_t i = 0; i < tree.length; i++)
        if (is_foreign(t, sampled ? sampled->rules.at[tree.rules[i]].origin : tree.rules[i]))
            return true;
    return false;
}

static void add_draws(inclusion_test *t)
{
    region *memory = t->c->memory, *scratch = region_child(memory);
    symbol_id wanted = goal_in(t->c, t->offering);
    const grammar *sampled = sampled_grammar(t->offering, scratch);
    generator *source = generator_new(scratch, sampled);
    symbol_id goal = type_with_origin(sampled, wanted);
    uint32_t shortest = goal == ID_NONE ? ID_NONE : generator_shortest(source, goal);
    size_t most_doubts = t->doubts + (excerpt_is_small(t->judging->source) ? DRAWS : MOST_DOUBTS);
    random_source random = random_seeded(0, 0);
    for (int i = 0; shortest <= LONGEST_DRAW && i < DRAWS && t->doubts < most_doubts; i++) {
        candidate next = {.drawn = true};
        generator_draw(source, goal, shortest + SPARE_LENGTH, &random, memory, &next.words);
        for_each (word, &next.words)
            *word = sampled->symbols.at[*word].origin;
        next.doubtful = is_doubtful(t, sampled, generator_derivation(source));
        t->doubts += next.doubtful;
        vec_push(memory, &t->candidates, next);
        region_poll(memory);
    }
    region_close(scratch);
}

static void add_real(inclusion_test *t, sentence_id id)
{
    const sentence *s = view_sentence(t->offering, id);
    if (read_sentence(t->judging->source, s->origin) != ID_NONE || !is_doubtful(t, NULL, s->tree))
        return;
    candidate next = {.real = id, .doubtful = true};
    vec_append(t->c->memory, &next.words, s->words, s->length);
    vec_push(t->c->memory, &t->candidates, next);
    t->doubts++;
}

/* Real sentences make better examples than drawn ones, and can show a change that is too rare to
 * be drawn. */
static void add_witnesses(inclusion_test *t, const rule_changes *own_rules)
{
    if (t->c->type != ID_NONE || !own_rules->count)
        return;
    excerpt *source = t->offering->source;
    for (size_t i = 0; i < MIN(own_rules->count, RULES_TRIED); i++) {
        sentence_id example =
            view_example(t->offering, excerpt_held_rule(source, own_rules->at[i].rule));
        if (example != ID_NONE)
            add_real(t, example);
    }
    arrival_set held = set_pick(source->store, t->c->memory, source->version, NULL);
    arrival_set others = set_pick(source->store, t->c->memory, t->judging->source->version, NULL);
    arrival_set own = set_without(t->c->memory, &held, &others);
    sample taken = view_sample(t->offering, &own, TOKENS_TRIED);
    for_each (drawn, &taken.sentences)
        add_real(t, drawn->sentence);
}

/* With the grammar that `parse` would use. */
static acceptor prepare_judge(const inclusion_test *t, region *memory)
{
    const excerpt *source = t->judging->source;
    reader *phrases =
        store_load_phrases(source->store, memory, source->version, RARE_FREQUENCY, RARE_WORDS);
    grammar *g = phrases->model->grammar;
    id_list words = {0};
    for_each (next, &t->candidates)
        for (size_t i = 0; next->doubtful && i < next->words.count; i++) {
            const char *text = t->offering->g->symbols.at[next->words.at[i]].text;
            vec_push(memory, &words, grammar_word(g, text, strlen(text)));
        }
    store_load_words(phrases, words.at, words.count);
    symbol_id goal = t->c->type == ID_NONE ? START_SYMBOL : type_with_origin(g, t->c->type);
    return acceptor_new(memory, g, goal == ID_NONE ? grammar_new_type(g) : goal);
}

static void judge_candidates(inclusion_test *t)
{
    region *scratch = region_child(t->c->memory);
    acceptor judge = t->doubts ? prepare_judge(t, scratch) : (acceptor){0};
    for_each (next, &t->candidates) {
        if (next->doubtful && judge.work > PARSE_WORK)
            break;
        if (!next->drawn && judge.work > PARSE_WORK / 2)
            continue;
        verdict found = next->doubtful ? acceptor_judge(&judge, t->offering->g, next->words.at,
                                                        (uint32_t)next->words.count)
                                       : ACCEPTED;
        t->verdicts[found] += next->drawn;
        if (found == REJECTED)
            vec_push(t->c->memory, &t->rejected, next);
    }
    region_close(scratch);
}

static void put_rejected(const inclusion_test *t, json_t *object)
{
    region *memory = t->c->memory;
    json_t *list = json_put(memory, object, "rejected", json_array());
    json_t *quotes = json_put(memory, object, "rejected_quotes", json_array());
    interner *listed = interner_new(memory);
    for_each (entry, &t->rejected) {
        const candidate *next = *entry;
        const char *text = view_text(t->offering, next->words.at, (uint32_t)next->words.count);
        if ((!t->c->full && json_array_size(list) >= REJECTIONS_LISTED) ||
            interner_add(listed, text, strlen(text)) < json_array_size(list))
            continue;
        json_add(memory, list, json_string(text));
        json_t *quote = json_add(memory, quotes, next->drawn ? json_null() : json_object());
        if (!next->drawn)
            describe_use(t->offering, &(use){next->real, .end = (uint32_t)next->words.count},
                         "text", quote);
    }
}

static bool put_inclusion(inclusion_test t, const rule_changes *own_rules, const char *key,
                          json_t *section)
{
    add_witnesses(&t, own_rules);
    add_draws(&t);
    judge_candidates(&t);
    int64_t decided = t.verdicts[ACCEPTED] + t.verdicts[REJECTED];
    json_t *object = json_put(t.c->memory, section, key,
                              json_pack("{sI sI}", "drawn", (json_int_t)decided, "undecided",
                                        (json_int_t)t.verdicts[UNDECIDED]));
    json_put(t.c->memory, object, "share", json_share(t.verdicts[ACCEPTED], decided));
    put_rejected(&t, object);
    return t.rejected.count > 0;
}

bool diff_languages(const version_diff *c)
{
    json_t *section = diff_section(c, "languages");
    bool lost = put_inclusion((inclusion_test){.c = c, .offering = c->from, .judging = c->to},
                              &c->changes.removed, "old_in_new", section);
    bool gained = put_inclusion((inclusion_test){.c = c, .offering = c->to, .judging = c->from},
                                &c->changes.added, "new_in_old", section);
    return lost || gained;
}
