#include "learn/emile/grow.h"

typedef struct {
    region *memory;
    clustering *found;
    grower *grower;
    uint32_t *covers; /* by place: the blocks that hold the pair */
    VEC(size_t) held; /* the places of the block at hand */
} covering;

/* SIZE_MAX if the pair was never seen. */
static size_t place_of(const matrix *pairs, uint32_t context, uint32_t expression)
{
    uint32_t position = line_find(&pairs->lines[CONTEXT].at[context], expression);
    return position == ID_NONE ? SIZE_MAX : pairs->first_place[context] + position;
}

static void list_held(covering *c, const block *b)
{
    c->held.count = 0;
    for_each (context, &b->members[CONTEXT])
        for_each (expression, &b->members[EXPRESSION]) {
            size_t index = place_of(c->found->pairs, *context, *expression);
            if (index != SIZE_MAX)
                vec_push(c->memory, &c->held, index);
        }
}

static void cover(covering *c, const block *b, int step)
{
    list_held(c, b);
    for_each (index, &c->held)
        c->covers[*index] += step;
}

static void regrow(covering *c, block *b)
{
    cover(c, b, -1);
    grow_block(c->grower, b);
    cover(c, b, 1);
}

/* The type of sentences has the context "(.)" and every short sentence. It goes first. */
static void renew_sentence_block(clustering *found)
{
    uint32_t whole = found->pairs->whole_context;
    if (whole == ID_NONE)
        return;
    block sentences = {.id = SENTENCE_BLOCK, .type = ID_NONE};
    const line *context = &found->pairs->lines[CONTEXT].at[whole];
    vec_push(found->memory, &sentences.members[CONTEXT], whole);
    vec_append(found->memory, &sentences.members[EXPRESSION], context->crossings, context->degree);
    if (!found->blocks.count || found->blocks.at[0].id != SENTENCE_BLOCK) {
        vec_push(found->memory, &found->blocks, sentences);
        memmove(found->blocks.at + 1, found->blocks.at, (found->blocks.count - 1) * sizeof(block));
    }
    found->blocks.at[0] = sentences;
}

/* The seed is the pair and the context's best-connected other expression. */
static void add_block(covering *c, uint32_t context, uint32_t expression)
{
    region *memory = c->found->memory;
    const line *own = &c->found->pairs->lines[CONTEXT].at[context];
    block seed = {.id = ID_NONE, .type = ID_NONE};
    vec_push(memory, &seed.members[CONTEXT], context);
    vec_push(memory, &seed.members[EXPRESSION], expression);
    if (own->degree > 1)
        vec_push(memory, &seed.members[EXPRESSION],
                 own->crossings[own->crossings[0] == expression]);
    grow_block(c->grower, &seed);
    cover(c, &seed, 1);
    vec_push(memory, &c->found->blocks, seed);
}

static void cover_every_pair(covering *c)
{
    const matrix *pairs = c->found->pairs;
    for (uint32_t id = 0; id < pairs->lines[EXPRESSION].count; id++) {
        const line *expression = &pairs->lines[EXPRESSION].at[id];
        region_progress(c->memory, "clustering", id, pairs->lines[EXPRESSION].count);
        for (uint32_t i = 0; i < expression->degree; i++)
            if (!c->covers[place_of(pairs, expression->crossings[i], id)])
                add_block(c, expression->crossings[i], id);
    }
}

typedef struct {
    size_t breadth; /* the shorter side */
    size_t area;
    size_t index;
} shape;

static int narrowest_first(const void *left, const void *right)
{
    const shape *a = left, *b = right;
    if (a->breadth != b->breadth)
        return ORDER(a->breadth, b->breadth);
    return a->area != b->area ? ORDER(a->area, b->area) : ORDER(b->index, a->index);
}

static bool is_superfluous(covering *c, const block *b)
{
    list_held(c, b);
    for_each (index, &c->held)
        if (c->covers[*index] < 2)
            return false;
    return b->id != SENTENCE_BLOCK;
}

/* Only blocks at least as broad can make one superfluous. Otherwise a true type would give way to
 * its own contexts, each of which is a block by itself as soon as it has one stray expression. */
static bool *find_superfluous(covering *c)
{
    const block *blocks = c->found->blocks.at;
    VEC(shape) shapes = {0};
    for_each (b, &c->found->blocks) {
        size_t contexts = b->members[CONTEXT].count, expressions = b->members[EXPRESSION].count;
        vec_push(c->memory, &shapes,
                 (shape){MIN(contexts, expressions), contexts * expressions, shapes.count});
    }
    vec_sort(&shapes, narrowest_first);
    bool *superfluous = NEW(c->memory, bool, shapes.count);
    const shape *narrower = shapes.at;
    for_each (next, &shapes) {
        region_poll(c->memory);
        for (; narrower->breadth < next->breadth; narrower++)
            if (!superfluous[narrower->index])
                cover(c, &blocks[narrower->index], -1);
        superfluous[next->index] = is_superfluous(c, &blocks[next->index]);
        if (superfluous[next->index])
            cover(c, &blocks[next->index], -1);
    }
    return superfluous;
}

static void remove_superfluous(covering *c)
{
    clustering *found = c->found;
    const bool *superfluous = find_superfluous(c);
    size_t kept = 0;
    for_each (b, &found->blocks)
        if (!superfluous[b - found->blocks.at]) {
            b->id = b->id == ID_NONE ? found->next_id++ : b->id;
            found->blocks.at[kept++] = *b;
        }
    found->blocks.count = kept;
}

static void regrow_stored(covering *c, bool of_one_context)
{
    for_each (b, &c->found->blocks)
        if (b->id != SENTENCE_BLOCK && b->id != ID_NONE &&
            (b->members[CONTEXT].count == 1) == of_one_context)
            regrow(c, b);
}

void cluster_in_two_dimensions(clustering *found)
{
    region *scratch = region_child(found->memory);
    covering c = {.memory = scratch,
                  .found = found,
                  .grower = grower_new(scratch, found),
                  .covers = NEW(scratch, uint32_t, found->pairs->places.count)};
    renew_sentence_block(found);
    for_each (b, &found->blocks)
        cover(&c, b, 1);
    regrow_stored(&c, false);
    cover_every_pair(&c);
    /* These would swallow any new pair of their context, and no broader block could start. */
    regrow_stored(&c, true);
    remove_superfluous(&c);
    region_close(scratch);
}
