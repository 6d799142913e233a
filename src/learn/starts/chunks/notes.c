#include "learn/starts/chunks/notes.h"

void layout_write(const layout *plan, region *memory, method_notes *notes)
{
    id_list *numbers = &notes->numbers;
    numbers->count = notes->types.count = 0;
    vec_push(memory, numbers, (uint32_t)MIN(plan->tokens, UINT32_MAX));
    vec_push(memory, numbers, plan->branch_left);
    vec_append(memory, numbers, plan->tight.first_of_kind + 1, WORD_KINDS);
    for (uint32_t cluster = 0; cluster < plan->tight.count; cluster++)
        vec_push(memory, numbers, plan->broad_of[cluster]);
    vec_append(memory, numbers, plan->tight.bigrams, plan->tight.count * plan->tight.count);
    for (uint32_t cell = 0; cell < plan->broad.count * plan->broad.count; cell++)
        vec_push(memory, numbers, plan->joins[cell]);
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

layout *layout_read(region *memory, const method_notes *notes)
{
    layout *plan = NEW(memory, layout, 1);
    note_reader reader = {notes->numbers.at, notes->numbers.count};
    const uint32_t *tokens = take(&reader, 1), *branch_left = take(&reader, 1);
    if (!tokens || !branch_left || !read_classes(memory, &reader, plan))
        return NULL;
    plan->tokens = *tokens;
    plan->branch_left = *branch_left;
    layout_index(memory, plan);
    size_t cells = (size_t)plan->broad.count * plan->broad.count;
    const uint32_t *joins = take(&reader, cells);
    if (!joins || reader.left != notes->types.count)
        return NULL;
    plan->joins = NEW(memory, bool, cells);
    for (size_t cell = 0; cell < cells; cell++)
        plan->joins[cell] = joins[cell];
    for (size_t i = 0; i < notes->types.count; i++)
        layout_add_role(plan, notes->types.at[i], reader.next[i]);
    return plan;
}
