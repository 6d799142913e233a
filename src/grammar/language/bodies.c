/* A closed type's spelling as an automaton, with a state for each symbol of its bodies. */
#include <math.h>

#include "base/random.h"
#include "base/table.h"
#include "grammar/language/helpers.h"

/* One slip of the pen joins two common symbols, so a step counts only if it is seen this much as
 * often as chance would have it. */
static const double LEAST_OF_CHANCE = 0.19;
/* An unseen step is inferred if symbols like its first take it well above chance, and so it
 * was expected this often: enough to matter, and not so often that its absence is telling. */
static const double INFERRED_OF_CHANCE = 3;
static const double FEWEST_EXPECTED = 0.05;
static const double MOST_EXPECTED = 3;
/* New bodies are the least reliable part of the language, so they get little of the odds. */
static const double NEW_BODY_SHARE = 0.01;
/* Three symbols in a row are half trusted once this many other bodies have them. */
static const double HALF_SUPPORT = 10;
/* What a body is worth as its own witness, and the least support, lest it never be drawn. */
static const double OWN_SUPPORT = 0.1, LEAST_SUPPORT = 1e-3;

enum { EDGE = 0 };          /* the state before and after a body */
enum { LONGEST_BODY = 32 }; /* longer ones are weighed as one length */

typedef struct {
    uint32_t state;
    double uses;
} step;

typedef VEC(step) step_list;

typedef struct {
    symbol_id symbol;
    symbol_id helper; /* derives what follows the symbol; ID_NONE until it is needed */
    double uses;
    step_list out, in, inferred;
    double ends, goes_on; /* its steps to the edge, and the others */
} state;

typedef struct {
    grammar *g;
    region *memory;
    symbol_id type;
    id_list rules;
    VEC(state) states;
    table *state_of; /* by symbol */
    table *triples;  /* a hash of three symbols in a row -> uses */
    double all_uses;
} automaton;

static double weight_of(const rule *r)
{
    return (double)r->frequency + r->prior;
}

static symbol_id symbol_at(const rule *r, int64_t place)
{
    return place >= 0 && place < r->length ? r->body[place] : ID_NONE;
}

static uint64_t triple_ending_at(const rule *r, int64_t place)
{
    return mix_bits(pair_key(symbol_at(r, place - 2), symbol_at(r, place - 1))) +
           symbol_at(r, place);
}

static uint32_t state_for(automaton *a, symbol_id id)
{
    if (id == ID_NONE)
        return EDGE;
    int64_t *number = table_at(a->state_of, id);
    if (!*number) {
        *number = (int64_t)a->states.count;
        vec_push(a->memory, &a->states, (state){.symbol = id, .helper = ID_NONE});
    }
    return (uint32_t)*number;
}

/* ---- Steps ---- */

static void find_attested_steps(automaton *a)
{
    table *steps = table_new(a->memory);
    for_each (id, &a->rules) {
        const rule *r = &a->g->rules.at[*id];
        /* A body that comes again and again attests its steps, but must not drown the others. */
        int64_t uses = (int64_t)ceil(sqrt(weight_of(r)));
        for (uint32_t place = 0, last = EDGE; place <= r->length; place++) {
            uint32_t next = state_for(a, symbol_at(r, place));
            *table_at(steps, pair_key(last, next)) += uses;
            *table_at(a->triples, triple_ending_at(r, place)) += uses;
            a->states.at[last].uses += (double)uses;
            a->all_uses += (double)uses;
            last = next;
        }
    }
    const table_entry *seen;
    for (size_t cursor = 0; (seen = table_next(steps, &cursor));) {
        state *from = &a->states.at[key_first(seen->key)],
              *to = &a->states.at[key_second(seen->key)];
        double uses = (double)seen->value;
        if (uses < LEAST_OF_CHANCE * from->uses * to->uses / a->all_uses)
            continue;
        vec_push(a->memory, &from->out, (step){key_second(seen->key), uses});
        vec_push(a->memory, &to->in, (step){key_first(seen->key), uses});
    }
}

/* A walk of three steps: on to a successor, back to a state that shares it, and on from there.
 * `alike` and `expected` are zeroed scratch, by state. */
static void infer_steps(automaton *a, state *from, double *alike, double *expected)
{
    const state *states = a->states.at;
    for_each (next, &from->out)
        for_each (other, &states[next->state].in)
            alike[other->state] += next->uses * other->uses / states[next->state].uses;
    for (size_t other = 0; other < a->states.count; other++) {
        if (alike[other] > 0)
            for_each (next, &states[other].out)
                expected[next->state] += alike[other] * next->uses / states[other].uses;
        alike[other] = 0;
    }
    for_each (next, &from->out)
        expected[next->state] = 0;
    for (uint32_t next = 0; next < a->states.count; next++) {
        double by_chance = from->uses * states[next].uses / a->all_uses;
        if (expected[next] > MAX(FEWEST_EXPECTED, INFERRED_OF_CHANCE * by_chance) &&
            expected[next] < MOST_EXPECTED)
            vec_push(a->memory, &from->inferred, (step){next, FEWEST_EXPECTED});
        expected[next] = 0;
    }
}

static void add_inferred_steps(automaton *a)
{
    double *alike = NEW(a->memory, double, a->states.count);
    double *expected = NEW(a->memory, double, a->states.count);
    for_each (from, &a->states) {
        if (from->uses >= MOST_EXPECTED)
            infer_steps(a, from, alike, expected);
        region_poll(a->memory);
    }
    for_each (from, &a->states)
        vec_append(a->memory, &from->out, from->inferred.at, from->inferred.count);
}

/* ---- The odds of the bodies that were seen ---- */

/* From 0 to 1: how well the other bodies bear out each three symbols in a row. */
static double support_for(const automaton *a, const rule *r)
{
    double support = 1;
    for (int64_t place = 1; place <= r->length; place++) {
        double uses = (double)table_get(a->triples, triple_ending_at(r, place), 0);
        support *= (uses - 1 + OWN_SUPPORT) / (uses - 1 + HALF_SUPPORT);
    }
    return MAX(support, LEAST_SUPPORT);
}

/* Many a body that was seen once is a mistake of the analysis, so odds move to those with support.
 * That favours short ones, and half of the tilt is taken back. Returns the weight set aside. */
static double weigh_bodies(automaton *a)
{
    double before[LONGEST_BODY + 1] = {0}, after[LONGEST_BODY + 1] = {0}, total = 0, sum = 0;
    double *weights = NEW(a->memory, double, a->rules.count);
    for (size_t i = 0; i < a->rules.count; i++) {
        const rule *r = &a->g->rules.at[a->rules.at[i]];
        weights[i] = weight_of(r) * support_for(a, r);
        before[MIN(r->length, LONGEST_BODY)] += weight_of(r);
        after[MIN(r->length, LONGEST_BODY)] += weights[i];
        total += weight_of(r);
    }
    for (size_t i = 0; i < a->rules.count; i++) {
        size_t length = MIN(a->g->rules.at[a->rules.at[i]].length, LONGEST_BODY);
        sum += weights[i] *= sqrt(before[length] / after[length]);
    }
    for (size_t i = 0; i < a->rules.count; i++)
        grammar_count(a->g, a->rules.at[i], 0,
                      weights[i] / sum * (1 - NEW_BODY_SHARE) * total -
                          weight_of(&a->g->rules.at[a->rules.at[i]]));
    return NEW_BODY_SHARE * total;
}

/* ---- Rules ---- */

/* Sums the steps that lead on to the edge. Dropping steps may have left a state with none. */
static void weigh_states(automaton *a)
{
    bool *leads_out = NEW(a->memory, bool, a->states.count);
    id_list found = {0};
    vec_push(a->memory, &found, EDGE);
    for (size_t i = 0; i < found.count; i++)
        for_each (last, &a->states.at[found.at[i]].in)
            if (last->state != EDGE && !leads_out[last->state]) {
                leads_out[last->state] = true;
                vec_push(a->memory, &found, last->state);
            }
    for_each (from, &a->states)
        for_each (next, &from->out) {
            from->ends += next->state == EDGE ? next->uses : 0;
            from->goes_on += leads_out[next->state] ? next->uses : 0;
        }
}

/* States are listed in `pending` as they get their helpers. */
static symbol_id helper_of(automaton *a, uint32_t number, id_list *pending)
{
    if (a->states.at[number].helper == ID_NONE) {
        const char *label = a->g->symbols.at[a->type].text;
        const char *name =
            region_format(a->g->memory, "_%s_%zu", label ? label : "new", pending->count);
        a->states.at[number].helper = add_helper(a->g, name, CLOSED);
        vec_push(a->memory, pending, number);
    }
    return a->states.at[number].helper;
}

static void write_rules(automaton *a, double weight)
{
    id_list pending = {0};
    add_helper_rule(a->g, a->type, helper_of(a, EDGE, &pending), ID_NONE, weight);
    for (size_t i = 0; i < pending.count; i++) {
        const state *from = &a->states.at[pending.at[i]];
        for_each (next, &from->out) {
            const state *to = &a->states.at[next->state];
            if (next->state != EDGE && to->ends > 0)
                add_helper_rule(a->g, from->helper, to->symbol, ID_NONE,
                                next->uses * to->ends / (to->ends + to->goes_on));
            if (next->state != EDGE && to->goes_on > 0)
                add_helper_rule(a->g, from->helper, to->symbol, helper_of(a, next->state, &pending),
                                next->uses * to->goes_on / (to->ends + to->goes_on));
        }
    }
}

void expand_bodies(grammar *g, symbol_id type, region *scratch)
{
    region *memory = region_child(scratch);
    automaton a = {.g = g,
                   .memory = memory,
                   .type = type,
                   .state_of = table_new(memory),
                   .triples = table_new(memory)};
    vec_push(memory, &a.states, (state){.symbol = ID_NONE, .helper = ID_NONE});
    for_rules_of (id, g, type)
        if (!rule_is_lexical(&g->rules.at[id]))
            vec_push(memory, &a.rules, id);
    find_attested_steps(&a);
    add_inferred_steps(&a);
    weigh_states(&a);
    if (a.states.at[EDGE].goes_on > 0)
        write_rules(&a, weigh_bodies(&a));
    region_close(memory);
}
