/* The default method. It carries the stored analysis on to the batch, gives a batch of another kind
 * of text an analysis of its own, or starts afresh. */
#include "learn/mdl/mdl.h"

#include "grammar/score.h"
#include "learn/constraints/constraints.h"
#include "learn/constraints/written.h"
#include "learn/examples/examples.h"
#include "learn/mdl/analyses.h"
#include "learn/mdl/choice.h"
#include "learn/search/search.h"

/* A fresh start is due when the corpus has grown by this factor since the last one. It is made
 * only while the corpus is small, or small beside the batch, since it rewrites every derivation.
 * Under a window, it is due when all the text has been replaced. */
static const double GROWTH_BETWEEN_STARTS = 2;
static const double SMALL_CORPUS_TOKENS = 250000, BATCHES_IN_SMALL_CORPUS = 6;
/* A batch may be of another kind if this share of its tokens are new words. With fewer tokens than
 * this, the score cannot tell. */
static const double FOREIGN_SHARE = 0.25, FEWEST_TOKENS_TO_TELL = 2000;
/* It is not if most of a few sentences fit templates, whose words make this share of them. */
enum { SENTENCES_TRIED = 100 };
static const double FIXED_SHARE = 0.25;
/* With this share of new words it is in another language, and does not count as growth: at a fresh
 * start it would crowd out the word classes of a corpus that is large enough to have settled. */
static const double OTHER_LANGUAGE_SHARE = 0.5, SETTLED_TOKENS = 20000;
/* The search can improve a start that has at most so many rules besides those for words, in all and
 * for each token. More are no grammar to find exactly. */
static const double MOST_SEARCHED_RULES = 600, MOST_SEARCHED_RULES_PER_TOKEN = 0.04;

typedef struct {
    region *memory;
    revision *next;
    start_task task;
    double turnover;      /* the growth that all which has left the corpus counts for */
    double added, tokens; /* in the distinct sentences: the new ones, and all */
    analysis_list analyses;
} learning;

static bool is_derived(const model *m)
{
    for_each (s, &m->sentences)
        if (s->count && !s->tree.length)
            return false;
    return true;
}

/* Templates stand as they are, since users know them by their ids. */
static bool is_worth_searching(const grammar *g, double tokens)
{
    double rules = 0;
    for_each (r, &g->rules) {
        if (rule_is_live(r) && g->symbols.at[r->head].traits.kind)
            return false;
        rules += rule_is_live(r) && !rule_is_lexical(r);
    }
    return rules <= MIN(MOST_SEARCHED_RULES, MOST_SEARCHED_RULES_PER_TOKEN * tokens);
}

/* Analyses a draft, and lets the search improve it. */
static analysis analyse(learning *l, const start *chosen, model *draft, double tokens)
{
    analysis made = {chosen, .tokens = tokens};
    start_task task = l->task;
    task.notes = &made.notes;
    chosen->analyse(l->memory, draft, &task);
    if (chosen->tokens || chosen->searches || !is_worth_searching(draft->grammar, tokens))
        return made;
    model *improved = model_copy(l->memory, draft);
    for_each (s, &improved->grammar->symbols)
        s->traits = (type_traits){0};
    search_improve(l->memory, improved, task.options);
    /* Where there is no grammar to find, it ends by listing the sentences. */
    if (!is_worth_searching(improved->grammar, tokens))
        return made;
    *draft = *improved;
    return (analysis){&SENTENCES_START, .tokens = tokens};
}

static void adopt(learning *l, analysis made, model *draft)
{
    const symbol_id *adopted = revision_adopt(l->next, draft);
    for_each (type, &made.notes.types)
        *type = *type == ID_NONE ? ID_NONE : adopted[*type];
    made.tokens += l->turnover;
    vec_push(l->memory, &l->analyses, made);
    l->next->found = made.start->finds;
}

/* A small written grammar that leaves too little to tell another start by is searched around. */
static bool builds_on_import(const learning *l)
{
    const model *m = l->next->model;
    double rules = 0;
    for_each (r, &m->grammar->rules)
        rules += r->prior > 0 && !rule_is_lexical(r);
    return rules <= MOST_SEARCHED_RULES &&
           (double)tokens_beyond_written_rules(l->memory, m) < FEWEST_TOKENS_TO_TELL;
}

static void start_from_examples(learning *l)
{
    analysis made = {&FRAMES_START, .tokens = l->tokens};
    start_task task = l->task;
    task.notes = &made.notes;
    model *draft = model_draft(l->memory, l->next->model, NULL, false);
    examples_analyse(l->memory, l->next, draft, &task);
    l->analyses.count = 0;
    adopt(l, made, draft);
}

static void start_afresh(learning *l)
{
    revision *next = l->next;
    next->stored.load_all(next->stored.source);
    if (examples_apply(next)) {
        start_from_examples(l);
        return;
    }
    const start *before = l->analyses.count ? vec_last(&l->analyses).start : NULL;
    bool imported = constraints_have(&next->constraints, CORRECTION_IMPORT);
    const start *chosen = imported && builds_on_import(l)
                              ? &SENTENCES_START
                              : start_choose(l->memory, next->model, NULL, before, &l->task);
    bool resumes = chosen->searches && chosen == before;
    model *draft = model_draft(l->memory, next->model, NULL,
                               resumes || (imported && chosen == &SENTENCES_START));
    analysis made = analyse(l, chosen, draft, l->tokens);
    if (resumes && is_derived(next->model) && !search_gains(next->model, draft)) {
        vec_last(&l->analyses).tokens = l->tokens + l->turnover;
        return;
    }
    l->analyses.count = 0;
    adopt(l, made, draft);
}

static id_list underived(region *memory, const revision *next)
{
    id_list ids = {0};
    for_each (id, &next->batch)
        if (!next->model->sentences.at[*id].tree.length)
            vec_push(memory, &ids, *id);
    return ids;
}

static double new_word_share(const learning *l, const id_list *ids)
{
    const model *m = l->next->model;
    double unknown = 0;
    for_each (id, ids)
        for (uint32_t i = 0; i < m->sentences.at[*id].length; i++)
            unknown += !m->grammar->symbols.at[m->sentences.at[*id].words[i]].stored.mentions;
    return unknown / MAX(l->added, 1);
}

/* Whether the sentence has the rule's words in their order, and they are enough of it. */
static bool fits_template(const grammar *g, const rule *r, const sentence *s)
{
    if (r->length - r->arity < FIXED_SHARE * s->length)
        return false;
    uint32_t at = 0;
    for (const symbol_id *part = r->body; part < r->body + r->length; part++, at++)
        while (at < s->length && is_word(g, *part) && s->words[at] != *part)
            at++;
    return at <= s->length;
}

/* Then its new words are only new values. */
static bool mostly_fits_templates(const model *m, const id_list *ids)
{
    const grammar *g = m->grammar;
    size_t tried = MIN(ids->count, SENTENCES_TRIED), fitting = 0;
    for (size_t i = 0; i < tried; i++)
        for_each (r, &g->rules)
            if (rule_is_live(r) && g->symbols.at[r->head].traits.kind &&
                fits_template(g, r, &m->sentences.at[ids->at[i * ids->count / tried]])) {
                fitting++;
                break;
            }
    return 2 * fitting > tried;
}

/* Puts last the analysis that suits the batch. True if that had to be made, and so has derived it.
 */
static bool place_batch(learning *l)
{
    id_list fresh = underived(l->memory, l->next);
    if (l->added < FEWEST_TOKENS_TO_TELL ||
        (l->analyses.count == 1 && new_word_share(l, &fresh) < FOREIGN_SHARE))
        return false;
    const start *chosen =
        start_choose(l->memory, l->next->model, &fresh, vec_last(&l->analyses).start, &l->task);
    for_each (known, &l->analyses)
        if (known->start == chosen) {
            analysis last = vec_last(&l->analyses);
            vec_last(&l->analyses) = *known;
            *known = last;
            return false;
        }
    /* An analysis of so little text is not worth keeping beside another. */
    if (l->tokens - l->added < FEWEST_TOKENS_TO_TELL ||
        mostly_fits_templates(l->next->model, &fresh))
        return false;
    model *draft = model_draft(l->memory, l->next->model, &fresh, false);
    adopt(l, analyse(l, chosen, draft, l->added), draft);
    return true;
}

/* The one policy for starting afresh. Several analyses would become one, so they stay. */
static restart restart_policy(const learning *l)
{
    if (l->analyses.count > 1 ||
        l->tokens > MAX(SMALL_CORPUS_TOKENS, BATCHES_IN_SMALL_CORPUS * l->added))
        return RESTART_TOO_COSTLY;
    double fresh = l->tokens + l->turnover - vec_last(&l->analyses).tokens;
    return fresh >= l->tokens - l->tokens / GROWTH_BETWEEN_STARTS ? RESTART_DUE : RESTART_IF_NEEDED;
}

static bool is_in_another_language(const learning *l)
{
    id_list fresh = underived(l->memory, l->next);
    return vec_last(&l->analyses).start == &CHUNKS_START &&
           l->tokens - l->added >= SETTLED_TOKENS &&
           new_word_share(l, &fresh) > OTHER_LANGUAGE_SHARE;
}

static bool carry_on(learning *l)
{
    if (place_batch(l))
        return true;
    analysis *current = &vec_last(&l->analyses);
    start_task task = l->task;
    task.notes = &current->notes;
    if (is_in_another_language(l))
        current->tokens += l->added;
    task.restart = restart_policy(l);
    if (task.restart == RESTART_DUE && !current->start->searches)
        return false;
    return current->start->extend(l->memory, l->next, &task) && task.restart != RESTART_DUE;
}

/* An analysis lists its types in its notes, or has kinds of sentence, or is the search's. */
static bool has_sentences_left(const analysis *made, const grammar *g)
{
    for_each (type, &made->notes.types)
        if (*type != ID_NONE && *type != START_SYMBOL && g->symbols.at[*type].counts.uses)
            return true;
    for_each (s, &g->symbols)
        if (!made->notes.types.count && s->counts.uses && s->traits.kind)
            return true;
    return made->start->searches;
}

/* Notes come with a rebuild that follows forgetting. Several analyses would become one, so if
 * several still have sentences, they stay. */
static void keep_several_analyses(learning *l)
{
    size_t kept = 0;
    for_each (made, &l->analyses)
        if (has_sentences_left(made, l->next->model->grammar))
            l->analyses.at[kept++] = *made;
    l->analyses.count = kept > 1 ? kept : 0;
}

void mdl_learn(region *scratch, revision *next, const gs_learn_options *options)
{
    next->stored.load_constraints(next->stored.source);
    written_part written = constraints_note(scratch, next);
    learning l = {scratch,
                  next,
                  {options, next->tokens, .restart = RESTART_TOO_COSTLY},
                  .added = (double)revision_new_tokens(next, &next->batch)};
    int64_t lost = revision_lost_tokens(next);
    l.tokens = (double)(next->stored_tokens - lost) + l.added;
    l.turnover = (double)(next->departed_tokens + lost) * (1 - 1 / GROWTH_BETWEEN_STARTS);
    l.analyses = analyses_read(scratch, &next->notes);
    if (next->rebuild)
        keep_several_analyses(&l);
    bool afresh = !l.analyses.count || (!next->rebuild && !carry_on(&l));
    if (afresh)
        start_afresh(&l);
    constraints_restore(scratch, next, &written, afresh);
    constraints_enforce(scratch, next);
    analyses_write(&l.analyses, next->model->memory, &next->notes);
}
