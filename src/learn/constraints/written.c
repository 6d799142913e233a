#include "learn/constraints/written.h"

#include "base/parallel.h"
#include "grammar/parser.h"

typedef struct {
    const model *model;
    const parser *written;
    const rule_id *originals; /* by rule of the parser's grammar */
    chart **charts;           /* by worker */
    derivation *trees;        /* by sentence; empty where there is none */
} reparse;

static bool is_written(const grammar *g, derivation tree)
{
    for (uint32_t i = 0; i < tree.length; i++)
        if (g->rules.at[tree.rules[i]].prior <= 0)
            return false;
    return tree.length > 0;
}

/* The budget of the parser must not cost a sentence a derivation that it already has. */
static void parse_sentence(region *own, unsigned worker, size_t index, void *context)
{
    const reparse *work = context;
    const sentence *s = &work->model->sentences.at[index];
    region_progress(own, "parsing by the written rules", index, work->model->sentences.count);
    derivation known = is_written(work->model->grammar, s->tree) ? s->tree : s->stored_tree;
    if (!s->count || is_written(work->model->grammar, known)) {
        work->trees[index] = known;
        return;
    }
    if (!work->charts[worker])
        work->charts[worker] = chart_new(own, work->written);
    parse_result result =
        parse_whole(work->charts[worker], START_SYMBOL, s->words, s->length, ID_NONE);
    if (!result.full)
        return;
    derivation tree = result.pieces[0].tree;
    rule_id *rules = region_copy(own, tree.rules, tree.length * sizeof(rule_id));
    for (uint32_t i = 0; i < tree.length; i++)
        rules[i] = work->originals[rules[i]];
    work->trees[index] = (derivation){rules, tree.length};
}

static const derivation *parse_corpus(region *memory, const model *m)
{
    id_list originals = {0};
    grammar *written = grammar_symbols_of(memory, m->grammar);
    for_each (r, &m->grammar->rules)
        if (r->prior > 0) {
            grammar_count(written, grammar_rule(written, r->head, r->body, r->length),
                          r->stored_frequency, r->prior);
            vec_push(memory, &originals, (rule_id)(r - m->grammar->rules.at));
        }
    reparse work = {m, parser_new(memory, written), originals.at,
                    NEW(memory, chart *, parallel_threads(0)),
                    NEW(memory, derivation, m->sentences.count)};
    parallel_for(memory, 0, m->sentences.count, parse_sentence, &work);
    return work.trees;
}

void derive_by_written_rules(region *scratch, model *m)
{
    const derivation *trees = parse_corpus(scratch, m);
    for (sentence_id id = 0; id < m->sentences.count; id++)
        if (m->sentences.at[id].count && trees[id].length)
            model_derive(m, id, trees[id]);
}

int64_t tokens_beyond_written_rules(region *scratch, const model *m)
{
    const derivation *trees = parse_corpus(scratch, m);
    int64_t tokens = 0;
    for (sentence_id id = 0; id < m->sentences.count; id++)
        if (m->sentences.at[id].count && !trees[id].length)
            tokens += m->sentences.at[id].length;
    return tokens;
}
