#include "store/slots.h"

#include "grammar/segmenter.h"
#include "learn/constraints/mend.h"
#include "store/corrections.h"

struct slot_model {
    model model; /* a grammar alone */
    constraints taught;
    const segmenter *counts;
    table *parsed_types; /* by stored id */
};

struct slot_finder {
    const slot_model *slots;
    segment_beam *beam;
    mender mender;
    id_list words;
};

const slot_model *slot_model_load(gs_store *store, region *memory, int64_t version,
                                  const grammar *parsed)
{
    bool framed = false;
    for_each (s, &parsed->symbols)
        framed |= has_frames(s);
    if (!framed || !corrections_mark_slots(store, memory, version))
        return NULL;
    slot_model *slots = NEW(memory, slot_model, 1);
    region *scratch = region_child(memory);
    grammar *g = slots->model.grammar = store_load_grammar(store, memory, version);
    slots->taught = corrections_at(store, scratch, g, version);
    slots->counts = segmenter_new(memory, g);
    slots->parsed_types = types_by_origin(memory, parsed);
    region_close(scratch);
    return slots;
}

slot_finder *slot_finder_new(region *memory, const slot_model *slots)
{
    slot_finder *finder = NEW(memory, slot_finder, 1);
    *finder = (slot_finder){slots, segment_beam_new(memory, slots->counts),
                            .mender = mender_begin(memory, (model *)&slots->model, &slots->taught)};
    return finder;
}

const bracket_list *slots_find(slot_finder *finder, const char *const *spellings, uint32_t length)
{
    const grammar *g = finder->slots->model.grammar;
    bracketing *b = &finder->mender.brackets;
    vec_resize(b->memory, &finder->words, length);
    for (uint32_t i = 0; i < length; i++)
        finder->words.at[i] = grammar_find_word(g, spellings[i], strlen(spellings[i]));
    segment(finder->beam, finder->words.at, spellings, length, ID_NONE, &b->spans);
    if (b->spans.count)
        mend_brackets(&finder->mender, &(sentence){finder->words.at, .length = length});
    for (size_t i = b->spans.count; i--;) {
        symbol_id *type = &b->spans.at[i].type;
        *type =
            (symbol_id)table_get(finder->slots->parsed_types, g->symbols.at[*type].origin, ID_NONE);
        if (*type == ID_NONE)
            bracketing_drop(b, i);
    }
    return &b->spans;
}
