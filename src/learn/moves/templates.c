/* Templates to start from, for logs. A line with several one-off values shares its context with no
 * other, so no move would find its slots; blanking the likely values shows them. */
#include "learn/search/pieces.h"
#include "learn/search/searcher.h"

/* In a template, for any word that is taken to be a value. */
#define BLANK ID_NONE

typedef struct {
    searcher *searcher;
    grammar *grammar;
    region *memory;
    interner *shapes;       /* a head and a body with blanks */
    VEC(id_list) instances; /* by shape: its rules */
} template_finder;

static void file_by_shape(template_finder *f, uint32_t most_mentions)
{
    const grammar *g = f->grammar;
    id_list shape = {0};
    for_each (r, &g->rules) {
        if (!rule_is_live(r) || rule_is_pinned(r) || r->length == 1)
            continue;
        shape.count = 0;
        vec_push(f->memory, &shape, r->head);
        for (uint32_t i = 0; i < r->length; i++) {
            const symbol *s = &g->symbols.at[r->body[i]];
            bool blank = looks_like_value(s) || (s->is_word && s->counts.mentions <= most_mentions);
            vec_push(f->memory, &shape, blank ? BLANK : r->body[i]);
        }
        uint32_t number = interner_add(f->shapes, shape.at, shape.count * sizeof *shape.at);
        vec_resize(f->memory, &f->instances, interner_count(f->shapes));
        vec_push(f->memory, &f->instances.at[number], (rule_id)(r - g->rules.at));
        f->searcher->work += 20 * r->length;
    }
}

/* The rules' common body, with a new type wherever they differ. Empty if that is most places. */
static id_list common_body(template_finder *f, const id_list *rules)
{
    grammar *g = f->grammar;
    const rule *first = &g->rules.at[rules->at[0]];
    id_list body = {0};
    vec_append(f->memory, &body, first->body, first->length);
    size_t slots = 0;
    for_each (id, rules)
        for (uint32_t i = 0; i < first->length; i++)
            if (body.at[i] != BLANK && body.at[i] != g->rules.at[*id].body[i]) {
                body.at[i] = BLANK;
                slots++;
            }
    if (3 * slots > 2 * body.count)
        body.count = 0;
    for_each (part, &body)
        if (*part == BLANK)
            *part = grammar_new_type(g);
    return body;
}

static void make_template(template_finder *f, const id_list *rules)
{
    grammar *g = f->grammar;
    id_list body = common_body(f, rules), fragment = {0};
    if (!body.count)
        return;
    rule_id shared = grammar_rule(g, g->rules.at[rules->at[0]].head, body.at, (uint32_t)body.count);
    for_each (id, rules) {
        const symbol_id *filled = g->rules.at[*id].body;
        fragment.count = 0;
        vec_push(f->memory, &fragment, shared);
        for (size_t i = 0; i < body.count; i++)
            if (!is_word(g, body.at[i]))
                vec_push(f->memory, &fragment,
                         body.at[i] == filled[i] ? HOLE
                                                 : grammar_rule(g, body.at[i], filled + i, 1));
        edit_replace(g, *id, derivation_of(&fragment));
    }
}

void make_templates(searcher *c, uint32_t most_mentions)
{
    template_finder f = {
        .searcher = c, .grammar = c->trial->grammar, .memory = region_child(c->memory)};
    f.shapes = interner_new(f.memory);
    file_by_shape(&f, most_mentions);
    for_each (rules, &f.instances)
        if (rules->count > 1)
            make_template(&f, rules);
    searcher_refresh(c);
    region_close(f.memory);
}
