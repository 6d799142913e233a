#include "store/tallies/tally.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

static uint64_t varying_bits(const entry_list *entries)
{
    uint64_t varying = 0;
    for_each (entry, entries)
        varying |= entry->key ^ entries->at[0].key;
    return varying;
}

static void distribute(const entry_list *from, table_entry *to, int shift)
{
    size_t next[DIGITS + 1] = {0};
    for (size_t i = 0; i < from->count; i++)
        next[(from->at[i].key >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        next[digit] += next[digit - 1];
    for (size_t i = 0; i < from->count; i++)
        to[next[(from->at[i].key >> shift) % DIGITS]++] = from->at[i];
}

/* A radix sort that passes over the bits in which all keys agree. */
void sort_entries(region *memory, entry_list *entries)
{
    table_entry *spare = region_resize(memory, NULL, entries->count, sizeof *spare);
    for (uint64_t varying = varying_bits(entries); varying;) {
        int shift = __builtin_ctzll(varying);
        distribute(entries, spare, shift);
        table_entry *sorted = spare;
        spare = entries->at;
        *entries = (entry_list){sorted, entries->count, entries->count};
        varying &= ~((uint64_t)(DIGITS - 1) << shift);
        region_poll(memory);
    }
    region_free(spare);
}

entry_list sorted_counts(region *memory, const table *counts)
{
    entry_list entries = {0};
    vec_reserve(memory, &entries, table_count(counts));
    size_t cursor = 0;
    for (const table_entry *entry; (entry = table_next(counts, &cursor));)
        if (entry->value)
            entries.at[entries.count++] = *entry;
    sort_entries(memory, &entries);
    return entries;
}

tally tally_of_counts(region *memory, const table *counts)
{
    entry_list sorted = sorted_counts(memory, counts);
    tally entries = {0};
    vec_reserve(memory, &entries, sorted.count);
    for_each (entry, &sorted)
        entries.at[entries.count++] =
            (tally_entry){key_first(entry->key), key_second(entry->key), .frequency = entry->value};
    vec_free(&sorted);
    return entries;
}

void tally_sort(region *memory, tally *entries)
{
    entry_list order = {0};
    vec_reserve(memory, &order, entries->count);
    for_each (entry, entries)
        order.at[order.count++] =
            (table_entry){pair_key(entry->subject, entry->item), entry - entries->at};
    sort_entries(memory, &order);
    tally sorted = {0};
    vec_reserve(memory, &sorted, entries->count);
    for_each (place, &order)
        sorted.at[sorted.count++] = entries->at[place->value];
    vec_free(&order);
    vec_free(entries);
    *entries = sorted;
}

void find_word_starts(region *memory, const char *text, size_t size, id_list *starts)
{
    uint32_t *start = vec_reserve(memory, starts, size + 2);
    size_t count = 1;
    start[0] = 0;
    for (uint32_t i = 0; i < size; i++) {
        start[count] = i + 1;
        count += text[i] == ' ';
    }
    start[count] = (uint32_t)size + 1;
    starts->count = count + 1;
}
