/* `types` has a type for each block. `numbers` has the header, and then for each block its id and,
 * for each side, the number of members and two halves of a hash for each. */
#include "learn/emile/notes.h"

#include "base/table.h"

enum {
    AT_FORMAT,
    AT_SUPPORT,
    AT_TOTAL_SUPPORT = AT_SUPPORT + SIDES,
    AT_LONGEST,
    AT_ONE_DIMENSIONAL = AT_LONGEST + SIDES,
    AT_NEXT_ID,
    HEADER_SIZE
};

enum { FORMAT = 0x454d4c31 }; /* "EML1" */

static uint64_t line_hash(const matrix *pairs, side which, uint32_t id)
{
    return place_hash(pairs->corpus, pairs->lines[which].at[id].witness, which);
}

static void write_header(uint32_t *header, const clustering *found)
{
    header[AT_FORMAT] = FORMAT;
    for (side which = 0; which < SIDES; which++) {
        header[AT_SUPPORT + which] = found->settings.support[which];
        header[AT_LONGEST + which] = found->settings.longest[which];
    }
    header[AT_TOTAL_SUPPORT] = found->settings.total_support;
    header[AT_ONE_DIMENSIONAL] = found->settings.one_dimensional;
    header[AT_NEXT_ID] = found->next_id;
}

void notes_write(region *memory, const clustering *found, method_notes *notes)
{
    notes->types.count = 0;
    vec_resize(memory, &notes->numbers, HEADER_SIZE);
    write_header(notes->numbers.at, found);
    for_each (b, &found->blocks) {
        vec_push(memory, &notes->types, b->type);
        vec_push(memory, &notes->numbers, b->id);
        for (side which = 0; which < SIDES; which++) {
            vec_push(memory, &notes->numbers, (uint32_t)b->members[which].count);
            for_each (id, &b->members[which]) {
                uint64_t hash = line_hash(found->pairs, which, *id);
                vec_push(memory, &notes->numbers, key_first(hash));
                vec_push(memory, &notes->numbers, key_second(hash));
            }
        }
    }
}

static bool are_emile_notes(const method_notes *notes)
{
    return notes->numbers.count >= HEADER_SIZE && notes->numbers.at[AT_FORMAT] == FORMAT;
}

bool notes_read_settings(const method_notes *notes, emile_settings *settings)
{
    if (!are_emile_notes(notes))
        return false;
    const uint32_t *header = notes->numbers.at;
    for (side which = 0; which < SIDES; which++) {
        settings->support[which] = header[AT_SUPPORT + which];
        settings->longest[which] = header[AT_LONGEST + which];
    }
    settings->total_support = header[AT_TOTAL_SUPPORT];
    settings->one_dimensional = header[AT_ONE_DIMENSIONAL];
    return true;
}

typedef struct {
    region *memory;
    const id_list *numbers;
    size_t position;
    table *lines[SIDES]; /* by hash */
} note_reader;

static uint32_t read_number(note_reader *reader)
{
    if (reader->position == reader->numbers->count)
        region_fail(reader->memory, GS_STORE,
                    "the store's blocks are cut short; learn with --rebuild to find them again");
    return reader->numbers->at[reader->position++];
}

static void read_members(note_reader *reader, side which, region *memory, id_list *members)
{
    for (uint32_t left = read_number(reader); left; left--) {
        uint32_t first = read_number(reader);
        int64_t id = table_get(reader->lines[which], pair_key(first, read_number(reader)), -1);
        if (id >= 0)
            vec_push(memory, members, (uint32_t)id);
    }
}

void notes_read_blocks(const method_notes *notes, clustering *found)
{
    if (!are_emile_notes(notes))
        return;
    note_reader reader = {region_child(found->memory), &notes->numbers, HEADER_SIZE, {0}};
    for (side which = 0; which < SIDES; which++) {
        reader.lines[which] = table_new(reader.memory);
        for (uint32_t id = 0; id < found->pairs->lines[which].count; id++)
            *table_at(reader.lines[which], line_hash(found->pairs, which, id)) = id;
    }
    found->next_id = notes->numbers.at[AT_NEXT_ID];
    for_each (type, &notes->types) {
        block stored = {.id = read_number(&reader), .type = *type};
        for (side which = 0; which < SIDES; which++)
            read_members(&reader, which, found->memory, &stored.members[which]);
        size_t fewest_expressions = stored.id == SENTENCE_BLOCK ? 1 : CLUSTERABLE;
        if (stored.members[CONTEXT].count && stored.members[EXPRESSION].count >= fewest_expressions)
            vec_push(found->memory, &found->blocks, stored);
    }
    region_close(reader.memory);
}
