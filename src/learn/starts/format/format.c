/* The start for exact text: learns a lexer, then a syntax over its lexemes, then the spacing. */
#include "learn/search/absorb.h"
#include "learn/search/pieces.h"
#include "learn/starts/format/spacing.h"
#include "learn/starts/start.h"

static void analyse_format(region *scratch, model *draft, const start_task *task)
{
    lexed_corpus corpus = lex_samples(scratch, draft);
    expand_syntax(scratch, find_syntax(scratch, &corpus, task->options), draft);
}

static parse_result parse_sample(chart *c, const model *m, sentence_id id, region *memory)
{
    const sentence *s = &m->sentences.at[id];
    const char **spellings = NEW(memory, const char *, s->length);
    for (uint32_t i = 0; i < s->length; i++)
        spellings[i] = word_at(m->grammar, s, i);
    parse_result result = parse_in_language(c, s->words, spellings, s->length);
    region_free(spellings);
    return result;
}

static bool extend(region *scratch, revision *next, const start_task *task)
{
    model *m = next->model;
    chart *c = chart_new(scratch, parser_new(scratch, m->grammar));
    parse_result *results = NEW(scratch, parse_result, next->batch.count);
    id_list unexplained = {0};
    for (size_t i = 0; i < next->batch.count; i++) {
        if (m->sentences.at[next->batch.at[i]].tree.length)
            continue;
        results[i] = copy_analysis(scratch, parse_sample(c, m, next->batch.at[i], scratch));
        if (!results[i].full && task->restart != RESTART_TOO_COSTLY)
            return false;
        if (!results[i].full)
            vec_push(scratch, &unexplained, next->batch.at[i]);
    }
    for (size_t i = 0; i < next->batch.count; i++)
        if (results[i].full)
            derive_from_analysis(m, next->batch.at[i], &results[i], scratch);
    absorb(scratch, m, &unexplained, task->options);
    return true;
}

const start FORMAT_START = {"a format's tokens and syntax", "code", analyse_format, extend,
                            .searches = true};
