#include "store/tallies/members.h"

#include "store/tallies/runs.h"

static const char MEMBERS[] = {
#include "src/store/tallies/members.sql.inc"
};

/* ---- Phrases, told apart by their text ---- */

/* Reads each sentence once. Returns each kept entry's type and then its text, by its new index. */
static interner *add_up_texts(gs_store *store, region *memory, tally *phrases)
{
    entry_list order = {0};
    for_each (entry, phrases)
        vec_push(memory, &order, (table_entry){entry->sentence, entry - phrases->at});
    sort_entries(memory, &order);
    sql_query *row = sql_prepare(store, memory, MEMBERS, "sentence_text");
    interner *texts = interner_new(memory);
    tally sums = {0};
    text_buffer key = {0};
    const char *text = "";
    size_t text_size = 0;
    for_each (next, &order) {
        const tally_entry *entry = &phrases->at[next->value];
        if (next == order.at || next[-1].key != next->key) {
            text_size = 0;
            if (sql_next(sql_bind(row, sql_int(entry->sentence))))
                text = sql_get_blob(row, 0, &text_size);
            region_poll(memory);
        }
        size_t size = entry->item / OUTLINE_ENDINGS;
        if (!size || entry->offset + size > text_size)
            store_damaged(store, memory, "a member lies outside its sentence");
        key.count = 0;
        vec_append(memory, &key, (const char *)&entry->subject, sizeof entry->subject);
        vec_append(memory, &key, text + entry->offset, size);
        uint32_t id = interner_add(texts, key.at, key.count);
        if (id < sums.count)
            sums.at[id].frequency += entry->frequency;
        else
            vec_push(memory, &sums, *entry);
    }
    sql_finish(row);
    vec_free(&order);
    *phrases = sums;
    return texts;
}

void phrases_add_up(gs_store *store, region *memory, tally *phrases)
{
    add_up_texts(store, memory, phrases);
    size_t kept = 0;
    for_each (entry, phrases)
        if (entry->frequency)
            phrases->at[kept++] = *entry;
    phrases->count = kept;
}

/* ---- One type ---- */

typedef struct {
    gs_store *store;
    region *memory;
    size_t limit;
    counted_texts found;
    tally phrases;
    /* By outline, the most that one phrase can have: the sum of each run's highest frequency. */
    table *ceilings;
} member_search;

static int commonest_first(const void *left, const void *right)
{
    const counted_text *a = left, *b = right;
    return a->frequency != b->frequency ? ORDER(b->frequency, a->frequency)
                                        : strcmp(a->text, b->text);
}

/* The `limit`th highest of the values; 1 if there are fewer. It reorders them. */
static int64_t cut_off(region *memory, entry_list *frequencies, size_t limit)
{
    if (!limit || frequencies->count < limit)
        return 1;
    sort_entries(memory, frequencies);
    return (int64_t)frequencies->at[frequencies->count - limit].key;
}

/* The frequency that a member needs to be among the commonest of those found so far. */
static int64_t least_frequency(const member_search *search)
{
    entry_list frequencies = {0};
    for_each (member, &search->found)
        if (member->frequency > 1)
            vec_push(search->memory, &frequencies, (table_entry){(uint64_t)member->frequency, 0});
    return cut_off(search->memory, &frequencies, search->limit);
}

static void find_words(member_search *search, uint32_t type)
{
    region *memory = search->memory;
    table *sums = table_new(memory);
    sql_query *row = sql_bind(sql_prepare(search->store, memory, MEMBERS, "words"), sql_int(type));
    for (tally entries = {0}; sql_next(row); entries.count = 0) {
        runs_unpack(search->store, memory, TALLY_WORDS, row, &entries);
        for_each (entry, &entries)
            *table_at(sums, entry->item) += entry->frequency;
    }
    entry_list words = sorted_counts(memory, sums), frequencies = {0};
    for_each (word, &words)
        vec_push(memory, &frequencies, (table_entry){(uint64_t)MAX(word->value, 0), 0});
    int64_t least = cut_off(memory, &frequencies, search->limit);
    row = sql_prepare(search->store, memory, MEMBERS, "word_text");
    for_each (word, &words) {
        if (word->value < least)
            continue;
        if (!sql_next(sql_bind(row, sql_int((int64_t)word->key))))
            store_damaged(search->store, memory, "a member is a missing word");
        vec_push(memory, &search->found,
                 (counted_text){sql_copy_text(row, 0, memory), word->value});
    }
    sql_finish(row);
}

/* A run's entries come in order of outline. */
static void read_phrases(member_search *search, uint32_t type)
{
    sql_query *row = sql_prepare(search->store, search->memory, MEMBERS, "phrases");
    int64_t run_id = 0, highest = 0, *ceiling = NULL;
    uint32_t outline = 0;
    for (sql_bind(row, sql_int(type)); sql_next(row);) {
        size_t first = search->phrases.count;
        runs_unpack(search->store, search->memory, TALLY_PHRASES, row, &search->phrases);
        if (run_id != sql_get_int(row, 0))
            ceiling = NULL;
        run_id = sql_get_int(row, 0);
        for (size_t i = first; i < search->phrases.count; i++) {
            const tally_entry *entry = &search->phrases.at[i];
            if (!ceiling || entry->item != outline) {
                outline = entry->item;
                ceiling = table_at(search->ceilings, outline);
                highest = 0;
            }
            *ceiling += MAX(entry->frequency - highest, 0);
            highest = MAX(highest, entry->frequency);
        }
    }
}

/* Finds the phrases of the outlines whose ceilings lie from `low` up to, not including, `high`. */
static void find_phrases(member_search *search, int64_t low, int64_t high)
{
    tally chosen = {0};
    int64_t ceiling = 0;
    for_each (entry, &search->phrases) {
        if (entry == search->phrases.at || entry[-1].item != entry->item)
            ceiling = table_get(search->ceilings, entry->item, 0);
        if (ceiling >= low && ceiling < high)
            vec_push(search->memory, &chosen, *entry);
    }
    if (!chosen.count)
        return;
    const interner *texts = add_up_texts(search->store, search->memory, &chosen);
    for (uint32_t id = 0; id < chosen.count; id++)
        if (chosen.at[id].frequency > 0)
            vec_push(search->memory, &search->found,
                     (counted_text){(const char *)interner_bytes(texts, id) + sizeof(uint32_t),
                                    chosen.at[id].frequency});
}

/* Reading the text is the cost. So the likeliest outlines go first, and what they yield rules out
 * most of the others. */
static void find_common_phrases(member_search *search)
{
    entry_list ceilings = {0};
    size_t cursor = 0;
    for (const table_entry *entry; (entry = table_next(search->ceilings, &cursor));)
        vec_push(search->memory, &ceilings, (table_entry){(uint64_t)entry->value, 0});
    int64_t likeliest = cut_off(search->memory, &ceilings, search->limit);
    likeliest = MAX(likeliest, least_frequency(search));
    find_phrases(search, likeliest, INT64_MAX);
    find_phrases(search, least_frequency(search), likeliest);
}

static member_search search_members(gs_store *store, region *memory, uint32_t type, bool only_words,
                                    size_t limit)
{
    member_search search = {store, memory, limit, .ceilings = table_new(memory)};
    find_words(&search, type);
    if (!only_words) {
        read_phrases(&search, type);
        find_common_phrases(&search);
    }
    return search;
}

counted_texts members_all(gs_store *store, region *memory, uint32_t type)
{
    return search_members(store, memory, type, false, SIZE_MAX).found;
}

counted_texts members_commonest(gs_store *store, region *memory, uint32_t type, bool only_words,
                                size_t limit)
{
    region *scratch = region_child(memory);
    member_search search = search_members(store, scratch, type, only_words, limit);
    int64_t least = least_frequency(&search);
    counted_texts commonest = {0};
    for_each (member, &search.found)
        if (member->frequency >= least)
            vec_push(memory, &commonest, *member);
    vec_sort(&commonest, commonest_first);
    commonest.count = MIN(commonest.count, limit);
    for_each (member, &commonest)
        member->text = region_copy(memory, member->text, strlen(member->text));
    region_close(scratch);
    return commonest;
}
