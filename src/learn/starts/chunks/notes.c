#include "learn/starts/chunks/notes.h"

void layout_write(const layout *plan, region *memory, method_notes *notes)
{
    id_list *numbers = &notes->numbers;
    numbers->count = notes->types.count = 0;
    vec_push(memory, numbers, plan->syntax.order);
    vec_push(memory, numbers, plan->syntax.from_right);
    vec_append(memory, numbers, plan->tight.first_of_kind + 1, WORD_KINDS);
    for (uint32_t cluster = 0; cluster < plan->tight.count; cluster++)
        vec_push(memory, numbers, plan->broad_of[cluster]);
    vec_append(memory, numbers, plan->tight.bigrams, plan->tight.count * plan->tight.count);
    for (uint32_t cluster = 0; cluster < plan->broad.count; cluster++)
        vec_push(memory, numbers, plan->syntax.part_of[cluster]);
    vec_append(memory, numbers, plan->roles.at, plan->roles.count);
    vec_append(memory, &notes->types, plan->types.at, plan->types.count);
}

typedef struct {
    const uint32_t *next;
    size_t left;
} note_reader;

/* NULL if the notes are too short. */
static const uint32_t *take(note_reader *reader, size_t count)
{
    if (count > reader->left)
        return NULL;
    reader->left -= count;
    reader->next += count;
    return reader->next - count;
}

/* Notes come from a file, so nothing in them is trusted as an index. */
static bool read_classes(region *memory, note_reader *reader, layout *plan)
{
    class_set *tight = &plan->tight;
    const uint32_t *ends = take(reader, WORD_KINDS);
    for (int kind = 0; kind < WORD_KINDS; kind++) {
        if (!ends || ends[kind] <= tight->count || ends[kind] > MOST_CLASSES)
            return false;
        tight->count = tight->first_of_kind[kind + 1] = ends[kind];
    }
    size_t cells = (size_t)tight->count * tight->count;
    const uint32_t *broad_of = take(reader, tight->count), *bigrams = take(reader, cells);
    if (!broad_of || !bigrams)
        return false;
    plan->broad_of = NEW(memory, class_id, tight->count);
    for (uint32_t cluster = 0; cluster < tight->count; cluster++) {
        if (broad_of[cluster] > cluster ||
            broad_of[cluster] < MIN(cluster, tight->first_of_kind[KIND_WORD]))
            return false;
        plan->broad_of[cluster] = (class_id)broad_of[cluster];
    }
    tight->bigrams = region_copy(memory, bigrams, cells * sizeof *bigrams);
    return true;
}

static bool read_parts(region *memory, note_reader *reader, layout *plan)
{
    const uint32_t *part_of = take(reader, plan->broad.count);
    plan->syntax.part_of = NEW(memory, uint8_t, plan->broad.count);
    for (uint32_t cluster = EDGE_CLASS + 1; part_of && cluster < plan->broad.count; cluster++) {
        if (part_of[cluster] < NOUN || part_of[cluster] > PUNCTUATION)
            return false;
        plan->syntax.part_of[cluster] = (uint8_t)part_of[cluster];
    }
    return part_of;
}

static bool read_roles(note_reader *reader, const id_list *types, layout *plan)
{
    for (const uint32_t *code; (code = take(reader, 1));) {
        bool has_type = role_of(*code) != ROLE_LINK;
        if (has_type && plan->types.count == types->count)
            return false;
        layout_add_role(plan, has_type ? types->at[plan->types.count] : ID_NONE, *code);
    }
    return plan->types.count == types->count;
}

layout *layout_read(region *memory, const method_notes *notes)
{
    layout *plan = layout_new(memory);
    note_reader reader = {notes->numbers.at, notes->numbers.count};
    const uint32_t *order = take(&reader, 1), *from_right = take(&reader, 1);
    if (!order || *order >= WORD_ORDERS || !from_right || !read_classes(memory, &reader, plan))
        return NULL;
    plan->syntax = (syntax){*order, *from_right, NULL};
    layout_index(plan);
    return read_parts(memory, &reader, plan) && read_roles(&reader, &notes->types, plan) ? plan
                                                                                         : NULL;
}
