/* The rows of the tallies, as migrations/0002_c_history.sql lays them out. */
#include "store/codec.h"
#include "store/tallies/tally.h"

/* A look-up unpacks whole rows, and a row costs some 20 bytes besides its entries. */
enum { ENTRIES_PER_ROW = 64, USER_BYTES_PER_ROW = 300 };

/* ---- Counts: pairs of decimal numbers, in half bytes ---- */

enum { ONCE = 0xA, TIMES = 0xB, NEXT = 0xC, MINUS = 0xD };
enum { MOST_DIGITS = 18, LONGEST_PAIR = 2 * MOST_DIGITS + 3 };
#define KEY_BOUND 1e18

static uint8_t *put_decimal(uint8_t *place, uint64_t number)
{
    uint8_t *end = place + 1;
    for (uint64_t bound = 10; bound <= number; bound *= 10)
        end++;
    for (uint8_t *digit = end; digit > place; number /= 10)
        *--digit = number % 10;
    return end;
}

static uint8_t *put_pair(uint8_t *place, uint64_t key, int64_t frequency)
{
    place = put_decimal(place, key);
    *place++ = frequency == 1 ? ONCE : TIMES;
    if (frequency == 1)
        return place;
    if (frequency < 0)
        *place++ = MINUS;
    place = put_decimal(place, (uint64_t)llabs(frequency));
    *place++ = NEXT;
    return place;
}

static uint64_t phrase_key(const tally_row *row, const tally_entry *entry)
{
    uint64_t place = (uint64_t)(entry->sentence - row->first_sentence) * row->offsets;
    return (place + entry->offset) * row->outlines + entry->item - row->first_outline;
}

/* Sets the row's measures. Returns how many of the phrases it can take before its keys overflow. */
static size_t fit_phrases(tally_row *row, const tally_entry *entries, size_t count)
{
    uint32_t first = UINT32_MAX, last = 0, offsets = 0;
    for (size_t i = 0; i < count; i++) {
        first = MIN(first, entries[i].sentence);
        last = MAX(last, entries[i].sentence);
        offsets = MAX(offsets, entries[i].offset + 1);
        uint32_t outlines = entries[i].item - entries->item + 1;
        if (i && (last - first + 1.0) * offsets * outlines >= KEY_BOUND)
            return i;
        *row = (tally_row){row->subject, row->piece, first, offsets, entries->item, outlines, 0};
    }
    return count;
}

/* Packs a row from the first of the entries, which have one subject. Returns how many it took. */
static size_t pack_counts(region *memory, tally_kind kind, const tally_entry *entries, size_t count,
                          packed_tally *out)
{
    tally_row row = {.subject = entries->subject};
    if (out->rows.count && vec_last(&out->rows).subject == row.subject)
        row.piece = vec_last(&out->rows).piece + 1;
    if (kind == TALLY_PHRASES)
        count = fit_phrases(&row, entries, count);
    uint8_t halves[ENTRIES_PER_ROW * LONGEST_PAIR + 1], *end = halves;
    for (const tally_entry *entry = entries; entry < entries + count; entry++)
        end = put_pair(end, kind == TALLY_PHRASES ? phrase_key(&row, entry) : entry->item,
                       entry->frequency);
    *end++ = 0;
    row.size = (size_t)(end - halves) / 2;
    vec_reserve(memory, &out->bytes, out->bytes.count + row.size);
    for (size_t i = 0; i < row.size; i++)
        out->bytes.at[out->bytes.count++] = (char)(halves[2 * i] << 4 | halves[2 * i + 1]);
    vec_push(memory, &out->rows, row);
    return count;
}

static tally_entry entry_of(tally_kind kind, const tally_row *row, uint64_t key, int64_t frequency)
{
    if (kind != TALLY_PHRASES)
        return (tally_entry){row->subject, (uint32_t)key, .frequency = frequency};
    uint64_t place = key / row->outlines;
    return (tally_entry){row->subject, row->first_outline + key % row->outlines,
                         row->first_sentence + place / row->offsets, place % row->offsets,
                         frequency};
}

static bool unpack_counts(region *memory, tally_kind kind, const tally_row *row,
                          const uint8_t *bytes, tally *entries)
{
    if (kind == TALLY_PHRASES && (!row->offsets || !row->outlines))
        return false;
    vec_reserve(memory, entries, entries->count + 2 * row->size);
    uint64_t key = 0, number = 0;
    int sign = 1;
    for (size_t i = 0; i < 2 * row->size; i++) {
        int half = i % 2 ? bytes[i / 2] & 0xf : bytes[i / 2] >> 4;
        if (half < ONCE) {
            number = 10 * number + half;
            continue;
        }
        if (half == ONCE)
            entries->at[entries->count++] = entry_of(kind, row, number, 1);
        else if (half == NEXT && number < STORED_COUNT_BOUND)
            entries->at[entries->count++] = entry_of(kind, row, key, sign * (int64_t)number);
        else if (half == TIMES)
            key = number;
        else if (half != MINUS)
            return false;
        sign = half == MINUS ? -1 : 1;
        number = 0;
    }
    return number == 0;
}

/* ---- Users: steps between rules, and between groups ---- */

static size_t sharing_subject(const tally *entries, size_t first, size_t most)
{
    size_t count = 1;
    while (count < most && first + count < entries->count &&
           entries->at[first + count].subject == entries->at[first].subject)
        count++;
    return count;
}

static void pack_users(region *memory, const tally *entries, packed_tally *out)
{
    uint32_t first_group = UINT32_MAX;
    for_each (entry, entries)
        first_group = MIN(first_group, entry->item);
    for (size_t i = 0, count; i < entries->count; i += count) {
        if (!i || vec_last(&out->rows).size >= USER_BYTES_PER_ROW)
            vec_push(memory, &out->rows, (tally_row){.piece = first_group});
        tally_row *row = &vec_last(&out->rows);
        size_t start = out->bytes.count;
        count = sharing_subject(entries, i, SIZE_MAX);
        pack_number(memory, &out->bytes, entries->at[i].subject - row->subject);
        pack_number(memory, &out->bytes, (uint32_t)count);
        for (size_t k = i; k < i + count; k++)
            pack_number(memory, &out->bytes,
                        entries->at[k].item - (k > i ? entries->at[k - 1].item : first_group));
        row->subject = entries->at[i].subject;
        row->size += out->bytes.count - start;
    }
}

static bool unpack_users(region *memory, const tally_row *row, const void *bytes, tally *entries)
{
    id_list numbers = {0};
    bool is_sound = unpack_numbers(memory, bytes, row->size, &numbers);
    vec_reserve(memory, entries, entries->count + numbers.count);
    uint32_t used = 0;
    size_t at = 0;
    while (at + 2 <= numbers.count && numbers.at[at + 1] <= numbers.count - at - 2) {
        used += numbers.at[at++];
        for (uint32_t left = numbers.at[at++], group = row->piece; left; left--) {
            group += numbers.at[at++];
            entries->at[entries->count++] = (tally_entry){used, group, .frequency = 1};
        }
    }
    is_sound &= at == numbers.count && used == row->subject;
    vec_free(&numbers);
    return is_sound;
}

packed_tally tally_pack(region *memory, tally_kind kind, const tally *entries)
{
    packed_tally out = {0};
    if (kind == TALLY_USERS)
        pack_users(memory, entries, &out);
    for (size_t i = 0; kind != TALLY_USERS && i < entries->count;)
        i += pack_counts(memory, kind, entries->at + i,
                         sharing_subject(entries, i, ENTRIES_PER_ROW), &out);
    return out;
}

bool tally_unpack(region *memory, tally_kind kind, const tally_row *row, const void *bytes,
                  tally *entries)
{
    return kind == TALLY_USERS ? unpack_users(memory, row, bytes, entries)
                               : unpack_counts(memory, kind, row, bytes, entries);
}
