#include "store/tallies/tally.h"

void count_word_bigrams(region *memory, const change_list *changes, run_rows *rows)
{
    region *scratch = region_child(memory);
    const symbol *symbols = changes->grammar->symbols.at;
    table *counts = table_new(scratch);
    for_each (s, changes) {
        int64_t change = s->count - s->stored_count;
        for (uint32_t i = 1; change && i < s->length; i++)
            *table_at(counts, pair_key(symbols[s->words[i - 1]].origin,
                                       symbols[s->words[i]].origin)) += change;
        region_poll(scratch);
    }
    rows->word_bigrams.rows = sorted_counts(memory, counts);
    region_close(scratch);
}
