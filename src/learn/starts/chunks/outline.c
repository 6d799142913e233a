#include "learn/starts/chunks/outline.h"

/* A longer chunk is a list, whose rule nothing else would use. */
enum { LONGEST_CHUNK = 8 };

static void pair_brackets(region *memory, outline *parts)
{
    parts->unclosed.count = 0;
    for (uint32_t i = 0; i < parts->words.count; i++) {
        outlined_word *word = &parts->words.at[i];
        if (word->kind == KIND_OPENER)
            vec_push(memory, &parts->unclosed, i);
        else if (word->kind == KIND_CLOSER && parts->unclosed.count)
            parts->words.at[parts->unclosed.at[--parts->unclosed.count]].partner = i;
        else if (word->kind == KIND_CLOSER)
            word->kind = KIND_BREAK;
    }
    for_each (opener, &parts->unclosed)
        parts->words.at[*opener].kind = KIND_BREAK;
}

void outline_sentence(region *memory, outline *parts, const sentence *s, const class_id *class_of)
{
    vec_resize(memory, &parts->words, s->length);
    outlined_word *words = parts->words.at;
    for (uint32_t i = 0; i < s->length; i++) {
        words[i].broad = parts->plan->broad_of[class_of[s->words[i]]];
        words[i].kind = class_kind(&parts->plan->broad, words[i].broad);
    }
    for (uint32_t i = 0; i < s->length; i++)
        if (words[i].kind == KIND_JOINER &&
            !(i > 0 && i + 1 < s->length && words[i - 1].kind == KIND_WORD &&
              words[i + 1].kind == KIND_WORD))
            words[i].kind = KIND_BREAK;
    pair_brackets(memory, parts);
}

/* Where the run of marks, or the stretch, that begins at `start` ends. */
static uint32_t run_end(const outline *parts, uint32_t start, uint32_t limit)
{
    const outlined_word *words = parts->words.at;
    bool marks = words[start].kind == KIND_BREAK;
    uint32_t end = start;
    while (end < limit && (words[end].kind == KIND_BREAK) == marks)
        end = (words[end].kind == KIND_OPENER ? words[end].partner : end) + 1;
    return end;
}

static uint32_t unit_kind(const outline *parts, uint32_t start, uint32_t end)
{
    return unit_kind_of(outline_head(parts, start, end), end - start > 1);
}

void outline_clauses(region *memory, const outline *parts, uint32_t start, uint32_t end,
                     clause_list *clauses)
{
    size_t first = clauses->count;
    for (uint32_t at = start, next; at < end; at = next) {
        next = run_end(parts, at, end);
        if (parts->words.at[at].kind == KIND_BREAK)
            continue;
        clause found = {at, next, at, next, STRETCH_EDGE};
        if (clauses->count > first && parts->plan->branch_left) {
            clause *before = &vec_last(clauses);
            before->outer_kind = unit_kind(parts, before->end, before->end + 1);
            before->end = at;
        } else if (clauses->count > first) {
            found.outer_kind = unit_kind(parts, at - 1, at);
            found.start = vec_last(clauses).end;
        }
        vec_push(memory, clauses, found);
    }
}

uint32_t outline_compound_end(const outline *parts, uint32_t start, uint32_t limit)
{
    uint32_t end = start + 1;
    while (end < limit && parts->words.at[end].kind == KIND_JOINER)
        end += 2;
    return end;
}

static uint32_t chunk_end(const outline *parts, uint32_t start, uint32_t limit)
{
    const outlined_word *words = parts->words.at;
    const layout *plan = parts->plan;
    uint32_t end = outline_compound_end(parts, start, limit);
    while (end < limit && end - start < LONGEST_CHUNK &&
           plan->joins[words[end - 1].broad * plan->broad.count + words[end].broad])
        end = outline_compound_end(parts, end, limit);
    return end;
}

uint32_t outline_head(const outline *parts, uint32_t start, uint32_t end)
{
    return parts->words.at[parts->plan->branch_left ? end - 1 : start].broad;
}

void outline_units(region *memory, const outline *parts, uint32_t start, uint32_t end,
                   unit_list *units)
{
    size_t first = units->count;
    for (unit next = {.end = start}; (next.start = next.end) < end;) {
        const outlined_word *word = &parts->words.at[next.start];
        next.end =
            word->kind == KIND_OPENER ? word->partner + 1 : chunk_end(parts, next.start, end);
        next.kind = unit_kind(parts, next.start, next.end);
        vec_push(memory, units, next);
    }
    for (size_t last = units->count - 1; parts->plan->branch_left && first < last;
         first++, last--) {
        unit swapped = units->at[first];
        units->at[first] = units->at[last];
        units->at[last] = swapped;
    }
}
