#include "learn/emile/imported.h"

#include "grammar/parser.h"
#include "grammar/transfer.h"

/* A draft with no other rules than the imported, and no derivations but theirs. The two kinds of
 * rule share no type except S, so the first rule of a derivation tells its kind. */
static model *imported_part(region *memory, const model *stored)
{
    model *part = model_draft(memory, stored, NULL, true);
    for (sentence_id id = 0; id < part->sentences.count; id++) {
        derivation tree = part->sentences.at[id].tree;
        if (tree.length && part->grammar->rules.at[tree.rules[0]].prior <= 0)
            model_derive(part, id, (derivation){0});
    }
    return part;
}

static void derive_new_sentences(region *memory, const model *stored, model *part)
{
    chart *reader = chart_new(memory, parser_new(memory, part->grammar));
    for (sentence_id id = 0; id < part->sentences.count; id++) {
        const sentence *s = &part->sentences.at[id];
        if (stored->sentences.at[s->origin].tree.length)
            continue;
        region_progress(memory, "parsing", id, part->sentences.count);
        parse_result parsed = parse_whole(reader, START_SYMBOL, s->words, s->length, ID_NONE);
        if (parsed.full)
            model_derive(part, id, parsed.pieces[0].tree);
    }
}

void keep_imported_rules(region *memory, const model *stored, model *draft)
{
    if (stored->grammar->symbols.at[START_SYMBOL].counts.prior <= 0)
        return;
    region *scratch = region_child(memory);
    model *part = imported_part(scratch, stored);
    derive_new_sentences(scratch, stored, part);
    transfer t = transfer_begin(scratch, part->grammar, draft->grammar);
    transfer_priors(&t);
    for (sentence_id id = 0; id < part->sentences.count; id++)
        if (part->sentences.at[id].tree.length)
            model_derive(draft, id, transfer_derivation(&t, part->sentences.at[id].tree));
    for (symbol_id id = 0; id < part->grammar->symbols.count; id++)
        if (t.symbols[id] != ID_NONE)
            draft->grammar->symbols.at[t.symbols[id]].origin = part->grammar->symbols.at[id].origin;
    region_close(scratch);
}
