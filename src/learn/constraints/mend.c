#include "learn/constraints/mend.h"

static void note_roles(symbol_role *roles, const correction *c)
{
    for_each (slot, &c->slots)
        roles[slot->type].is_slot = true;
    if (c->type != ID_NONE && c->type != START_SYMBOL)
        roles[c->type].is_corrected = true;
    symbol_id holder = correction_holder(c);
    if (holder != ID_NONE) {
        roles[holder].is_chosen = roles[holder].is_corrected = true;
        roles[holder].is_pending |= c->pending && c->number;
    }
    if (c->kind == CORRECTION_MERGE) {
        roles[c->other].heir = c->type;
        roles[c->type].is_merged = true;
    }
    if (c->kind == CORRECTION_PUT)
        roles[c->words[0]].longest_put = MAX(roles[c->words[0]].longest_put, c->length);
}

mender mender_begin(region *memory, model *m, const constraints *taught)
{
    mender made = {.brackets = {memory, .model = m}, .taught = taught};
    vec_resize(memory, &made.roles, m->grammar->symbols.count);
    for_each (role, &made.roles)
        role->heir = ID_NONE;
    for_each (c, &taught->corrections)
        note_roles(made.roles.at, c);
    return made;
}

static void note_edit(mender *m, typed_span span, symbol_id from, const correction *cause)
{
    vec_push(m->brackets.memory, &m->edits, (mended_span){span, from, cause});
}

static void relabel(mender *m, size_t index, symbol_id type, const correction *cause)
{
    typed_span *span = &m->brackets.spans.at[index];
    note_edit(m, (typed_span){type, span->start, span->end}, span->type, cause);
    span->type = type;
    if (type == ID_NONE)
        bracketing_drop(&m->brackets, index);
}

static const correction *merge_of(const constraints *taught, symbol_id gone)
{
    const correction *c = taught->corrections.at;
    while (c->kind != CORRECTION_MERGE || c->other != gone)
        c++;
    return c;
}

/* Each step moves a span to a newer type, or takes it out, so this ends. */
static void mend_types(mender *m, const symbol_id *words)
{
    for (size_t i = 1; i < m->brackets.spans.count;) {
        typed_span span = m->brackets.spans.at[i];
        symbol_role role = role_of(m, span.type);
        const correction *bar = role.is_corrected
                                    ? constraints_barring(m->taught, span.type, words + span.start,
                                                          span.end - span.start)
                                    : NULL;
        if (role.heir != ID_NONE)
            relabel(m, i, role.heir, merge_of(m->taught, span.type));
        else if (bar)
            relabel(m, i, correction_holder(bar), bar);
        else
            i++;
    }
}

static bool is_marked(const correction *example, typed_span span)
{
    for_each (slot, &example->slots)
        if (slot->type == span.type && spans_coincide(*slot, span))
            return true;
    return false;
}

static void impose(mender *m, typed_span span, const correction *cause)
{
    symbol_id replaced = bracketing_impose(&m->brackets, span, true);
    if (replaced != span.type)
        note_edit(m, span, replaced, cause);
}

static void mend_slots(mender *m, const correction *example)
{
    for_each (slot, &example->slots)
        impose(m, *slot, example);
    for (size_t i = m->brackets.spans.count; i-- > 1;) {
        typed_span span = m->brackets.spans.at[i];
        if (role_of(m, span.type).is_slot && !is_marked(example, span))
            relabel(m, i, ID_NONE, example);
    }
}

static bool is_placed(const mender *m, symbol_id type, const symbol_id *words, uint32_t length)
{
    for_corrections_of(c, m->taught, words, length) if (correction_holder(c) == type) return true;
    return false;
}

/* A member is not cut out of a longer value, as "york" from "new york", nor taken from another type
 * that the user put it in. */
static bool is_free(const mender *m, typed_span wanted, const symbol_id *words,
                    const correction *example)
{
    const bracketing *b = &m->brackets;
    if (example && role_of(m, wanted.type).is_slot)
        return false;
    for (size_t i = 1; i < b->spans.count; i++) {
        typed_span span = b->spans.at[i];
        if (!spans_overlap(span, wanted))
            continue;
        if (example && role_of(m, span.type).is_slot)
            return false;
        bool is_leaf = bracketing_is_leaf(b, i);
        if (spans_coincide(span, wanted)) {
            if (is_placed(m, span.type, words + span.start, span.end - span.start))
                return false;
        } else if (is_leaf && !span_covers(wanted, span) &&
                   (is_taught(m, span.type) ||
                    (span_covers(span, wanted) && is_open(b->model->grammar, span.type)))) {
            return false;
        }
    }
    return true;
}

static void mend_members(mender *m, const sentence *s, const correction *example)
{
    for (uint32_t start = 0; start < s->length; start++) {
        uint32_t longest = MIN(role_of(m, s->words[start]).longest_put, s->length - start);
        for (uint32_t length = longest; length; length--)
            for_corrections_of(c, m->taught, s->words + start, length)
            {
                typed_span wanted = {c->type, start, start + length};
                if (c->kind == CORRECTION_PUT && is_free(m, wanted, s->words, example))
                    impose(m, wanted, c);
            }
    }
}

void mend_brackets(mender *m, const sentence *s)
{
    const correction *example = constraints_example(m->taught, s->words, s->length);
    m->edits.count = 0;
    mend_types(m, s->words);
    /* A span that was imposed may have taken away one that stood in the way of another. */
    for (size_t before = SIZE_MAX; before != m->edits.count;) {
        before = m->edits.count;
        if (example)
            mend_slots(m, example);
        mend_members(m, s, example);
    }
}

void mend_sentence(mender *m, sentence_id id)
{
    const sentence *s = &m->brackets.model->sentences.at[id];
    bracketing_read(&m->brackets, s->tree);
    mend_brackets(m, s);
}
