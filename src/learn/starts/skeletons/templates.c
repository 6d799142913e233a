/* Turns skeletons into rules. What all of a field's members share goes back into the template. */
#include "learn/starts/skeletons/cost.h"

/* A symbol of the template, and the tokens that it covers: from `front` after its cell's start, one
 * token; or, for a run, up to the cell's end. */
typedef struct {
    symbol_id symbol;
    uint32_t cell, front;
    symbol_id item, rest; /* for a run, its helpers: run -> word | item rest. Else ID_NONE */
} part;

typedef struct {
    region *memory;
    const skeleton_set *set;
    const word_evidence *evidence;
    grammar *grammar;
    const skeleton *shape;
    VEC(part) parts;
    table *shared_fields; /* by what leads them, and their openness */
} builder;

typedef struct {
    const symbol_id *words;
    uint32_t length;
} filler;

static filler filler_of(const builder *b, sentence_id id, uint32_t cell)
{
    const uint32_t *cuts = b->set->cuts[id];
    return (filler){b->set->corpus->sentences.at[id].words + cuts[cell],
                    cuts[cell + 1] - cuts[cell]};
}

/* The word that every member has there, or FIELD. */
static symbol_id shared_word(const builder *b, uint32_t cell, uint32_t offset)
{
    symbol_id first = filler_of(b, b->shape->sentences.at[0], cell).words[offset];
    for_each (id, &b->shape->sentences)
        if (filler_of(b, *id, cell).words[offset] != first)
            return FIELD;
    return b->set->shapes[first] == SHAPE_VALUE ? FIELD : first;
}

static bool follows_key(const builder *b, uint32_t cell)
{
    return cell && cell_is_mark(b->set, b->shape, cell - 1, "=");
}

/* A word that has not varied yet is a field if others show that it will, or if it is a long dotted
 * name that labels nothing. */
static bool will_vary(const builder *b, uint32_t cell, symbol_id word)
{
    const char *text = b->grammar->symbols.at[word].text;
    symbol_id lead = lead_of(b->set, b->shape, cell);
    bool is_label = cell_is_mark(b->set, b->shape, cell + 1, ":");
    if (strchr(text, '.') != strrchr(text, '.') && !is_label)
        return true;
    return follows_key(b, cell) &&
           (b->evidence[word].memberships || leads_fields(b->evidence, lead));
}

static symbol_id new_field(builder *b, openness open, bool helper)
{
    symbol_id type = grammar_new_type(b->grammar);
    grammar_set_traits(b->grammar, type, (type_traits){.open = open, .helper = helper});
    return type;
}

/* The values of one key are one type. So are those after any one word or field where they are not
 * blanked, since each type would have to learn them all again. */
static symbol_id field_type(builder *b, openness open, bool keyed)
{
    if (b->set->blanked && !keyed)
        return new_field(b, open, false);
    symbol_id lead = START_SYMBOL;
    for_each (p, &b->parts)
        if (!is_word(b->grammar, p->symbol) || is_constant_word(b->set, p->symbol))
            lead = p->symbol;
    int64_t *type = table_at(b->shared_fields, pair_key(lead, open));
    if (!*type)
        *type = new_field(b, open, false);
    return (symbol_id)*type;
}

static void add_token(builder *b, symbol_id id, uint32_t cell, uint32_t front)
{
    vec_push(b->memory, &b->parts, (part){id, cell, front, ID_NONE, ID_NONE});
}

static void add_columns(builder *b, uint32_t cell, uint32_t length)
{
    openness open =
        b->shape->contents.at[cell] || follows_key(b, cell) ? OPEN_TO_ANY : OPEN_TO_VALUES;
    for (uint32_t offset = 0; offset < length; offset++) {
        symbol_id word = shared_word(b, cell, offset);
        bool varies = word == FIELD || (length == 1 && will_vary(b, cell, word));
        add_token(b,
                  varies ? field_type(b, open,
                                      length == 1 && follows_key(b, cell) &&
                                          lead_of(b->set, b->shape, cell) != FIELD)
                         : word,
                  cell, offset);
    }
}

/* A run that took any word would take in the endings that tell templates apart. */
static void add_run(builder *b, uint32_t cell, uint32_t shortest)
{
    uint32_t front = 0;
    for (symbol_id word; front + 1 < shortest && (word = shared_word(b, cell, front)) != FIELD &&
                         !is_mark_among(b->set, word, "([{");)
        add_token(b, word, cell, front++);
    part run = {.cell = cell, .front = front};
    run.symbol = new_field(b, b->shape->contents.at[cell] ? OPEN_TO_ANY : OPEN_TO_VALUES, false);
    openness open = b->shape->contents.at[cell] == HOLDS_PHRASES ? OPEN_TO_ANY : OPEN_TO_VALUES;
    run.item = new_field(b, open, true);
    run.rest = new_field(b, open, true);
    vec_push(b->memory, &b->parts, run);
}

static void plan_parts(builder *b)
{
    b->parts.count = 0;
    for (uint32_t cell = 0; cell < b->shape->cells.count; cell++) {
        if (b->shape->cells.at[cell] != FIELD) {
            bool expected = is_expected_value(b->set, b->evidence, b->shape, cell);
            add_token(b, expected ? new_field(b, OPEN_TO_VALUES, false) : b->shape->cells.at[cell],
                      cell, 0);
            continue;
        }
        uint32_t shortest = UINT32_MAX, longest = 0;
        for_each (id, &b->shape->sentences) {
            shortest = MIN(shortest, filler_of(b, *id, cell).length);
            longest = MAX(longest, filler_of(b, *id, cell).length);
        }
        if (shortest == longest)
            add_columns(b, cell, longest);
        else
            add_run(b, cell, shortest);
    }
}

static void derive_part(builder *b, const part *p, filler f, id_list *tree)
{
    symbol_id head = p->symbol;
    const symbol_id *word = f.words + p->front, more[] = {p->item, p->rest};
    for (; p->item != ID_NONE && word + 1 < f.words + f.length; word++, head = p->rest) {
        vec_push(b->memory, tree, grammar_rule(b->grammar, head, more, 2));
        vec_push(b->memory, tree, grammar_rule(b->grammar, p->item, word, 1));
    }
    vec_push(b->memory, tree, grammar_rule(b->grammar, head, word, 1));
}

symbol_id skeletons_derive(const skeleton_set *set, model *draft)
{
    region *memory = region_child(set->memory);
    builder b = {memory, set, evidence_of(memory, set), .grammar = draft->grammar,
                 .shared_fields = table_new(memory)};
    symbol_id kind = grammar_new_type(b.grammar);
    grammar_set_traits(b.grammar, kind, (type_traits){.kind = true});
    id_list body = {0}, tree = {0};
    for_each (s, &set->all) {
        region_poll(memory);
        b.shape = s;
        plan_parts(&b);
        body.count = tree.count = 0;
        for_each (p, &b.parts)
            vec_push(memory, &body, p->symbol);
        vec_push(memory, &tree, grammar_rule(b.grammar, START_SYMBOL, &kind, 1));
        vec_push(memory, &tree, grammar_rule(b.grammar, kind, body.at, (uint32_t)body.count));
        for_each (id, &s->sentences) {
            tree.count = 2;
            for_each (p, &b.parts)
                if (!is_word(b.grammar, p->symbol))
                    derive_part(&b, p, filler_of(&b, *id, p->cell), &tree);
            model_derive(draft, *id, derivation_of(&tree));
        }
    }
    region_close(memory);
    return kind;
}
