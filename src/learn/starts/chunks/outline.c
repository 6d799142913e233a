#include "learn/starts/chunks/outline.h"

/* A longer chunk is a list, whose rule nothing else would use. */
enum { LONGEST_CHUNK = 8 };

static const category PHRASE_HEADED_BY[NAMED_CATEGORIES] = {
    [CLAUSE] = CLAUSE,
    [NOUN] = NOUN_PHRASE,
    [LINKER] = ADPOSITIONAL_PHRASE,
    [ADPOSITION] = ADPOSITIONAL_PHRASE,
    [AUXILIARY] = VERB_PHRASE,
    [FINITE_VERB] = VERB_PHRASE,
    [VERB] = VERB_PHRASE,
    [INFINITIVE_MARKER] = VERB_PHRASE,
    [SUBORDINATOR] = SUBORDINATE_CLAUSE,
};

static const word_order *order_of(const outline *o)
{
    return WORD_ORDER[o->plan->syntax.order];
}

/* ---- Nodes ---- */

/* A node with no children yet, that begins where `first` does. */
static uint32_t new_node(outline *o, uint8_t shape, uint32_t first)
{
    outline_node node = o->nodes.at[first];
    node.shape = shape;
    node.first_child = node.last_child = node.next = ID_NONE;
    vec_push(o->memory, &o->nodes, node);
    return (uint32_t)o->nodes.count - 1;
}

static void add_child(outline *o, uint32_t parent, uint32_t child)
{
    outline_node *node = &o->nodes.at[parent];
    *(node->last_child == ID_NONE ? &node->first_child : &o->nodes.at[node->last_child].next) =
        child;
    node->last_child = child;
    node->ends_in_verb_phrase =
        node->shape == VERB_PHRASE || o->nodes.at[child].ends_in_verb_phrase;
    node->end = o->nodes.at[child].end;
}

/* A node with one child gives way to it. */
static uint32_t finished(const outline *o, uint32_t node)
{
    const outline_node *own = &o->nodes.at[node];
    return own->first_child == own->last_child ? own->first_child : node;
}

/* ---- Words ---- */

static void pair_brackets(outline *o)
{
    word_kind opener = o->plan->syntax.from_right ? KIND_CLOSER : KIND_OPENER;
    outline_node *words = o->nodes.at;
    id_list *unclosed = &o->units;
    for (uint32_t i = 0; i < o->nodes.count; i++) {
        if (words[i].kind != KIND_OPENER && words[i].kind != KIND_CLOSER)
            continue;
        if (words[i].kind == opener)
            vec_push(o->memory, unclosed, i);
        else if (unclosed->count)
            words[unclosed->at[--unclosed->count]].partner = i;
    }
    unclosed->count = 0;
}

static void read_words(outline *o, const sentence *s, const class_id *class_of)
{
    vec_resize(o->memory, &o->nodes, s->length);
    outline_node *words = o->nodes.at;
    for (uint32_t i = 0; i < s->length; i++) {
        class_id broad = o->plan->broad_of[class_of[word_read(o->plan, s, i)]];
        words[i] = (outline_node){i,
                                  i + 1,
                                  ID_NONE,
                                  ID_NONE,
                                  ID_NONE,
                                  .broad = broad,
                                  .part = o->plan->syntax.part_of[broad],
                                  .kind = class_kind(&o->plan->broad, broad)};
    }
    pair_brackets(o);
}

/* ---- Units ---- */

static bool is_joined_on(const outline *o, uint32_t word, uint32_t limit)
{
    const outline_node *words = o->nodes.at + word;
    return word + 2 < limit && words[0].kind == KIND_WORD && words[1].kind == KIND_JOINER &&
           words[2].kind == KIND_WORD;
}

/* A word, or words linked by joiners, which count as a noun. */
static uint32_t read_compound(outline *o, uint32_t start, uint32_t limit)
{
    if (!is_joined_on(o, start, limit))
        return start;
    uint32_t compound = new_node(o, CHUNK_SHAPE, start);
    o->nodes.at[compound].part = NOUN;
    add_child(o, compound, start);
    for (uint32_t at = start; is_joined_on(o, at, limit); at += 2) {
        add_child(o, compound, at + 1);
        add_child(o, compound, at + 2);
    }
    return compound;
}

static uint32_t read_chunk(outline *o, uint32_t start, uint32_t limit)
{
    if (o->nodes.at[start].part == POSSESSIVE) /* with no possessor, as in "it 's" */
        o->nodes.at[start].part = AUXILIARY;
    uint32_t last = read_compound(o, start, limit), chunk = new_node(o, CHUNK_SHAPE, last);
    add_child(o, chunk, last);
    for (uint32_t at; (at = o->nodes.at[last].end) < limit && at - start < LONGEST_CHUNK;) {
        category before = o->nodes.at[last].part;
        category part = is_joined_on(o, at, limit) ? NOUN : o->nodes.at[at].part;
        if (!category_in(part, order_of(o)->chunk_goes_on[before]))
            break;
        if (before == POSSESSIVE) {
            uint32_t possessor = finished(o, chunk);
            add_child(o, chunk = new_node(o, CHUNK_SHAPE, possessor), possessor);
        }
        add_child(o, chunk, last = read_compound(o, at, limit));
    }
    outline_node *unit = &o->nodes.at[chunk = finished(o, chunk)];
    if (category_in(unit->part, ONLY(DETERMINER) | ONLY(MODIFIER) | ONLY(POSSESSIVE)))
        unit->part = NOUN;
    return chunk;
}

static void attach_between(outline *o, uint32_t root, uint32_t start, uint32_t end);

static uint32_t read_unit(outline *o, uint32_t start, uint32_t limit)
{
    uint32_t closer = o->nodes.at[start].partner;
    if (!closer)
        return read_chunk(o, start, limit);
    uint32_t aside = new_node(o, ASIDE, start);
    o->nodes.at[aside].part = ASIDE;
    add_child(o, aside, start);
    attach_between(o, aside, start + 1, closer);
    add_child(o, aside, closer);
    return aside;
}

/* ---- Phrases ----
 * A shift-reduce pass: each head goes to the innermost open phrase that takes it, and closes those
 * inside that. Marks, conjunctions and adverbs wait, and go with the next head. */

typedef struct {
    outline *o;
    size_t root;               /* its place among the open phrases */
    size_t waiting, next, end; /* places among the units */
    bool in_subject;
} attacher;

static category part_at(const attacher *a, size_t unit)
{
    return unit < a->end ? a->o->nodes.at[a->o->units.at[unit]].part : NO_CATEGORY;
}

static category innermost(const attacher *a)
{
    return a->o->nodes.at[vec_last(&a->o->open).node].shape;
}

static void close_phrase(outline *o)
{
    uint32_t node = finished(o, o->open.at[--o->open.count].node);
    add_child(o, vec_last(&o->open).node, node);
}

static gap gap_before_next(const attacher *a)
{
    gap widest = AFTER_HEAD;
    for (size_t unit = a->waiting; unit < a->next; unit++)
        if (part_at(a, unit) == CONJUNCTION)
            widest = AFTER_CONJUNCTION;
        else if (part_at(a, unit) == PUNCTUATION)
            widest = MAX(widest, AFTER_MARK);
    return widest;
}

static bool is_finite(category part)
{
    return part == AUXILIARY || part == FINITE_VERB;
}

static bool takes(const attacher *a, category head, gap before)
{
    const open_phrase *phrase = &vec_last(&a->o->open);
    if (a->in_subject && (phrase->needs_verb || is_finite(head)))
        return phrase->needs_verb;
    if (before == AFTER_HEAD && phrase->has_dependent)
        before = AFTER_DEPENDENT;
    return category_in(head, order_of(a->o)->valencies[innermost(a)].takes[before]);
}

static void add_waiting(attacher *a)
{
    for (; a->waiting < a->next; a->waiting++)
        add_child(a->o, vec_last(&a->o->open).node, a->o->units.at[a->waiting]);
}

static void attach(attacher *a, category head)
{
    outline *o = a->o;
    gap before = gap_before_next(a);
    while (o->open.count > a->root + 1 && !takes(a, head, before))
        close_phrase(o);
    add_waiting(a);
    open_phrase *host = &vec_last(&o->open);
    if (a->in_subject && is_finite(head))
        host->needs_verb = a->in_subject = false;
    uint32_t unit = o->units.at[a->next];
    bool bare =
        !PHRASE_HEADED_BY[head] || category_in(head, order_of(o)->valencies[innermost(a)].bare);
    if (!bare || !PHRASE_HEADED_BY[head])
        host->has_dependent = true;
    if (!bare)
        vec_push(o->memory, &o->open,
                 (open_phrase){new_node(o, PHRASE_HEADED_BY[head], unit), false, head == CLAUSE});
    if (head == CLAUSE) {
        a->in_subject = true;
        return;
    }
    add_child(o, vec_last(&o->open).node, unit);
    a->waiting = a->next + 1;
}

/* Whether the next unit begins the subject of a finite verb. */
static bool begins_subject(const attacher *a)
{
    const word_order *order = order_of(a->o);
    category head = part_at(a, a->next);
    bool adjoins = gap_before_next(a) == AFTER_HEAD;
    if (a->in_subject || !order->in_subject || (head != NOUN && head != PRONOUN) ||
        (adjoins && innermost(a) == ADPOSITIONAL_PHRASE))
        return false;
    category_set inside = ONLY(ADVERB);
    if (head == NOUN && a->o->open.count == a->root + 1)
        inside = order->in_first_subject;
    else if (head == NOUN && (!adjoins || innermost(a) == SUBORDINATE_CLAUSE))
        inside = order->in_subject;
    size_t unit = a->next + 1;
    while (category_in(part_at(a, unit), inside))
        unit++;
    return is_finite(part_at(a, unit));
}

/* The part that the next unit plays here; NO_CATEGORY if it is to wait. */
static category next_head(const attacher *a)
{
    category part = part_at(a, a->next), after = part_at(a, a->next + 1);
    if (part == INFINITIVE_MARKER && (after == NOUN || after == PRONOUN))
        return ADPOSITION;
    if (part == ADVERB && (after == PUNCTUATION || after == NO_CATEGORY))
        return ADVERB;
    return category_in(part, ONLY(PUNCTUATION) | ONLY(CONJUNCTION) | ONLY(ADVERB)) ? NO_CATEGORY
                                                                                   : part;
}

static void attach_between(outline *o, uint32_t root, uint32_t start, uint32_t end)
{
    size_t first = o->units.count;
    while (start < end) {
        uint32_t unit = read_unit(o, start, end);
        vec_push(o->memory, &o->units, unit);
        start = o->nodes.at[unit].end;
    }
    attacher a = {o, o->open.count, first, first, o->units.count, false};
    vec_push(o->memory, &o->open, (open_phrase){.node = root});
    for (; a.next < a.end; a.next++) {
        if (begins_subject(&a))
            attach(&a, CLAUSE);
        if (next_head(&a))
            attach(&a, next_head(&a));
    }
    while (o->open.count > a.root + 1)
        close_phrase(o);
    add_waiting(&a);
    o->open.count = a.root;
    o->units.count = first;
}

const outline_node *outline_sentence(outline *o, const sentence *s, const class_id *class_of)
{
    read_words(o, s, class_of);
    uint32_t root = new_node(o, NO_CATEGORY, 0);
    attach_between(o, root, 0, s->length);
    return &o->nodes.at[root];
}
