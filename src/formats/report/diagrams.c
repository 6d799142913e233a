#include "formats/report/diagrams.h"

#include "formats/expression.h"
#include "formats/terminals.h"

typedef struct {
    region *memory;
    outline outline;
    bool exact;
    definitions defined;
    id_list order;      /* the types, as they are first named */
    uint32_t *place_of; /* in that, counted from 1 */
} drawing;

static uint32_t place_of(drawing *d, symbol_id type)
{
    if (!d->place_of[type]) {
        vec_push(d->memory, &d->order, type);
        d->place_of[type] = (uint32_t)d->order.count;
    }
    return d->place_of[type] - 1;
}

static json_t *leaf_of(drawing *d, const expression *e)
{
    if (!expression_is_word(&d->defined, e))
        return json_pack("[si]", "rule", place_of(d, e->symbol));
    const char *word = outline_text(&d->outline, e->symbol);
    return json_pack("[ss]", d->exact && terminal_is_pattern(word) ? "pattern" : "text",
                     d->exact ? terminal_text(word) : word);
}

static void add_expression(drawing *d, const expression *e, json_t *list)
{
    static const char *const KINDS[] = {[SEQUENCE] = "sequence",
                                        [CHOICE] = "choice",
                                        [OPTION] = "option",
                                        [ANY_NUMBER] = "any",
                                        [ONE_OR_MORE] = "some"};
    json_t *own = json_add(d->memory, list,
                           e->kind == SYMBOL ? leaf_of(d, e) : json_pack("[s]", KINDS[e->kind]));
    for (uint32_t i = 0; e->kind != SYMBOL && i < e->count; i++)
        add_expression(d, e->parts[i], own);
}

void diagrams_add(region *memory, const grammar *g, bool exact, json_t *list)
{
    drawing d = {memory, outline_of(memory, g, (outline_choice){.start = START_SYMBOL}),
                 .exact = exact};
    if (!d.outline.types.count)
        return;
    if (exact)
        d.outline = with_terminals(memory, &d.outline, true);
    d.defined = definitions_of(memory, &d.outline);
    d.place_of = NEW(memory, uint32_t, d.defined.of.count);
    const char *const *names = name_by_contents(memory, &d.defined, exact);
    place_of(&d, d.outline.types.at[0].symbol);
    for (size_t i = 0; i < d.order.count; i++) {
        symbol_id type = d.order.at[i];
        const char *label =
            type < d.outline.grammar->symbols.count ? outline_text(&d.outline, type) : NULL;
        json_t *entry = json_add(
            memory, list,
            json_pack("{ss ss? s[s]}", "name", names[type], "type", label, "body", "sequence"));
        add_expression(&d, d.defined.of.at[type], json_object_get(entry, "body"));
    }
}
