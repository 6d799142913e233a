/* The beam search of section 2.5. Only the successors that enter the beam are built. */
#include <math.h>

#include "base/random.h"
#include "grammar/edit.h"
#include "learn/egrids/egrids.h"
#include "learn/egrids/operators.h"

enum {
    DEFAULT_BEAM = 3,
    ALL_OPERATORS = (1 << OPERATOR_COUNT) - 1,
    /* A survey reads the whole grammar, and a search makes about a move for each type. Past this
     * product of the two, one survey serves a stride of moves. */
    SINGLE_MOVE_LIMIT = 1 << 22,
    /* A stride is this share of the types: small, so that its moves seldom compete. */
    TYPES_PER_STRIDE_MOVE = 8,
    /* A stride looks this far down the list for each move that it may make. */
    CANDIDATES_PER_STRIDE_MOVE = 8,
    /* A model is copied to shed its retired rules when they outnumber the live ones so. */
    RETIRED_PER_LIVE_RULE = 8
};

/* Lengths that differ by less are equal but for rounding. */
static const double SAME_BITS = 1e-6;

typedef struct {
    model *model; /* with a region to itself */
    census size;
    /* By symbol. A name tells how a type was made, whatever the order of the merges, so the sum
     * over names tells a grammar that two paths lead to. */
    VEC(uint64_t) names;
    uint64_t fingerprint;
    unsigned surveyed; /* a bit for each operator whose successors were offered to the beam */
    unsigned claims;   /* of successors yet to be built, and of the next beam */
} hypothesis;

/* A grammar in the beam or, if it has `moves`, the successor that one of them would make. */
typedef struct {
    hypothesis *parent;
    const move_list *moves;
    size_t chosen;
    double bits;
    uint64_t fingerprint;
    size_t arrival;
} contender;

typedef struct {
    region *memory;
    size_t width;
    double min_gain;
    VEC(hypothesis *) members;
    VEC(contender) contenders;
    uint64_t moves_made;
} beam;

static uint64_t name_of_result(const hypothesis *h, move made)
{
    uint64_t x = h->names.at[made.x], y = h->names.at[made.y];
    return made.kind == MERGE_NT ? x + y : mix_bits(mix_bits(x + made.kind) + y);
}

static uint64_t fingerprint_after(const hypothesis *h, move made)
{
    uint64_t gone = mix_bits(h->names.at[made.x]) + mix_bits(h->names.at[made.y]);
    return h->fingerprint + mix_bits(name_of_result(h, made)) - (made.kind == MERGE_NT ? gone : 0);
}

static void make_move(beam *b, hypothesis *h, move made)
{
    h->fingerprint = fingerprint_after(h, made);
    if (made.kind == CREATE_NT)
        vec_push(h->model->memory, &h->names, name_of_result(h, made));
    else if (made.kind == MERGE_NT)
        h->names.at[made.x] = name_of_result(h, made);
    operator_apply(h->model, made);
    region_progress(b->memory, "searching", ++b->moves_made, 0);
}

static hypothesis *first_hypothesis(model *m)
{
    hypothesis *h = NEW(m->memory, hypothesis, 1);
    *h = (hypothesis){.model = m, .size = census_of(m->grammar)};
    vec_resize(m->memory, &h->names, m->grammar->symbols.count);
    for (symbol_id id = 0; id < h->names.count; id++)
        h->names.at[id] = mix_bits(id + 1);
    return h;
}

static hypothesis *copy_of(beam *b, const hypothesis *original)
{
    region *own = region_child(b->memory);
    hypothesis *h = NEW(own, hypothesis, 1);
    model_refresh(original->model);
    *h = (hypothesis){.model = model_copy(own, original->model),
                      .size = original->size,
                      .fingerprint = original->fingerprint};
    vec_append(own, &h->names, original->names.at, original->names.count);
    return h;
}

/* The parent itself if nothing else needs it, as is always so in a beam of one. */
static hypothesis *claim(beam *b, hypothesis *parent)
{
    const grammar *g = parent->model->grammar;
    bool cluttered = g->rules.count / RETIRED_PER_LIVE_RULE > (size_t)g->totals.rules;
    if (--parent->claims == 0 && !cluttered)
        return parent;
    hypothesis *copy = copy_of(b, parent);
    if (!parent->claims)
        region_close(parent->model->memory);
    return copy;
}

static size_t stride_of(const hypothesis *h)
{
    bool large = h->size.types * h->model->grammar->totals.mentions > SINGLE_MOVE_LIMIT;
    return large ? (size_t)h->size.types / TYPES_PER_STRIDE_MOVE : 1;
}

/* Makes further moves from a list that is now a little stale. Each must keep most of its gain, and
 * no type is merged twice, since its best partner is then another. */
static void finish_stride(beam *b, hypothesis *h, const contender *first, size_t stride)
{
    region *scratch = region_child(b->memory);
    grammar *g = h->model->grammar;
    forecaster *f = forecaster_new(scratch, g, h->size);
    bool *merged = NEW(scratch, bool, g->symbols.count);
    move made = first->moves->at[first->chosen];
    merged[made.x] = made.kind == MERGE_NT;
    size_t end = MIN(first->moves->count, stride * CANDIDATES_PER_STRIDE_MOVE);
    for (size_t i = 0; i < end && stride > 1; i++) {
        made = first->moves->at[i];
        census after;
        if (made.change >= 0 || merged[made.x] || merged[made.y] ||
            !operator_forecast(f, made, &after))
            continue;
        double gain = census_bits(f->before) - census_bits(after);
        if (gain < MAX(-made.change / 2, MAX(b->min_gain, SAME_BITS)))
            continue;
        make_move(b, h, made);
        f->before = after;
        merged[made.x] = made.kind == MERGE_NT;
        stride--;
    }
    h->size = census_of(g);
    region_close(scratch);
}

static hypothesis *build_successor(beam *b, const contender *entrant)
{
    hypothesis *h = claim(b, entrant->parent);
    size_t stride = stride_of(h);
    make_move(b, h, entrant->moves->at[entrant->chosen]);
    h->size = census_of(h->model->grammar);
    h->surveyed = 0;
    if (stride > 1)
        finish_stride(b, h, entrant, stride);
    return h;
}

/* Offers the best successors that beat `worst`. As many again stand by for duplicates. */
static void offer_successors(beam *b, region *step, hypothesis *h, operator_kind kind, double worst)
{
    size_t wanted = 2 * b->width - 1;
    move_list *moves = NEW(step, move_list, 1);
    region *scratch = region_child(step);
    operator_survey(forecaster_new(scratch, h->model->grammar, h->size), kind, wanted, step, moves);
    region_close(scratch);
    for (size_t i = 0; i < MIN(wanted, moves->count); i++) {
        move offered = moves->at[i];
        double bits = census_bits(h->size) + offered.change;
        if (bits < worst - SAME_BITS && (b->min_gain <= 0 || -offered.change >= b->min_gain))
            vec_push(
                b->memory, &b->contenders,
                (contender){h, moves, i, bits, fingerprint_after(h, offered), b->contenders.count});
    }
}

static void gather_contenders(beam *b, region *step, unsigned operators)
{
    double worst = 0;
    b->contenders.count = 0;
    for_each (member, &b->members) {
        double bits = census_bits((*member)->size);
        worst = MAX(worst, bits);
        vec_push(b->memory, &b->contenders,
                 (contender){*member, NULL, 0, bits, (*member)->fingerprint, b->contenders.count});
    }
    /* The worst length only falls, so a successor that was turned away once stays out. */
    for_each (member, &b->members) {
        for (operator_kind kind = 0; kind < OPERATOR_COUNT; kind++)
            if (operators & ~(*member)->surveyed & 1U << kind)
                offer_successors(b, step, *member, kind, worst);
        (*member)->surveyed |= operators;
    }
}

static int shortest_first(const void *left, const void *right)
{
    const contender *a = left, *b = right;
    long long first = llround(a->bits / SAME_BITS), second = llround(b->bits / SAME_BITS);
    return first != second ? ORDER(first, second) : ORDER(a->arrival, b->arrival);
}

/* Keeps the best contenders that are distinct grammars. True if any is a successor. */
static bool choose_entrants(beam *b)
{
    vec_sort(&b->contenders, shortest_first);
    size_t kept = 0;
    for (size_t i = 0; i < b->contenders.count; i++) {
        contender next = b->contenders.at[i];
        contender *twin = NULL;
        for (size_t k = kept; k-- > 0 && next.bits - b->contenders.at[k].bits < SAME_BITS;)
            if (b->contenders.at[k].fingerprint == next.fingerprint)
                twin = &b->contenders.at[k];
        if (twin && !next.moves)
            *twin = next; /* a member is not displaced by its own double */
        else if (!twin && kept < b->width)
            b->contenders.at[kept++] = next;
    }
    b->contenders.count = kept;
    bool entered = false;
    for_each (entrant, &b->contenders)
        entered |= entrant->moves != NULL;
    return entered;
}

static void replace_members(beam *b)
{
    for_each (member, &b->members)
        (*member)->claims = 0;
    for_each (entrant, &b->contenders)
        entrant->parent->claims++;
    for_each (member, &b->members)
        if (!(*member)->claims)
            region_close((*member)->model->memory);
    b->members.count = 0;
    for_each (entrant, &b->contenders)
        vec_push(b->memory, &b->members,
                 entrant->moves ? build_successor(b, entrant) : entrant->parent);
}

/* One step with these operators. True if a successor entered the beam. */
static bool advance(beam *b, unsigned operators)
{
    region *step = region_child(b->memory);
    gather_contenders(b, step, operators);
    bool entered = choose_entrants(b);
    if (entered)
        replace_members(b);
    region_close(step);
    return entered;
}

static void run_modes(beam *b)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (operator_kind mode = 0; mode < OPERATOR_COUNT; mode++)
            while (advance(b, 1U << mode))
                changed = true;
    }
}

model *egrids_search(region *memory, model *initial, const gs_learn_options *options)
{
    beam b = {.memory = memory,
              .width = options->egrids.beam ? options->egrids.beam : DEFAULT_BEAM,
              .min_gain = options->egrids.min_gain};
    vec_push(memory, &b.members, first_hypothesis(initial));
    if (options->egrids.interleave)
        while (advance(&b, ALL_OPERATORS))
            continue;
    else
        run_modes(&b);
    model *best = b.contenders.at[0].parent->model; /* the last step sorted the members */
    model_refresh(best);
    return best;
}
