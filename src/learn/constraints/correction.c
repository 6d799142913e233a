#include "learn/constraints/correction.h"

const char *const CORRECTION_NAMES[CORRECTION_KINDS] = {"put",    "remove",  "split", "merge",
                                                        "reject", "example", "import"};

static uint64_t key_of(const symbol_id *words, uint32_t length)
{
    return hash_bytes(words, length * sizeof *words, 0);
}

static void rename_type(correction *c, symbol_id gone, symbol_id kept)
{
    c->type = c->type == gone ? kept : c->type;
    c->other = c->other == gone ? kept : c->other;
    for_each (slot, &c->slots)
        slot->type = slot->type == gone ? kept : slot->type;
}

void constraints_add(constraints *taught, region *memory, correction added)
{
    if (!taught->by_words)
        taught->by_words = table_new(memory);
    if (added.kind == CORRECTION_MERGE)
        for_each (c, &taught->corrections)
            rename_type(c, added.other, added.type);
    added.alike = ID_NONE;
    if (added.length) {
        uint64_t key = key_of(added.words, added.length);
        added.alike = (uint32_t)table_get(taught->by_words, key, ID_NONE);
        *table_at(taught->by_words, key) = (int64_t)taught->corrections.count;
    }
    vec_push(memory, &taught->corrections, added);
}

bool constraints_have(const constraints *taught, correction_kind kind)
{
    for_each (c, &taught->corrections)
        if (c->kind == kind)
            return true;
    return false;
}

symbol_id constraints_heir(const constraints *taught, symbol_id type)
{
    for_each (c, &taught->corrections)
        if (c->kind == CORRECTION_MERGE && c->other == type)
            return c->type;
    return type;
}

static const correction *numbered(const constraints *taught, uint32_t index)
{
    return index == ID_NONE ? NULL : &taught->corrections.at[index];
}

const correction *constraints_find(const constraints *taught, const symbol_id *words,
                                   uint32_t length)
{
    if (!taught->by_words)
        return NULL;
    return numbered(taught, (uint32_t)table_get(taught->by_words, key_of(words, length), ID_NONE));
}

const correction *constraints_next(const constraints *taught, const correction *c)
{
    return numbered(taught, c->alike);
}

const correction *constraints_barring(const constraints *taught, symbol_id type,
                                      const symbol_id *words, uint32_t length)
{
    for_corrections_of(c, taught, words,
                       length) if (correction_bars(c) && c->type == type) return c;
    return NULL;
}

const correction *constraints_example(const constraints *taught, const symbol_id *words,
                                      uint32_t length)
{
    for_corrections_of(c, taught, words, length) if (c->kind == CORRECTION_EXAMPLE) return c;
    return NULL;
}

/* ---- Contradictions ---- */

static bool same_words(const symbol_id *words, uint32_t length, const correction *c)
{
    return length == c->length && memcmp(words, c->words, length * sizeof *words) == 0;
}

static bool same_slots(const correction *a, const correction *b)
{
    return a->slots.count == b->slots.count &&
           (!a->slots.count ||
            memcmp(a->slots.at, b->slots.at, a->slots.count * sizeof(typed_span)) == 0);
}

/* Whether `c` says that the type derives the words of `of`. */
static bool claims(const correction *c, symbol_id type, const correction *of)
{
    for_each (slot, &c->slots)
        if (slot->type == type && same_words(c->words + slot->start, slot->end - slot->start, of))
            return true;
    return (c->kind == CORRECTION_EXAMPLE ? START_SYMBOL : correction_holder(c)) == type &&
           same_words(c->words, c->length, of);
}

static const correction *claimant(const constraints *taught, symbol_id type, const correction *of)
{
    for_each (c, &taught->corrections)
        if (claims(c, type, of))
            return c;
    return NULL;
}

/* Two types cannot be one if either must have what the other must not. */
static const correction *keeping_apart(const constraints *taught, symbol_id a, symbol_id b)
{
    for_each (c, &taught->corrections)
        if (correction_bars(c) && (c->type == a || c->type == b) &&
            claimant(taught, c->type == a ? b : a, c))
            return c;
    return NULL;
}

static const correction *contradicting_example(const constraints *taught, const correction *example)
{
    const correction *found = constraints_example(taught, example->words, example->length);
    if (found && !same_slots(found, example))
        return found;
    found = constraints_barring(taught, START_SYMBOL, example->words, example->length);
    for_each (slot, &example->slots)
        if (!found)
            found = constraints_barring(taught, slot->type, example->words + slot->start,
                                        slot->end - slot->start);
    return found;
}

const correction *constraints_contradicting(const constraints *taught, const correction *proposed)
{
    if (proposed->kind == CORRECTION_MERGE)
        return keeping_apart(taught, proposed->type, proposed->other);
    if (proposed->kind == CORRECTION_EXAMPLE)
        return contradicting_example(taught, proposed);
    if (proposed->kind == CORRECTION_PUT)
        return constraints_barring(taught, proposed->type, proposed->words, proposed->length);
    return correction_bars(proposed) ? claimant(taught, proposed->type, proposed) : NULL;
}

const correction *constraints_repeating(const constraints *taught, const correction *proposed)
{
    if (!proposed->length)
        return NULL;
    for_corrections_of(c, taught, proposed->words,
                       proposed->length) if (c->kind == proposed->kind &&
                                             c->type == proposed->type &&
                                             same_slots(c, proposed)) return c;
    return NULL;
}
