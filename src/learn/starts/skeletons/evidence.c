/* What the skeletons, as they stand, say about each word. */
#include "learn/starts/skeletons/cost.h"

enum { FEW_VARIANTS = 2 }; /* opened and closed */

symbol_id lead_of(const skeleton_set *set, const skeleton *s, size_t cell)
{
    while (cell && s->cells.at[cell - 1] != FIELD && !is_constant_word(set, s->cells.at[cell - 1]))
        cell--;
    return cell ? s->cells.at[cell - 1] : FIELD;
}

static symbol_id lone_word(const skeleton_set *set, sentence_id id, size_t cell)
{
    const uint32_t *cuts = set->cuts[id];
    return cuts[cell + 1] - cuts[cell] == 1 ? set->corpus->sentences.at[id].words[cuts[cell]]
                                            : FIELD;
}

static void weigh_field(const skeleton_set *set, const skeleton *s, size_t cell, uint32_t number,
                        word_evidence *of)
{
    bool varies = false;
    for_each (id, &s->sentences)
        varies |= lone_word(set, *id, cell) != lone_word(set, s->sentences.at[0], cell);
    if (!varies)
        return;
    for_each (id, &s->sentences) {
        symbol_id word = lone_word(set, *id, cell);
        if (word != FIELD && of[word].last_field != number) {
            of[word].last_field = number;
            of[word].memberships++;
        }
    }
    if (lead_of(set, s, cell) != FIELD)
        of[lead_of(set, s, cell)].fields_led++;
}

/* For each skeleton less one place, how many there are. */
static table *count_variants(region *memory, const skeleton_set *set)
{
    table *variants = table_new(memory);
    for_each (s, &set->all) {
        uint64_t hash = skeleton_hash(s);
        for (size_t i = 0; i < s->cells.count; i++)
            ++*table_at(variants, skeleton_hash_without(s, hash, i));
    }
    return variants;
}

word_evidence *evidence_of(region *memory, const skeleton_set *set)
{
    word_evidence *of = NEW(memory, word_evidence, set->corpus->grammar->symbols.count);
    const table *variants = count_variants(memory, set);
    uint32_t fields = 0;
    for_each (s, &set->all) {
        uint64_t hash = skeleton_hash(s);
        for (size_t i = 0; i < s->cells.count; i++) {
            if (s->contents.at[i] != HOLDS_VALUES)
                weigh_field(set, s, i, ++fields, of);
            if (!is_constant_word(set, s->cells.at[i]))
                continue;
            word_evidence *word = &of[s->cells.at[i]];
            symbol_id lead = lead_of(set, s, i);
            word->has_several_leads |= word->is_constant && word->last_lead != lead;
            bool settled =
                table_get(variants, skeleton_hash_without(s, hash, i), 0) <= FEW_VARIANTS;
            word->is_settled |= settled;
            if (lead != FIELD)
                of[lead].words_led += settled;
            word->last_lead = lead;
            word->is_constant = true;
        }
    }
    return of;
}
