/* The numbers are 0, which no notes of format 1 begin with, and the number of analyses. Then each
 * has a header and its own. The last one's lengths are left as 0, so that its notes can grow by
 * appending. */
#include "learn/mdl/analyses.h"

#include "learn/mdl/choice.h"

enum { MARK, ANALYSES, PREAMBLE };
enum { START, TOKENS, NUMBERS, TYPES, HEADER };

static bool take(region *memory, id_list *rest, size_t count, id_list *taken)
{
    if (count > rest->count)
        return false;
    vec_append(memory, taken, rest->at, count);
    if (count)
        rest->at += count;
    rest->count -= count;
    return true;
}

analysis_list analyses_read(region *memory, const method_notes *stored)
{
    analysis_list found = {0};
    id_list numbers = stored->numbers, types = stored->types, preamble = {0};
    if (!take(memory, &numbers, PREAMBLE, &preamble) || preamble.at[MARK])
        return found;
    for (uint32_t left = preamble.at[ANALYSES]; left--;) {
        id_list header = {0};
        if (!take(memory, &numbers, HEADER, &header))
            return (analysis_list){0};
        analysis next = {start_numbered(header.at[START]), .tokens = header.at[TOKENS]};
        if (!next.start ||
            !take(memory, &numbers, left ? header.at[NUMBERS] : numbers.count,
                  &next.notes.numbers) ||
            !take(memory, &types, left ? header.at[TYPES] : types.count, &next.notes.types))
            return (analysis_list){0};
        vec_push(memory, &found, next);
    }
    return found;
}

void analyses_write(const analysis_list *analyses, region *memory, method_notes *notes)
{
    const uint32_t preamble[PREAMBLE] = {[ANALYSES] = (uint32_t)analyses->count};
    *notes = (method_notes){0};
    vec_append(memory, &notes->numbers, preamble, PREAMBLE);
    for_each (made, analyses) {
        const method_notes *own = &made->notes;
        bool is_last = made == &vec_last(analyses);
        const uint32_t header[HEADER] = {[START] = start_number(made->start),
                                         [TOKENS] = (uint32_t)MIN(made->tokens, UINT32_MAX),
                                         [NUMBERS] = is_last ? 0 : (uint32_t)own->numbers.count,
                                         [TYPES] = is_last ? 0 : (uint32_t)own->types.count};
        vec_append(memory, &notes->numbers, header, HEADER);
        vec_append(memory, &notes->numbers, own->numbers.at, own->numbers.count);
        vec_append(memory, &notes->types, own->types.at, own->types.count);
    }
}
