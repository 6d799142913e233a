#include "learn/search/moves.h"

#include <math.h>

#include "learn/search/trial.h"

/* The work of looking a rule up and scoring it, and of a forecast's fixed part. */
enum { RULE_WORK = 30, FORECAST_WORK = 60 };

planner *planner_new(region *memory)
{
    planner *p = NEW(memory, planner, 1);
    p->memory = memory;
    p->plan = plan_new(memory);
    return p;
}

move move_folding(region *memory, move_kind kind, symbol_id type, const phrase *phrases,
                  size_t count)
{
    phrase *copy = region_resize(memory, NULL, count, sizeof *copy);
    memcpy(copy, phrases, count * sizeof *copy);
    return (move){.kind = kind, .type = type, .count = (uint32_t)count, .phrases = copy};
}

static int highest_rank_first(const void *left, const void *right)
{
    const move *a = left, *b = right;
    return a->rank != b->rank ? ORDER(b->rank, a->rank) : ORDER(a->order, b->order);
}

void moves_sort(move *moves, size_t count)
{
    for (size_t i = 0; i < count; i++)
        moves[i].order = (uint32_t)i;
    if (count)
        qsort(moves, count, sizeof *moves, highest_rank_first);
}

void planner_unmark_rules(planner *p, const grammar *g)
{
    p->mark++;
    if (p->marks.count < g->rules.count)
        vec_resize(p->memory, &p->marks, g->rules.count);
}

static void begin_hosts(planner *p, const grammar *g)
{
    p->hosts.count = 0;
    planner_unmark_rules(p, g);
}

/* Adds the rules in `found` to the hosts, each once. */
static void add_found_hosts(planner *p, const grammar *g)
{
    for_each (id, &p->found)
        if (p->marks.at[*id] != p->mark && !rule_is_pinned(&g->rules.at[*id])) {
            p->marks.at[*id] = p->mark;
            vec_push(p->memory, &p->hosts, *id);
        }
    p->work += 2 * p->found.count;
}

static void push_holes(planner *p, const grammar *g, const symbol_id *symbols, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++)
        if (!is_word(g, symbols[i]))
            vec_push(p->memory, &p->subtrees, HOLE);
}

static void replace_host(planner *p, rule_id id, symbol_id head, uint32_t length)
{
    plan_replace(p->plan, id, head, &p->body, &p->subtrees);
    p->work += RULE_WORK + 3 * length;
}

static bool may_go(const grammar *g, symbol_id type)
{
    return type != START_SYMBOL && !type_is_pinned(g, type);
}

static void plan_merge(planner *p, grammar *g, const move *m)
{
    /* The older type stays, since it may have an id in the store. */
    symbol_id kept = MIN(m->type, m->other), gone = MAX(m->type, m->other);
    if (!may_go(g, gone) || !g->symbols.at[kept].counts.rules)
        return;
    begin_hosts(p, g);
    grammar_rules_of(g, gone, p->memory, &p->found);
    add_found_hosts(p, g);
    grammar_rules_mentioning(g, gone, p->memory, &p->found);
    add_found_hosts(p, g);
    for_each (id, &p->hosts) {
        const rule *r = &g->rules.at[*id];
        p->body.count = p->subtrees.count = 0;
        for (uint32_t i = 0; i < r->length; i++)
            vec_push(p->memory, &p->body, r->body[i] == gone ? kept : r->body[i]);
        push_holes(p, g, r->body, r->length);
        replace_host(p, *id, r->head == gone ? kept : r->head, r->length);
    }
}

/* A rule that the move may replace must not come back as a filler's. */
static bool is_replaceable_filler(planner *p, grammar *g, const move *m, phrase filler)
{
    if (m->type == ID_NONE)
        return true;
    rule_id existing = grammar_find_rule(g, m->type, filler.symbols, filler.length);
    return (filler.length > 1 || filler.symbols[0] != m->type) &&
           (existing == ID_NONE || p->marks.at[existing] != p->mark);
}

static void plan_factor(planner *p, grammar *g, const move *m)
{
    symbol_id type = m->type == ID_NONE ? plan_new_type(p->plan) : m->type;
    begin_hosts(p, g);
    p->found.count = 0;
    vec_append(p->memory, &p->found, m->rules, m->count);
    add_found_hosts(p, g);
    for_each (id, &p->hosts) {
        const rule *r = &g->rules.at[*id];
        if (!rule_is_live(r) || r->length <= m->prefix + m->suffix)
            continue;
        phrase filler = {r->body + m->prefix, r->length - m->prefix - m->suffix};
        if (!is_replaceable_filler(p, g, m, filler))
            continue;
        p->body.count = p->subtrees.count = 0;
        vec_append(p->memory, &p->body, r->body, m->prefix);
        vec_push(p->memory, &p->body, type);
        vec_append(p->memory, &p->body, filler.symbols + filler.length, m->suffix);
        push_holes(p, g, r->body, m->prefix);
        vec_push(p->memory, &p->subtrees, plan_rule(p->plan, type, filler.symbols, filler.length));
        push_holes(p, g, filler.symbols, filler.length + m->suffix);
        replace_host(p, *id, r->head, r->length);
    }
}

/* Chains the phrases by first symbol, longest first. */
static void index_phrases(planner *p, const grammar *g, const move *m)
{
    if (p->first_phrase.count <= g->symbols.count)
        vec_resize(p->memory, &p->first_phrase, g->symbols.count + 1);
    vec_reserve(p->memory, &p->next_phrase, m->count);
    vec_reserve(p->memory, &p->planned_phrases, m->count);
    for (uint32_t i = 0; i < m->count; i++) {
        uint32_t *link = &p->first_phrase.at[m->phrases[i].symbols[0]];
        while (*link && m->phrases[*link - 1].length > m->phrases[i].length)
            link = &p->next_phrase.at[*link - 1];
        p->next_phrase.at[i] = *link;
        *link = i + 1;
        p->planned_phrases.at[i] = ID_NONE;
    }
}

/* The longest of the move's phrases that `text` begins with; ID_NONE if there is none. */
static inline uint32_t phrase_at(const planner *p, const move *m, const symbol_id *text,
                                 size_t length)
{
    for (uint32_t link = p->first_phrase.at[text[0]]; link; link = p->next_phrase.at[link - 1]) {
        phrase candidate = m->phrases[link - 1];
        uint32_t same = 1;
        while (same < MIN(candidate.length, length) && text[same] == candidate.symbols[same])
            same++;
        if (same == candidate.length)
            return link - 1;
    }
    return ID_NONE;
}

static bool holds_phrase(const planner *p, const move *m, const symbol_id *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (phrase_at(p, m, text + i, length - i) != ID_NONE)
            return true;
    return false;
}

static void swap_lists(id_list *a, id_list *b)
{
    id_list first = *a;
    *a = *b;
    *b = first;
}

/* One pass from the left. `spans` says how many entries of `subtrees` lie under each symbol. */
static void fold_once(planner *p, const move *m, symbol_id type)
{
    size_t length = p->body.count, symbols = 0, written = 0, read = 0;
    vec_reserve(p->memory, &p->next_body, length);
    vec_reserve(p->memory, &p->next_spans, length);
    vec_reserve(p->memory, &p->next_subtrees, p->subtrees.count + length);
    for (size_t i = 0; i < length; symbols++) {
        uint32_t match = phrase_at(p, m, p->body.at + i, length - i);
        size_t first = written, end = i + 1;
        p->next_body.at[symbols] = match == ID_NONE ? p->body.at[i] : type;
        if (match != ID_NONE) {
            phrase found = m->phrases[match];
            if (p->planned_phrases.at[match] == ID_NONE)
                p->planned_phrases.at[match] =
                    plan_rule(p->plan, type, found.symbols, found.length);
            p->next_subtrees.at[written++] = p->planned_phrases.at[match];
            end = i + found.length;
        }
        for (; i < end; i++)
            for (uint32_t k = p->spans.at[i]; k > 0; k--)
                p->next_subtrees.at[written++] = p->subtrees.at[read++];
        p->next_spans.at[symbols] = (uint32_t)(written - first);
    }
    p->next_body.count = symbols;
    p->next_subtrees.count = written;
    swap_lists(&p->body, &p->next_body);
    swap_lists(&p->spans, &p->next_spans);
    swap_lists(&p->subtrees, &p->next_subtrees);
    p->work += 2 * length + written;
}

/* Folds until no phrase is left, so that a recursive one takes a whole run, and so that the result
 * is not itself a host. */
static void fold_into(planner *p, const grammar *g, const move *m, symbol_id type, rule_id id)
{
    const rule *r = &g->rules.at[id];
    p->work += r->length;
    if (!holds_phrase(p, m, r->body, r->length))
        return;
    uint32_t leading = r->head == type ? phrase_at(p, m, r->body, r->length) : ID_NONE;
    if (leading != ID_NONE && m->phrases[leading].length == r->length)
        return;
    p->body.count = p->subtrees.count = 0;
    vec_append(p->memory, &p->body, r->body, r->length);
    push_holes(p, g, r->body, r->length);
    vec_reserve(p->memory, &p->spans, r->length);
    for (uint32_t i = 0; i < r->length; i++)
        p->spans.at[i] = !is_word(g, r->body[i]);
    do
        fold_once(p, m, type);
    while (holds_phrase(p, m, p->body.at, p->body.count));
    replace_host(p, id, r->head, r->length);
}

static symbol_id rarest_symbol(const grammar *g, phrase text)
{
    symbol_id rarest = text.symbols[0];
    for (uint32_t i = 1; i < text.length; i++)
        if (g->symbols.at[text.symbols[i]].counts.mentions < g->symbols.at[rarest].counts.mentions)
            rarest = text.symbols[i];
    return rarest;
}

static void plan_fold(planner *p, grammar *g, const move *m)
{
    symbol_id type = m->type == ID_NONE ? plan_new_type(p->plan) : m->type;
    begin_hosts(p, g);
    for (uint32_t i = 0; i < m->count; i++) {
        grammar_rules_mentioning(g, rarest_symbol(g, m->phrases[i]), p->memory, &p->found);
        add_found_hosts(p, g);
    }
    index_phrases(p, g, m);
    for_each (id, &p->hosts)
        fold_into(p, g, m, type, *id);
    for (uint32_t i = 0; i < m->count; i++)
        p->first_phrase.at[m->phrases[i].symbols[0]] = 0;
}

/* Returns whether the move folds. */
static bool plan_move(planner *p, grammar *g, const move *m)
{
    p->work += FORECAST_WORK;
    plan_begin(p->plan, g);
    if (m->type != ID_NONE && !g->symbols.at[m->type].counts.rules)
        return false;
    if (m->kind == MOVE_MERGE)
        plan_merge(p, g, m);
    else if (m->kind == MOVE_FACTOR)
        plan_factor(p, g, m);
    else
        plan_fold(p, g, m);
    return m->phrases != NULL;
}

void move_forecast(planner *p, grammar *g, move *m)
{
    bool folds = plan_move(p, g, m);
    m->gain = plan_gain(p->plan);
    double narrow = folds && plan_keep_joins(p->plan) ? plan_gain(p->plan) : -INFINITY;
    m->joins_only = narrow > m->gain;
    m->gain = MAX(m->gain, narrow);
}

void move_make(planner *p, grammar *g, const move *m)
{
    plan_move(p, g, m);
    if (m->joins_only)
        plan_keep_joins(p->plan);
    plan_apply(p->plan);
}
