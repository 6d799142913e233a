/* The default method: it carries the stored analysis on to the batch, or starts afresh. */
#include "learn/mdl/mdl.h"

#include "learn/mdl/choice.h"
#include "learn/search/search.h"

/* A fresh start is due when the corpus has grown by this factor since the last one. It is made
 * only while the corpus is small, or small beside the batch, to bound a batch's cost. */
static const double GROWTH_BETWEEN_STARTS = 2.25;
static const double SMALL_CORPUS_TOKENS = 250000;
static const double BATCHES_IN_SMALL_CORPUS = 10;

/* The notes begin with these numbers, and the start's own follow. The first is 0, which tells them
 * from the notes of format 1. */
enum { NOTE_MARK, NOTE_START, NOTE_TOKENS, NOTE_HEADER };

typedef struct {
    const start *start; /* NULL if the store has no analysis to carry on */
    double tokens;      /* in the corpus at the last fresh start */
    method_notes notes;
} analysis;

static analysis read_notes(region *memory, const method_notes *stored)
{
    analysis found = {0};
    const id_list *numbers = &stored->numbers;
    if (numbers->count < NOTE_HEADER || numbers->at[NOTE_MARK])
        return found;
    found.start = start_numbered(numbers->at[NOTE_START]);
    found.tokens = numbers->at[NOTE_TOKENS];
    vec_append(memory, &found.notes.numbers, numbers->at + NOTE_HEADER,
               numbers->count - NOTE_HEADER);
    vec_append(memory, &found.notes.types, stored->types.at, stored->types.count);
    return found;
}

static void write_notes(revision *next, const analysis *made)
{
    const uint32_t header[NOTE_HEADER] = {[NOTE_START] = start_number(made->start),
                                          [NOTE_TOKENS] = (uint32_t)MIN(made->tokens, UINT32_MAX)};
    region *memory = next->model->memory;
    next->notes = (method_notes){0};
    vec_append(memory, &next->notes.numbers, header, NOTE_HEADER);
    vec_append(memory, &next->notes.numbers, made->notes.numbers.at, made->notes.numbers.count);
    vec_append(memory, &next->notes.types, made->notes.types.at, made->notes.types.count);
}

static bool has_written_rules(const grammar *g)
{
    for_each (s, &g->symbols)
        if (s->counts.prior > 0)
            return true;
    return false;
}

static bool fresh_start_is_due(const analysis *stored, double tokens, double added)
{
    return !stored->start || (tokens >= GROWTH_BETWEEN_STARTS * stored->tokens &&
                              tokens <= MAX(SMALL_CORPUS_TOKENS, BATCHES_IN_SMALL_CORPUS * added));
}

static const start *start_afresh(region *scratch, revision *next, const start *before,
                                 const start_task *task)
{
    next->stored.load_all(next->stored.source);
    *task->notes = (method_notes){0};
    const start *chosen = start_choose(scratch, next->model, task);
    if (chosen == &SENTENCES_START) {
        next->rebuild |= before != chosen && next->stored_tokens;
        search_learn(scratch, next, task->options);
        return chosen;
    }
    model *draft = model_draft(scratch, next->model, NULL, false);
    chosen->analyse(scratch, draft, task);
    const symbol_id *adopted = revision_adopt(next, draft);
    for_each (type, &task->notes->types)
        *type = *type == ID_NONE ? ID_NONE : adopted[*type];
    return chosen;
}

void mdl_learn(region *scratch, revision *next, const gs_learn_options *options)
{
    if (!next->rebuild && has_written_rules(next->model->grammar)) {
        search_learn(scratch, next, options);
        return;
    }
    double added = (double)revision_new_tokens(next, &next->batch),
           tokens = (double)next->stored_tokens + added;
    analysis now = read_notes(scratch, &next->notes);
    start_task task = {options, next->tokens, false, &now.notes};
    if (next->rebuild || fresh_start_is_due(&now, tokens, added) ||
        !now.start->extend(scratch, next, &task)) {
        now.start = start_afresh(scratch, next, now.start, &task);
        now.tokens = tokens;
    }
    write_notes(next, &now);
}
