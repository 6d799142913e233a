/* Every sentence starts as a rule of S, and the blocks are substituted one by one. Those with short
 * expressions go first. The variants of a longer block then read alike, and add nothing. */
#include "learn/emile/rules.h"

#include "learn/emile/substitute.h"

/* With few words, as in a list of spellings, every block is found in most rules. These bound the
 * rules searched in all; the blocks that come last, with the least evidence, then go unused. */
enum { SEARCHES_PER_TOKEN = 256, SEARCHES_GRANTED = 1 << 22 };

typedef struct {
    region *memory;
    model *draft;
    clustering *found;
    forms *sentences;
    bool *primary; /* by expression, for the block at hand */
    int64_t budget;
} finder;

typedef struct {
    region *memory;
    interner *bodies;
    substitution wanted;
} reading;

/* NULL if the grammar no longer has the place as a run of symbols. */
static spelling *spelling_at(const finder *f, reading *r, place where)
{
    phrase body = forms_read(f->sentences, where);
    if (!body.length)
        return NULL;
    uint32_t index = interner_add(r->bodies, body.symbols, body.length * sizeof(symbol_id));
    if (index == r->wanted.spellings.count)
        vec_push(r->memory, &r->wanted.spellings, (spelling){.body = body});
    return &r->wanted.spellings.at[index];
}

/* Its primary expressions and, if it is characteristic, the secondary ones. */
static void read_context(const finder *f, reading *r, uint32_t id, bool with_secondary)
{
    const matrix *pairs = f->found->pairs;
    const line *context = &pairs->lines[CONTEXT].at[id];
    const place *places = pairs->places.at + pairs->first_place[id];
    for (size_t i = 0; i < pairs->first_place[id + 1] - pairs->first_place[id]; i++) {
        bool primary = i < context->degree && f->primary[context->crossings[i]];
        spelling *read = primary || with_secondary ? spelling_at(f, r, places[i]) : NULL;
        if (!read || !primary)
            continue;
        read->weight++;
        read->shared |= !is_characteristic(f->found, EXPRESSION, context->crossings[i]);
        r->wanted.weight++;
    }
}

static substitution read_block(finder *f, region *memory, const block *b)
{
    bool of_sentences = b->id == SENTENCE_BLOCK;
    reading r = {memory,
                 interner_new(memory),
                 {.support = f->found->settings.support[CONTEXT],
                  .type = of_sentences ? START_SYMBOL : ID_NONE,
                  .budget = of_sentences ? NULL : &f->budget}};
    for_each (id, &b->members[EXPRESSION])
        f->primary[*id] = true;
    for_each (id, &b->members[CONTEXT])
        read_context(f, &r, *id, of_sentences || is_characteristic(f->found, CONTEXT, *id));
    for_each (id, &b->members[EXPRESSION])
        f->primary[*id] = false;
    return r.wanted;
}

/* The type that most of the block already is, if there is one. */
static symbol_id prevailing_type(const grammar *g, const substitution *read)
{
    for_each (s, &read->spellings)
        if (s->body.length == 1 && !is_word(g, s->body.symbols[0]) && 2 * s->weight > read->weight)
            return s->body.symbols[0];
    return ID_NONE;
}

static void use_block(finder *f, block *b)
{
    region *scratch = region_child(f->memory);
    grammar *g = f->draft->grammar;
    substitution wanted = read_block(f, scratch, b);
    bool is_a_choice = wanted.spellings.count > 1 || wanted.type == START_SYMBOL;
    /* The second time, the type's own rules are there to be rewritten: that gives recursion. */
    if (wanted.weight && is_a_choice && substitute(scratch, g, f->sentences, &wanted))
        substitute(scratch, g, f->sentences, &wanted);
    b->type = wanted.type != ID_NONE ? wanted.type : prevailing_type(g, &wanted);
    region_close(scratch);
}

typedef struct {
    block *block;
    size_t length; /* of its expressions, on average and rounded down */
    size_t area;
} turn;

static int shortest_then_largest(const void *left, const void *right)
{
    const turn *a = left, *b = right;
    if (a->length != b->length)
        return ORDER(a->length, b->length);
    return a->area != b->area ? ORDER(b->area, a->area) : ORDER(a->block->id, b->block->id);
}

static turn turn_of(const matrix *pairs, block *b)
{
    const id_list *expressions = &b->members[EXPRESSION];
    size_t words = 0;
    for_each (id, expressions) {
        place witness = pairs->lines[EXPRESSION].at[*id].witness;
        words += witness.end - witness.start;
    }
    return (turn){b, words / MAX(expressions->count, 1),
                  expressions->count * b->members[CONTEXT].count};
}

void find_rules(model *draft, clustering *found)
{
    region *scratch = region_child(found->memory);
    finder f = {scratch,
                draft,
                found,
                forms_new(scratch, draft),
                NEW(scratch, bool, found->pairs->lines[EXPRESSION].count),
                SEARCHES_GRANTED};
    f.budget += SEARCHES_PER_TOKEN * draft->grammar->totals.mentions;
    VEC(turn) turns = {0};
    block *sentences = NULL;
    for_each (b, &found->blocks) {
        if (b->id == SENTENCE_BLOCK)
            sentences = b;
        else
            vec_push(scratch, &turns, turn_of(found->pairs, b));
    }
    vec_sort(&turns, shortest_then_largest);
    for (size_t i = 0; i <= turns.count; i++) {
        region_progress(scratch, "finding rules", i, turns.count);
        /* Sentences inside sentences are looked for before longer blocks can cut across them. */
        if (sentences &&
            (i == turns.count || turns.at[i].length > (i ? turns.at[i - 1].length : 1)))
            use_block(&f, sentences);
        if (i < turns.count)
            use_block(&f, turns.at[i].block);
    }
    region_close(scratch);
}
