#include "grammar/language.h"

#include "base/table.h"
#ifndef P
#define P(i, v) (v)
#endif

enum { EDGE = START_SYMBOL }; /* stands before and after a body */

static symbol_id add_helper(grammar *g, const char *name, openness open)
{
    symbol_id helper = grammar_new_type(g);
    g->symbols.at[helper].text = name;
    grammar_set_traits(g, helper, (type_traits){.helper = true, .open = open});
    return helper;
}

/* `second` may be ID_NONE. */
static void add_rule(grammar *g, symbol_id head, symbol_id first, symbol_id second, double weight)
{
    const symbol_id body[] = {first, second};
    grammar_count(g, grammar_rule(g, head, body, second == ID_NONE ? 1 : 2), 0, weight);
}

static const char *label_of(grammar *g, symbol_id type)
{
    const char *text = g->symbols.at[type].text;
    return text ? text : region_format(g->memory, "new%u", type);
}

/* ---- New bodies of a closed type ---- */

typedef struct {
    grammar *g;
    symbol_id type;
    table *steps;  /* (symbol, next) -> uses */
    table *states; /* symbol -> the helper that derives what follows it */
} automaton;

static symbol_id state_after(automaton *a, symbol_id last)
{
    size_t number = table_count(a->states);
    int64_t *state = table_at(a->states, last);
    if (!*state)
        *state = add_helper(
            a->g, region_format(a->g->memory, "_%s_%zu", label_of(a->g, a->type), number), CLOSED);
    return (symbol_id)*state;
}

static void expand_closed(grammar *g, symbol_id type, region *scratch)
{
    automaton a = {g, type, table_new(scratch), table_new(scratch)};
    table *goes_on = table_new(scratch);
    double spared = 0;
    for_rules_of (id, g, type) {
        const rule *r = &g->rules.at[id];
        if (rule_is_lexical(r))
            continue;
        for (uint32_t i = 0; i <= r->length; i++) {
            symbol_id last = i ? r->body[i - 1] : EDGE, next = i < r->length ? r->body[i] : EDGE;
            ++*table_at(a.steps, pair_key(last, next));
            *table_at(goes_on, last) += next != EDGE;
        }
        double discount = MIN((double)r->frequency, 1) * P(70, 0.9);
        grammar_count(g, id, 0, -discount);
        spared += discount;
    }
    if (spared <= 0)
        return;
    const table_entry *step;
    for (size_t cursor = 0; (step = table_next(a.steps, &cursor));) {
        symbol_id next = key_second(step->key);
        if (next == EDGE)
            continue;
        symbol_id state = state_after(&a, key_first(step->key));
        double ends = (double)table_get(a.steps, pair_key(next, EDGE), 0);
        double others = (double)table_get(goes_on, next, 0);
        double weight = (double)step->value / (ends + others);
        if (ends > 0)
            add_rule(g, state, next, ID_NONE, weight * ends);
        if (others > 0)
            add_rule(g, state, next, state_after(&a, next), weight * others);
    }
    add_rule(g, type, state_after(&a, EDGE), ID_NONE, spared * P(71, 0.02));
}

/* ---- New members of an open type ---- */

enum { FIRST, MIDDLE, LAST, PLACES };

static const double NEW_MEMBER_WEIGHT = 0x1p-12;

typedef struct {
    grammar *g;
    region *scratch;
    symbol_id value, phrase; /* ID_NONE until they are needed */
    table *inner_uses;
} speller;

static void expand_open(speller *s, symbol_id type)
{
    grammar *g = s->g;
    id_list members = {0};
    grammar_rules_of(g, type, s->scratch, &members);
    const char *label = label_of(g, type);
    static const char *const NAMES[] = {"first", "middle", "last"};
    symbol_id words[PLACES];
    for (int place = 0; place < PLACES; place++)
        words[place] =
            add_helper(g, region_format(g->memory, "_%s_%s", label, NAMES[place]), OPEN_TO_UNSEEN);
    double phrases = 0, middles = 0;
    for_each (id, &members) {
        rule member = g->rules.at[*id];
        if (member.arity || member.length < 2)
            continue;
        phrases++;
        middles += member.length - 2;
        for (uint32_t i = 0; i < member.length; i++) {
            int place = !i ? FIRST : i + 1 < member.length ? MIDDLE : LAST;
            add_rule(g, words[place], member.body[i], ID_NONE, 1);
            if (place != LAST && g->symbols.at[type].traits.open >= OPEN_TO_VALUES)
                *table_at(s->inner_uses, member.body[i]) += place == MIDDLE ? 2 : 1;
        }
    }
    if (phrases > 0) {
        add_rule(g, type, words[FIRST], words[LAST], NEW_MEMBER_WEIGHT * phrases);
        const symbol_id three[] = {words[FIRST], words[MIDDLE], words[LAST]};
        if (middles > 0 && P(73, 1))
            grammar_count(g, grammar_rule(g, type, three, 3), 0,
                          NEW_MEMBER_WEIGHT * MIN(middles, phrases) / 2);
    }
    if (g->symbols.at[type].traits.open >= OPEN_TO_VALUES || phrases > 0)
        add_rule(g, type, s->phrase, ID_NONE, NEW_MEMBER_WEIGHT * (phrases + 1) / 8);
}

/* Any words of values in a row, one of them unseen. */
static void spell_phrases(speller *s)
{
    grammar *g = s->g;
    symbol_id value = add_helper(g, "_value", OPEN_TO_VALUES),
              values = add_helper(g, "_values", OPEN_TO_UNSEEN);
    symbol_id unseen = add_helper(g, "_unseen", OPEN_TO_UNSEEN),
              rest = add_helper(g, "_rest", CLOSED);
    g->symbols.at[values].traits.open = CLOSED;
    g->symbols.at[unseen].counts.rules++;
    g->symbols.at[unseen].counts.prior++;
    g->symbols.at[value].counts.rules++;
    g->symbols.at[value].counts.prior++;
    const table_entry *word;
    for (size_t cursor = 0; (word = table_next(s->inner_uses, &cursor));)
        if (word->value >= 4)
            add_rule(g, value, (symbol_id)word->key, ID_NONE, (double)word->value / 8);
    add_rule(g, values, value, ID_NONE, 1);
    add_rule(g, values, value, values, 1);
    add_rule(g, s->phrase, unseen, values, 1);
    add_rule(g, s->phrase, value, rest, 1);
    add_rule(g, rest, unseen, ID_NONE, 1);
    add_rule(g, rest, s->phrase, ID_NONE, 1);
}

void language_expand(grammar *g, open_members members)
{
    region *scratch = region_child(g->memory);
    speller s = {g, scratch, ID_NONE, ID_NONE, table_new(scratch)};
    for (symbol_id type = 0, end = (symbol_id)g->symbols.count; type < end; type++) {
        if (!g->symbols.at[type].traits.order || !g->symbols.at[type].counts.rules)
            continue;
        if (!is_open(g, type)) {
            expand_closed(g, type, scratch);
        } else if (members == NEW_MEMBERS) {
            if (s.phrase == ID_NONE)
                s.phrase = add_helper(g, "_phrase", CLOSED);
            expand_open(&s, type);
        }
    }
    if (s.phrase != ID_NONE)
        spell_phrases(&s);
    region_close(scratch);
}
