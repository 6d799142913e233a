#include "store/tallies/groups.h"

#include "base/random.h"
#include "store/tallies/tally.h"

/* Contexts of this many sizes share their groups, so that a sentence needs fewer. The larger they
 * are, the more words a wide group still keeps. */
static uint32_t sizes_per_group(uint32_t size)
{
    return size < 16 ? 4 : size < 32 ? 8 : 16;
}

void prepare_cuts(region *memory, cut_sentence *s, uint32_t id)
{
    find_word_starts(memory, s->text.at, s->text.count, &s->starts);
    s->id = id;
    s->length = (uint32_t)s->starts.count - 1;
    uint64_t *prefixes = vec_reserve(memory, &s->prefixes, s->length + 1);
    uint64_t *suffixes = vec_reserve(memory, &s->suffixes, s->length + 1);
    const uint32_t *starts = s->starts.at;
    prefixes[0] = suffixes[0] = 0;
    for (uint32_t i = 0; i < s->length; i++) {
        uint64_t word = hash_bytes(s->text.at + starts[i], starts[i + 1] - starts[i] - 1, 0);
        prefixes[i + 1] = mix_bits(prefixes[i] + word);
        suffixes[s->length - i] = word;
    }
    for (uint32_t i = 1; i <= s->length; i++)
        suffixes[i] = mix_bits(suffixes[i - 1] + suffixes[i]);
}

static uint32_t smallest_context(const cut_sentence *s)
{
    return s->length - MIN(s->longest, s->length);
}

void visit_parts(const cut_sentence *s, context_group group, group_visitor *visit, void *visitor)
{
    uint32_t largest = MIN(group.size + sizes_per_group(group.size), s->length) - 1;
    if (group.low < group.high) {
        uint32_t middle = group.low + (group.high - group.low) / 2;
        visit(visitor, s, (context_group){group.size, group.low, middle, false});
        if (middle < largest)
            visit(visitor, s, (context_group){group.size, middle + 1, group.high, false});
        return;
    }
    uint32_t smallest = MAX(smallest_context(s), MAX(group.size, group.low));
    for (uint32_t size = smallest; size <= largest; size++)
        visit(visitor, s, (context_group){size, group.low, group.low, true});
}

/* A whole range keeps no word, so every sentence of about that length would share it. */
void visit_groups(const cut_sentence *s, group_visitor *visit, void *visitor)
{
    uint32_t size = smallest_context(s);
    for (size -= size % sizes_per_group(size); size < s->length; size += sizes_per_group(size))
        visit_parts(s, (context_group){size, 0, size + sizes_per_group(size) - 1, false}, visit,
                    visitor);
}

int64_t group_hash(const cut_sentence *s, context_group group)
{
    uint32_t after = group.size > group.high ? group.size - group.high : 0;
    const uint64_t parts[] = {s->prefixes.at[group.low], s->suffixes.at[after],
                              pair_key(group.low, group.high),
                              pair_key(group.size, group.is_context)};
    return (int64_t)(hash_bytes(parts, sizeof parts, 0) >> 1);
}

gap gap_of(const cut_sentence *s, context_group context)
{
    uint32_t start = s->starts.at[context.low];
    uint32_t end = s->starts.at[context.low + s->length - context.size] - 1;
    return (gap){s->text.at + start, end - start, start, (uint32_t)s->text.count - end};
}
