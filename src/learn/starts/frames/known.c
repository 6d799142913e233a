#include "learn/starts/frames/known.h"

#include "grammar/language.h"
#include "grammar/parser.h"
#include "grammar/transfer.h"

struct known_frames {
    region *memory;
    model *m;
    grammar *language;
    chart *chart; /* NULL until a sentence needs it */
    VEC(const char *) spellings;
    id_list flat;
};

/* With the same ids for symbols, and the counts of the rules that are not loaded. */
static grammar *copy_of(region *memory, const grammar *g)
{
    grammar *copy = grammar_new(memory);
    transfer t = transfer_begin(memory, g, copy);
    for (symbol_id id = 0; id < g->symbols.count; id++)
        transfer_symbol(&t, id);
    for (rule_id id = 0; id < g->rules.count; id++)
        if (rule_is_live(&g->rules.at[id]))
            grammar_count(copy, transfer_rule(&t, id), g->rules.at[id].frequency,
                          g->rules.at[id].prior);
    for (symbol_id id = 0; id < g->symbols.count; id++) {
        copy->symbols.at[id].origin = g->symbols.at[id].origin;
        copy->symbols.at[id].counts = g->symbols.at[id].counts;
        grammar_set_traits(copy, id, g->symbols.at[id].traits);
    }
    return copy;
}

known_frames *known_frames_of(region *memory, model *m)
{
    known_frames *known = NEW(memory, known_frames, 1);
    *known = (known_frames){.memory = memory, .m = m, .language = copy_of(memory, m->grammar)};
    return known;
}

static bool has_stored_frame(const grammar *g, derivation tree)
{
    const rule *frame = &g->rules.at[tree.rules[MIN(1, tree.length - 1)]];
    return g->symbols.at[frame->head].traits.kind && frame->stored_frequency > 0;
}

static chart *chart_of(known_frames *known)
{
    if (!known->chart) {
        for_each (type, &known->language->symbols)
            if (type->traits.kind)
                type->traits.order = 0; /* no new frames */
        language_expand(known->language, NEW_MEMBERS);
        known->chart = chart_new(known->memory, parser_new(known->memory, known->language));
    }
    return known->chart;
}

void known_frames_prefer(known_frames *known, sentence_id id)
{
    grammar *g = known->m->grammar;
    const sentence *s = &known->m->sentences.at[id];
    bool unseen = false;
    known->spellings.count = 0;
    for (const symbol_id *word = s->words; word < s->words + s->length; word++) {
        unseen |= !g->symbols.at[*word].stored.mentions;
        vec_push(known->memory, &known->spellings, g->symbols.at[*word].text);
    }
    if (!unseen || has_stored_frame(g, s->tree))
        return;
    parse_result fit = parse_in_language(chart_of(known), s->words, known->spellings.at, s->length);
    if (!fit.full)
        return;
    language_flatten(known->language, fit.pieces->tree, fit.guesses, s->words, g, known->memory,
                     &known->flat);
    if (has_stored_frame(g, derivation_of(&known->flat)))
        model_derive(known->m, id, derivation_of(&known->flat));
}
