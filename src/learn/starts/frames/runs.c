#include "learn/starts/frames/runs.h"

#include <math.h>

#include "learn/starts/frames/tuning.h"

#define ANY_WORD ID_NONE

typedef struct {
    uint32_t first, length;
} run;

typedef struct {
    region *memory;
    labelling *text;
    id_list members;    /* the utterances of the kind in hand */
    uint32_t *all_uses; /* by word */
    uint32_t *uses;     /* by word, in this kind */
    uint32_t *gap_uses; /* of those, in short gaps between rare words */
    bool *in_run;       /* by token */
    double common;      /* the uses from which a word is common */
    double kind_tokens;
    VEC(run) runs;
    table *context_uses, *states;
} labeller;

static bool is_rare(const labeller *r, uint32_t position)
{
    const labelled_token *token = &r->text->tokens.at[position];
    return token->word != START_SYMBOL && r->uses[token->word] < r->common;
}

/* The number of common words from `position` up to the next rare one, if they lie in a gap. */
static uint32_t gap_at(const labeller *r, const utterance *u, uint32_t position)
{
    if (!is_rare(r, position - 1))
        return 0;
    uint32_t end = position;
    while (end < u->end && !is_rare(r, end))
        end++;
    return end < u->end && end - position <= LONGEST_GAP ? end - position : 0;
}

/* Words such as "of" stand inside titles about as often as they stand anywhere in other kinds. */
static bool may_bridge(const labeller *r, symbol_id word)
{
    double elsewhere = (double)r->text->tokens.count - r->kind_tokens;
    return r->gap_uses[word] / r->kind_tokens <
           BRIDGE_ODDS * (r->all_uses[word] - r->uses[word]) / (elsewhere + 1);
}

static void mark_runs(labeller *r, const utterance *u)
{
    for (uint32_t i = u->first; i < u->end; i++) {
        r->in_run[i] |= is_rare(r, i);
        uint32_t gap = gap_at(r, u, i), bridged = 0;
        while (bridged < gap && may_bridge(r, r->text->tokens.at[i + bridged].word))
            bridged++;
        if (bridged == gap)
            memset(r->in_run + i, true, gap);
    }
}

static void count_words(labeller *r)
{
    labelling *text = r->text;
    memset(r->uses, 0, text->word_count * sizeof *r->uses);
    memset(r->gap_uses, 0, text->word_count * sizeof *r->gap_uses);
    r->kind_tokens = 0;
    for_each (id, &r->members) {
        const utterance *u = &text->utterances.at[*id];
        r->kind_tokens += u->end - u->first + 1;
        for_tokens (token, text, u)
            r->uses[token->word]++;
    }
    r->common = MAX(2, COMMON_IN_KIND * sqrt((double)r->members.count));
    for_each (id, &r->members) {
        const utterance *u = &text->utterances.at[*id];
        for (uint32_t i = u->first; i < u->end; i++)
            for (uint32_t k = gap_at(r, u, i); k-- > 0;)
                r->gap_uses[text->tokens.at[i + k].word]++;
    }
}

/* `side` 0 keeps both neighbours, 1 the left, 2 the right and 3 neither. */
static uint64_t context_of(const labeller *r, const run *words, unsigned side)
{
    const labelled_token *first = &r->text->tokens.at[words->first];
    return pair_key(side & 2 ? ANY_WORD : first[-1].word,
                    side & 1 ? ANY_WORD : first[words->length].word);
}

static state_id state_for(labeller *r, uint64_t key)
{
    int64_t *state = table_at(r->states, key);
    if (!*state)
        *state = r->text->state_count < MOST_FIRST_STATES ? r->text->state_count++
                                                          : r->text->state_count - 1;
    return (state_id)*state;
}

static void cut_runs(labeller *r, const utterance *u)
{
    const labelled_token *tokens = r->text->tokens.at;
    for (uint32_t i = u->first; i < u->end;) {
        run words = {i, 0};
        uint32_t rarest = UINT32_MAX, fewest = UINT32_MAX;
        for (; r->in_run[i] && words.length < LONGEST_FILLER; i++, words.length++) {
            rarest = MIN(rarest, r->all_uses[tokens[i].word]);
            fewest = MIN(fewest, r->uses[tokens[i].word]);
        }
        if (words.length && (rarest < RARE_IN_CORPUS || fewest < RARE_IN_KIND)) {
            vec_push(r->memory, &r->runs, words);
            continue;
        }
        for (i = words.first; i < words.first + MAX(words.length, 1); i++)
            labelling_set(r->text, i, 1, state_for(r, pair_key(ANY_WORD - 1, tokens[i].word)));
    }
}

static void label_runs(labeller *r)
{
    for (unsigned side = 0; side < 4; side++) {
        table_clear(r->context_uses);
        for_each (words, &r->runs)
            if (!r->text->tokens.at[words->first].length)
                ++*table_at(r->context_uses, context_of(r, words, side));
        for_each (words, &r->runs) {
            uint64_t context = context_of(r, words, side);
            if (!r->text->tokens.at[words->first].length &&
                (side == 3 || (double)table_get(r->context_uses, context, 0) >=
                                  MAX(2, CONTEXT_SHARE * r->common)))
                labelling_set(r->text, words->first, words->length, state_for(r, context));
        }
    }
}

void runs_label(labelling *text, uint32_t first_kind)
{
    region *memory = region_child(text->memory);
    labeller r = {.memory = memory,
                  .text = text,
                  .all_uses = NEW(memory, uint32_t, text->word_count),
                  .uses = NEW(memory, uint32_t, text->word_count),
                  .gap_uses = NEW(memory, uint32_t, text->word_count),
                  .in_run = NEW(memory, bool, text->tokens.count),
                  .context_uses = table_new(memory),
                  .states = table_new(memory)};
    for_each (token, &text->tokens)
        r.all_uses[token->word]++;
    for (uint32_t kind = first_kind; kind < text->kind_count; kind++) {
        r.members.count = r.runs.count = 0;
        table_clear(r.states);
        for_each (u, &text->utterances)
            if (u->kind == kind && !is_labelled(text, u))
                vec_push(memory, &r.members, (uint32_t)(u - text->utterances.at));
        count_words(&r);
        for_each (id, &r.members) {
            mark_runs(&r, &text->utterances.at[*id]);
            cut_runs(&r, &text->utterances.at[*id]);
        }
        label_runs(&r);
    }
    region_close(memory);
}

void runs_label_words(labelling *text)
{
    region *memory = region_child(text->memory);
    labeller r = {.text = text, .context_uses = table_new(memory), .states = table_new(memory)};
    for_each (u, &text->utterances)
        for_tokens (token, text, u)
            *table_at(r.context_uses, pair_key(u->kind, token->word)) += token->state == EDGE_STATE;
    for_each (u, &text->utterances)
        for (uint32_t i = u->first; i < u->end; i++) {
            uint64_t key = pair_key(u->kind, text->tokens.at[i].word);
            if (table_get(r.context_uses, key, 0) < 2)
                key = pair_key(u->kind, ANY_WORD);
            if (text->tokens.at[i].state == EDGE_STATE)
                labelling_set(text, i, 1, state_for(&r, key));
        }
    region_close(memory);
}
