#include "learn/starts/skeletons/skeleton.h"

#include "base/random.h"
#include "base/table.h"

void skeleton_widen(skeleton_set *set, skeleton *s, size_t start, size_t end)
{
    field_content content = HOLDS_VALUES;
    size_t fields_of_words = 0;
    for (size_t i = start; i < end; i++) {
        content =
            MAX(content, is_constant_word(set, s->cells.at[i]) ? HOLDS_WORDS : s->contents.at[i]);
        fields_of_words += s->contents.at[i] != HOLDS_VALUES;
    }
    s->cells.at[start] = FIELD;
    s->contents.at[start] = fields_of_words > 1 ? HOLDS_PHRASES : content;
    if (end - start == 1)
        return;
    size_t later = s->cells.count - end;
    memmove(s->cells.at + start + 1, s->cells.at + end, later * sizeof(symbol_id));
    memmove(s->contents.at + start + 1, s->contents.at + end, later * sizeof(field_content));
    s->cells.count = s->contents.count = start + 1 + later;
    for_each (id, &s->sentences)
        memmove(set->cuts[*id] + start + 1, set->cuts[*id] + end, (later + 1) * sizeof(uint32_t));
}

void skeleton_absorb(skeleton_set *set, skeleton *into, skeleton *from)
{
    for (size_t i = 0; i < into->cells.count; i++)
        into->contents.at[i] = MAX(into->contents.at[i], from->contents.at[i]);
    vec_append(set->memory, &into->sentences, from->sentences.at, from->sentences.count);
    from->sentences.count = 0;
}

void skeletons_compact(skeleton_set *set)
{
    region *scratch = region_child(set->memory);
    interner *seen = interner_new(scratch);
    size_t kept = 0;
    for_each (s, &set->all) {
        if (!s->sentences.count)
            continue;
        uint32_t index = interner_add(seen, s->cells.at, s->cells.count * sizeof(symbol_id));
        if (index == kept)
            set->all.at[kept++] = *s;
        else
            skeleton_absorb(set, &set->all.at[index], s);
    }
    set->all.count = kept;
    region_close(scratch);
}

static uint64_t cell_hash(const skeleton *s, size_t place, symbol_id cell)
{
    return mix_bits(pair_key((uint32_t)(s->cells.count << 16 ^ place), cell));
}

uint64_t skeleton_hash(const skeleton *s)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < s->cells.count; i++)
        sum += cell_hash(s, i, s->cells.at[i]);
    return sum;
}

uint64_t skeleton_hash_without(const skeleton *s, uint64_t hash, size_t place)
{
    return hash - cell_hash(s, place, s->cells.at[place]) + cell_hash(s, place, START_SYMBOL);
}
