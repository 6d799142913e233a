#include "learn/starts/frames/labelling.h"

static void add_edge(labelling *l)
{
    vec_push(l->memory, &l->tokens,
             (labelled_token){.state = EDGE_STATE, .length = 1, .fixed = true});
}

labelling *labelling_new(region *memory, const grammar *vocabulary)
{
    labelling *l = NEW(memory, labelling, 1);
    *l = (labelling){.memory = memory,
                     .vocabulary = vocabulary,
                     .word_count = (uint32_t)vocabulary->symbols.count,
                     .state_count = EDGE_STATE + 1,
                     .longer = table_new(memory)};
    for (symbol_id word = 0; word < l->word_count; word++)
        vec_push(memory, &l->fillers, (filler){ID_NONE, word, 1});
    add_edge(l);
    return l;
}

utterance *labelling_add(labelling *l, const model *m, sentence_id id)
{
    const sentence *s = &m->sentences.at[id];
    uint32_t first = (uint32_t)l->tokens.count;
    for (uint32_t i = 0; i < s->length; i++)
        vec_push(l->memory, &l->tokens, (labelled_token){.word = s->words[i]});
    add_edge(l);
    vec_push(l->memory, &l->utterances, (utterance){first, first + s->length, id, ID_NONE, false});
    return &vec_last(&l->utterances);
}

filler_id filler_extend(labelling *l, filler_id prefix, symbol_id word)
{
    if (prefix == ID_NONE)
        return word;
    int64_t *longer = table_at(l->longer, pair_key(prefix, word));
    if (!*longer) {
        *longer = (int64_t)l->fillers.count;
        vec_push(l->memory, &l->fillers, (filler){prefix, word, l->fillers.at[prefix].length + 1});
    }
    return (filler_id)*longer;
}

filler_id filler_of(labelling *l, uint32_t first, uint32_t length)
{
    filler_id words = ID_NONE;
    for (uint32_t i = first; i < first + length; i++)
        words = filler_extend(l, words, l->tokens.at[i].word);
    return words;
}

void labelling_set(labelling *l, uint32_t first, uint32_t length, state_id state)
{
    for (uint32_t i = first; i < first + length; i++) {
        l->tokens.at[i].state = state;
        l->tokens.at[i].length = 0;
    }
    l->tokens.at[first].length = length;
    l->tokens.at[first].filler = filler_of(l, first, length);
}
