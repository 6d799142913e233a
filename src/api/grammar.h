/* What a gs_grammar is. Parsing and generating each load what they need on first use. */
#ifndef API_GRAMMAR_H
#define API_GRAMMAR_H

#include "formats/template_forms.h"
#include "grammar/generator.h"
#include "grammar/prediction.h"
#include "grammar/render.h"
#include "text/batch.h"

typedef struct parsing parsing;

struct gs_grammar {
    region *memory;
    gs_store *store;
    int64_t version;
    token_settings settings;
    bool brief;
    bool busy; /* a call is under way, whose callback must not make another */

    /* Closed when a call fails, which may have left its contents half built. */
    region *cache;
    parsing *parsing;
    const grammar *whole;
    generator *generator;
    renderer *renderer;
    template_forms forms; /* of a log; loaded with `whole` */
    predictor *predictor;
};

/* The frame of each public call on a grammar. It holds no lock on the store. */
gs_status loaded_try(gs_grammar *loaded, void (*work)(region *scratch, void *context),
                     void *context, gs_error *error);
/* Within that frame, runs `work` in a read transaction. */
void loaded_read(gs_grammar *loaded, void (*work)(region *scratch, void *context), void *context);
/* Within loaded_read. */
predictor *loaded_predictor(gs_grammar *loaded);
/* As gs_parse_input, for a batch that was read with places and the grammar's settings. */
gs_status loaded_parse_batch(gs_grammar *loaded, const batch *input, gs_parse_callback *callback,
                             void *context, gs_error *error);

#endif
