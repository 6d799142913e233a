/* Samples the old and the new sentences under one grammar, and lists the rules that shifted. */
#include <math.h>

#include "compare/diff/diff.h"
#include "compare/drift.h"
#include "grammar/parser.h"

enum {
    SIDE_TOKENS = 50000,
    SHIFTS_LISTED = 3,
    REPARSE_WORK = 5000000 /* chart steps: about a twentieth of a second */
};

typedef enum { NEW_SHIFT, VANISHED, ROSE, FELL, SHIFT_KINDS } shift_kind;

/* The batches to compare, all in the corpus of `holder`. */
typedef struct {
    portrait *holder;
    id_list batches[SIDES];
    bool complete[SIDES]; /* the sample has every sentence */
} contest;

static contest choose_batches(const comparison *c)
{
    gs_store *store = c->to->source->store;
    int64_t from = c->from->source->version, to = c->to->source->version;
    id_list gained = store_batches(store, c->memory, to, from);
    id_list held = store_batches(store, c->memory, to, 0), shared = {0};
    if (!gained.count) /* going back: what was taken out, against what is left */
        return (contest){.holder = c->from,
                         .batches = {store_batches(store, c->memory, from, to), held}};
    size_t next = 0;
    for_each (batch, &held) {
        if (next < gained.count && gained.at[next] == *batch)
            next++;
        else
            vec_push(c->memory, &shared, *batch);
    }
    return (contest){.holder = c->to, .batches = {shared, gained}};
}

static specimen_list draw_specimens(const comparison *c, contest *between)
{
    specimen_list specimens = {0};
    if (!between->batches[BEFORE].count || !between->batches[AFTER].count)
        return specimens;
    table *places = table_new(c->memory); /* by sentence, counted from 1 */
    for (side which = BEFORE; which < SIDES; which++) {
        sample taken = portrait_sample(between->holder, &between->batches[which], SIDE_TOKENS);
        between->complete[which] = taken.drawn == taken.total;
        for_each (drawn, &taken.sentences) {
            const sentence *s = portrait_sentence(between->holder, drawn->sentence);
            int64_t *place = table_at(places, drawn->sentence);
            if (!*place) {
                vec_push(c->memory, &specimens,
                         (specimen){.id = drawn->sentence, .length = s->length, .tree = s->tree});
                *place = (int64_t)specimens.count;
            }
            specimens.at[*place - 1].count[which] = drawn->weight;
        }
    }
    return specimens;
}

/* Where a grammar is ambiguous, a stored derivation can depend on when its sentence came in. The
 * most probable one does not, so it stands in if all can be had within the budget. */
static void reparse(const comparison *c, portrait *holder, specimen_list *specimens)
{
    if (!specimens->count || !excerpt_is_small(holder->source))
        return;
    excerpt_read_all(holder->source);
    region *scratch = region_child(c->memory);
    chart *cells = chart_new(scratch, parser_new(scratch, holder->g));
    specimen_list parsed = {0};
    uint64_t work = 0;
    for (size_t i = 0; i < specimens->count && work < REPARSE_WORK; i++) {
        specimen next = specimens->at[i];
        const symbol_id *words = portrait_sentence(holder, next.id)->words;
        parse_result best = parse_whole(cells, START_SYMBOL, words, next.length, ID_NONE);
        if (best.full) {
            next.tree = best.pieces[0].tree;
            next.tree.rules =
                region_copy(c->memory, next.tree.rules, next.tree.length * sizeof(rule_id));
        }
        work += best.work;
        vec_push(c->memory, &parsed, next);
        region_poll(scratch);
    }
    if (parsed.count == specimens->count)
        *specimens = parsed;
    region_close(scratch);
}

/* A sample can miss a rule. The two versions' counts show whether its side does use it. */
static bool was_missed(const comparison *c, const contest *between, const shift *change, side empty)
{
    if (between->complete[empty] || between->holder != c->to)
        return false;
    const rule r = c->to->g->rules.at[change->rule];
    rule_id earlier = excerpt_rule(c->from->source, r.origin);
    int64_t before = earlier == ID_NONE ? 0 : c->from->g->rules.at[earlier].frequency;
    return before && (empty == BEFORE || r.frequency > before);
}

static shift_kind kind_of(const comparison *c, const contest *between, const shift *change)
{
    proportions used = change->sentences;
    side lower = used.hits[BEFORE] ? AFTER : BEFORE;
    if (!used.hits[lower] && !was_missed(c, between, change, lower))
        return used.hits[AFTER] ? NEW_SHIFT : VANISHED;
    return rate_on(used, AFTER) > rate_on(used, BEFORE) ? ROSE : FELL;
}

static bool concerns(const comparison *c, const grammar *g, rule_id id)
{
    const rule *r = &g->rules.at[id];
    bool holds = c->type == ID_NONE || g->symbols.at[r->head].origin == c->type;
    for (uint32_t i = 0; i < r->length; i++)
        holds |= !is_word(g, r->body[i]) && g->symbols.at[r->body[i]].origin == c->type;
    return holds;
}

static void describe_shift(portrait *holder, const shift *change, json_t *item)
{
    describe_rule(holder, change->rule, item);
    json_put(holder->memory, item, "rate_before", json_real(rate_on(change->sentences, BEFORE)));
    json_put(holder->memory, item, "rate_after", json_real(rate_on(change->sentences, AFTER)));
    json_put(holder->memory, item, "p", json_real(exp(change->log_p)));
    describe_use(holder, change->example->id, change->example->tree, change->rule, item);
}

static size_t put_shifts(const comparison *c, const contest *between, const drift *found,
                         shift_kind kind, json_t *section)
{
    static const char *const KEYS[SHIFT_KINDS] = {"new", "vanished", "rose", "fell"};
    portrait *holder = between->holder;
    VEC(const shift *) chosen = {0};
    for_each (change, &found->shifts)
        if (kind_of(c, between, change) == kind && concerns(c, holder->g, change->rule))
            vec_push(c->memory, &chosen, change);
    json_t *list = describe_list(c->memory, KEYS[kind], chosen.count, section), *item;
    bool with_echoes = c->full || c->type != ID_NONE;
    for_each (change, &chosen)
        if ((with_echoes || !(*change)->echo) && (item = diff_item(c, list, SHIFTS_LISTED)))
            describe_shift(holder, *change, item);
    return chosen.count;
}

bool diff_rates(const comparison *c)
{
    contest between = choose_batches(c);
    specimen_list specimens = draw_specimens(c, &between);
    reparse(c, between.holder, &specimens);
    drift found = drift_between(c->memory, between.holder->g, &specimens);
    json_t *section =
        json_put(c->memory, c->report, "drift",
                 json_pack("{sI sf sI sI}", "tests", (json_int_t)found.tests, "level", DRIFT_LEVEL,
                           "sampled_before", (json_int_t)found.sampled[BEFORE], "sampled_after",
                           (json_int_t)found.sampled[AFTER]));
    size_t count = 0;
    for (shift_kind kind = 0; kind < SHIFT_KINDS; kind++)
        count += put_shifts(c, &between, &found, kind, section);
    json_put(c->memory, section, "count", json_integer((json_int_t)count));
    return count > 0;
}
