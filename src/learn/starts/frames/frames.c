#include "learn/starts/frames/frames.h"

#include "learn/starts/frames/derive.h"
#include "learn/starts/frames/kinds.h"
#include "learn/starts/frames/known.h"
#include "learn/starts/frames/moves.h"
#include "learn/starts/frames/runs.h"
#include "learn/starts/frames/stored.h"
#include "learn/starts/frames/viterbi.h"

static void search(hsmm *h, int rounds)
{
    join_compounds(h);
    merge_states(h);
    cut_fillers(h);
    viterbi_pass(h);
    for (int round = 0; round < rounds; round++) {
        join_compounds(h);
        merge_states(h);
        if (round)
            viterbi_pass(h);
        move_expressions(h);
        split_states(h);
        viterbi_pass(h);
        cut_fillers(h);
    }
    join_fragments(h);
    merge_states(h);
    viterbi_pass(h);
    split_lists(h);
}

/* ---- A whole corpus ---- */

/* Adds an even sample of the sentences, or all the others. */
static void add_sentences(labelling *text, const model *draft, bool sampled)
{
    size_t stride = 1 + draft->sentences.count / MOST_SEARCHED_SENTENCES;
    for (sentence_id id = 0; id < draft->sentences.count; id++)
        if ((id % stride == 0) == sampled)
            labelling_add(text, draft, id);
}

static void analyse(region *scratch, model *draft, const start_task *task)
{
    region *memory = region_child(scratch);
    labelling *text = labelling_new(memory, draft->grammar);
    add_sentences(text, draft, true);
    kinds_find(text, task->options->seed);
    runs_label(text, 0);
    hsmm *h = hsmm_new(memory, text);
    search(h, task->on_trial ? 1 : SEARCH_ROUNDS);
    if (text->utterances.count < draft->sentences.count) {
        for_each (token, &text->tokens)
            token->fixed = true;
        add_sentences(text, draft, false);
        kinds_assign(text);
        viterbi_pass(h);
        for_each (u, &text->utterances)
            for_tokens (token, text, u)
                token->fixed = false;
    }
    join_articles(h);
    derive_frames(h, &(frame_types){0}, draft);
    region_close(memory);
}

/* ---- From given slots ---- */

static state_id state_of_label(uint32_t label)
{
    return EDGE_STATE + 1 + label;
}

const symbol_id *frames_analyse_labelled(region *scratch, model *draft,
                                         const labelled_sentence *given, uint32_t label_count,
                                         const start_task *task)
{
    region *memory = region_child(scratch);
    labelling *text = labelling_new(memory, draft->grammar);
    text->state_count = state_of_label(label_count);
    for (sentence_id id = 0; id < draft->sentences.count; id++) {
        const utterance *u = labelling_add(text, draft, id);
        for (const labelled_span *span = given[id].spans;
             span && span < given[id].spans + given[id].span_count; span++)
            labelling_set(text, u->first + span->start, span->end - span->start,
                          state_of_label(span->label));
        for_tokens (token, text, u)
            token->fixed = given[id].fixed;
    }
    kinds_find(text, task->options->seed);
    runs_label_words(text);
    hsmm *h = hsmm_new(memory, text);
    for (uint32_t label = 0; label < label_count; label++) {
        hsmm_state *slot = &h->states[state_of_label(label)];
        slot->kept = slot->named = true;
    }
    for (int pass = 0; pass < LABELLED_PASSES; pass++) {
        merge_states(h);
        viterbi_pass(h);
    }
    frame_types types = {0};
    derive_frames(h, &types, draft);
    symbol_id *slots = NEW(scratch, symbol_id, label_count);
    for (uint32_t label = 0; label < label_count; label++)
        slots[label] = types.of_state.at[state_of_label(label)];
    region_close(memory);
    return slots;
}

/* ---- A later batch ---- */

static bool extend(region *scratch, revision *next, const start_task *task)
{
    id_list fresh = {0};
    for_each (id, &next->batch)
        if (!next->model->sentences.at[*id].tree.length)
            vec_push(scratch, &fresh, *id);
    if (!fresh.count)
        return true;
    region *memory = region_child(scratch);
    known_frames *known =
        fresh.count < FEWEST_TO_RESHAPE ? known_frames_of(memory, next->model) : NULL;
    stored_frames *stored = stored_frames_read(memory, next, fresh.count);
    labelling *text = stored->text;
    uint32_t stored_kinds = text->kind_count;
    for_each (id, &fresh)
        labelling_add(text, next->model, *id);
    kinds_find(text, task->options->seed);
    runs_label(text, stored_kinds);
    hsmm *h = hsmm_new(memory, text);
    stored_frames_count(stored, h);
    viterbi_pass(h);
    if (text->kind_count > stored_kinds || fresh.count >= FEWEST_TO_RESHAPE)
        search(h, text->kind_count > stored_kinds ? SEARCH_ROUNDS : 1);
    join_articles(h);
    stored_frames_update(stored, h, next);
    for (size_t i = 0; known && i < fresh.count; i++)
        known_frames_prefer(known, fresh.at[i]);
    region_close(memory);
    return true;
}

const start FRAMES_START = {"frames and slots", NULL, analyse, extend, false};
