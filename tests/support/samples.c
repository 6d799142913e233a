#include "support/samples.h"

#include "grammar/generator.h"
#include "grammar/parser.h"
#include "support/check.h"

typedef struct {
    region *memory;
    const grammar *source;
    generator *drawer;
    sample_plan plan;
    random_source random;
    id_list words;
} sampler;

static sampler sampler_of(region *memory, const grammar *source, sample_plan plan)
{
    region *own = region_child(memory);
    return (sampler){own, source, generator_new(own, source), plan, random_seeded(plan.seed, 0),
                     {0}};
}

static void draw(sampler *s)
{
    do
        assert_true(generator_draw(s->drawer, START_SYMBOL, s->plan.longest, &s->random, s->memory,
                                   &s->words));
    while (s->words.count < s->plan.shortest);
}

/* Leaves the words under their ids in `g`. */
static void draw_for(sampler *s, grammar *g)
{
    draw(s);
    for_each (word, &s->words) {
        const char *text = s->source->symbols.at[*word].text;
        *word = grammar_word(g, text, strlen(text));
    }
}

void add_sample(revision *next, const grammar *source, sample_plan plan)
{
    sampler s = sampler_of(next->model->memory, source, plan);
    for (size_t i = 0; i < plan.count; i++) {
        draw_for(&s, next->model->grammar);
        revision_add(next, s.words.at, (uint32_t)s.words.count);
    }
    region_close(s.memory);
}

void add_distinct_sample(revision *next, const grammar *source, sample_plan plan)
{
    model *m = next->model;
    sampler s = sampler_of(m->memory, source, plan);
    for (size_t goal = m->sentences.count + plan.count; m->sentences.count < goal;) {
        draw_for(&s, m->grammar);
        if (interner_find(m->sentence_keys, s.words.at, s.words.count * sizeof(symbol_id)) ==
            ID_NONE)
            revision_add(next, s.words.at, (uint32_t)s.words.count);
    }
    region_close(s.memory);
}

double share_derived(region *memory, const grammar *source, const grammar *judge, sample_plan plan)
{
    sampler s = sampler_of(memory, source, plan);
    chart *reader = chart_new(s.memory, parser_new(s.memory, judge));
    size_t derived = 0;
    for (size_t i = 0; i < plan.count; i++) {
        draw(&s);
        for_each (word, &s.words) {
            const char *text = source->symbols.at[*word].text;
            *word = grammar_find_word(judge, text, strlen(text));
        }
        derived +=
            parse_whole(reader, START_SYMBOL, s.words.at, (uint32_t)s.words.count, ID_NONE).full;
    }
    region_close(s.memory);
    return (double)derived / (double)plan.count;
}

void add_random_sentences(revision *next, uint32_t words, sample_plan plan)
{
    model *m = next->model;
    random_source random = random_seeded(plan.seed, 0);
    id_list drawn = {0};
    for (size_t i = 0; i < plan.count; i++) {
        vec_resize(m->memory, &drawn,
                   plan.shortest + random_below(&random, plan.longest - plan.shortest + 1));
        for_each (word, &drawn) {
            uint32_t number = random_below(&random, 1 + random_below(&random, words));
            const char *text = region_format(m->memory, "w%u", number);
            *word = grammar_word(m->grammar, text, strlen(text));
        }
        revision_add(next, drawn.at, (uint32_t)drawn.count);
    }
}
