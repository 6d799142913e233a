#include "formats/draft.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "formats/names.h"
#include "text/limits.h"

/* NLTK allows 0.01; the rest lets 0.33 three times pass. */
#define SUM_TOLERANCE 0.011
/* A rule with probability 0 is still in the language, as it is for NLTK. */
#define LEAST_PRIOR 1e-12
/* More uses than any corpus has, and still safe to add up. */
#define MOST_USES 1e12

typedef struct {
    symbol_id id;
    size_t rules, first_line;
    weight_kind kind;
    double weight;
    bool is_state;
} type_summary;

draft draft_begin(region *memory, const char *label)
{
    return (draft){memory, label, 1, ID_NONE, interner_new(memory), .words = interner_new(memory)};
}

void draft_fail(const draft *d, const char *format, ...)
{
    gs_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    region_fail(d->memory, GS_INPUT, "%s, line %zu: %s", d->label, d->line, cause.message);
}

uint32_t draft_type(draft *d, slice name)
{
    if (name.size > MAX_TOKEN_BYTES || !is_type_name(name))
        draft_fail(d, "'%s' cannot name a type; use up to %d letters, digits and '_'",
                   excerpt(d->memory, name), MAX_TOKEN_BYTES);
    uint32_t type = interner_add(d->types, name.at, name.size);
    if (type == d->first_lines.count)
        vec_push(d->memory, &d->first_lines, d->line);
    return type;
}

static size_t body_size(const draft *d)
{
    return d->bodies.count - (d->rules.count ? vec_last(&d->rules).end : 0);
}

static void add_symbol(draft *d, draft_symbol added)
{
    if (body_size(d) == MAX_SENTENCE_TOKENS)
        draft_fail(d, "the rule is longer than the limit of %d symbols; split it",
                   MAX_SENTENCE_TOKENS);
    vec_push(d->memory, &d->bodies, added);
}

void draft_add_type(draft *d, slice name)
{
    add_symbol(d, (draft_symbol){draft_type(d, name), false});
}

void draft_add_word(draft *d, slice word)
{
    if (!trimmed(word).size)
        draft_fail(d, "a word is empty or only white space; leave it out");
    if (word.size > MAX_TOKEN_BYTES)
        draft_fail(d, "a word is longer than the limit of %d bytes; shorten it", MAX_TOKEN_BYTES);
    add_symbol(d, (draft_symbol){interner_add(d->words, word.at, word.size), true});
}

void draft_end_rule(draft *d, uint32_t head, weight_kind kind, double weight)
{
    region_poll(d->memory);
    if (!body_size(d))
        draft_fail(d, "a rule has an empty body, which is not supported; write each rule that uses "
                      "the optional type twice, with and without it");
    if (!(weight >= 0 && weight <= (kind == WEIGHT_USES ? MOST_USES : 1)))
        draft_fail(d, "the %s %g is out of range; correct it",
                   kind == WEIGHT_USES ? "frequency" : "probability", weight);
    vec_push(d->memory, &d->rules, (draft_rule){head, d->bodies.count, kind, weight, d->line});
}

static const char *name_of(const draft *d, uint32_t type)
{
    return interner_bytes(d->types, type);
}

static type_summary *summarise(draft *d)
{
    type_summary *types = NEW(d->memory, type_summary, interner_count(d->types));
    for_each (r, &d->rules) {
        type_summary *head = &types[r->head];
        d->line = r->line;
        if (!head->rules++)
            *head = (type_summary){.rules = 1, .first_line = r->line, .kind = r->kind};
        if (r->kind != head->kind)
            draft_fail(d, "only some rules of %s have a probability; give one to all or to none",
                       name_of(d, r->head));
        head->weight += r->weight;
    }
    return types;
}

static void check_type(draft *d, uint32_t type, const type_summary *summary)
{
    d->line = summary->rules ? summary->first_line : d->first_lines.at[type];
    if (!summary->rules)
        draft_fail(d, "the type %s has no rules; add one, or put it in quotes if it is a word",
                   name_of(d, type));
    if (summary->kind == WEIGHT_PROBABILITY && fabs(summary->weight - 1) > SUM_TOLERANCE)
        draft_fail(d, "the probabilities of %s add up to %g; make them add up to 1",
                   name_of(d, type), summary->weight);
}

/* Probabilities weigh as much as one use of each rule, so that evidence soon outweighs them. */
static double prior_of(const draft_rule *r, const type_summary *head)
{
    double prior = r->kind == WEIGHT_NONE   ? 1
                   : r->kind == WEIGHT_USES ? r->weight
                                            : r->weight * (double)head->rules;
    return fmax(prior, LEAST_PRIOR);
}

static void build_rules(const draft *d, const type_summary *types, grammar *g)
{
    id_list body = {0};
    const draft_symbol *part = d->bodies.at;
    for_each (r, &d->rules) {
        region_poll(d->memory);
        bool has_state = types[r->head].is_state;
        for (const draft_symbol *next = part; next < d->bodies.at + r->end; next++)
            has_state |= !next->is_word && types[next->text].is_state;
        if (has_state) {
            part = d->bodies.at + r->end;
            continue;
        }
        for (body.count = 0; part < d->bodies.at + r->end; part++)
            vec_push(d->memory, &body,
                     part->is_word ? grammar_word(g, interner_bytes(d->words, part->text),
                                                  interner_size(d->words, part->text))
                                   : types[part->text].id);
        rule_id id = grammar_rule(g, types[r->head].id, body.at, (uint32_t)body.count);
        double weight = prior_of(r, &types[r->head]);
        double uses = r->kind == WEIGHT_USES ? floor(weight) : 0;
        grammar_count(g, id, (int64_t)uses, weight - uses);
    }
}

static void check_productive(draft *d, const type_summary *types, const grammar *g)
{
    const id_list *productive = productive_rules(d->memory, g, 0);
    for (uint32_t type = interner_count(d->types); type-- > 0;) {
        d->line = types[type].first_line;
        if (!types[type].is_state && !productive[types[type].id].count)
            draft_fail(d,
                       "the type %s derives no sentence, since its rules recur without end; "
                       "add one that ends in words",
                       name_of(d, type));
    }
}

/* An export puts "_" before the id of a helper. */
static void give_traits(const draft *d, type_summary *types, grammar *g)
{
    for_each (given, &d->traits) {
        uint32_t type = interner_find(d->types, given->type, strlen(given->type));
        if (type == ID_NONE)
            continue;
        symbol *s = &g->symbols.at[types[type].id];
        grammar_set_traits(g, types[type].id, given->traits);
        types[type].is_state = given->is_state && types[type].id != START_SYMBOL;
        if (given->traits.helper && strncmp(s->text, "_T", 2) == 0 && s->text[2] &&
            !s->text[2 + strspn(s->text + 2, "0123456789")])
            s->text++;
    }
}

grammar *draft_finish(draft *d, region *memory)
{
    if (!d->rules.count)
        region_fail(memory, GS_INPUT, "%s: there are no rules; give a grammar with one at least",
                    d->label);
    type_summary *types = summarise(d);
    uint32_t start = d->start == ID_NONE ? d->rules.at[0].head : d->start;
    grammar *g = grammar_new(memory);
    for (uint32_t type = 0; type < interner_count(d->types); type++) {
        check_type(d, type, &types[type]);
        types[type].id = type == start ? START_SYMBOL : grammar_new_type(g);
        g->symbols.at[types[type].id].text = region_format(memory, "%s", name_of(d, type));
    }
    give_traits(d, types, g);
    build_rules(d, types, g);
    check_productive(d, types, g);
    return g;
}
