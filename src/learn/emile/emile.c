#include "learn/emile/emile.h"

#include "learn/emile/imported.h"
#include "learn/emile/notes.h"
#include "learn/emile/rules.h"

/* The supports are the paper's. It gives no lengths: these hold a short clause, and a verse. */
static const emile_settings DEFAULTS = {.support = {[CONTEXT] = 70, [EXPRESSION] = 70},
                                        .total_support = 91,
                                        .longest = {[CONTEXT] = 32, [EXPRESSION] = 8}};

/* A sentence has pairs in proportion to the square of the longest context. */
enum { LONGEST_LIMIT = 256 };

static void override(unsigned *setting, unsigned given)
{
    *setting = given ? given : *setting;
}

/* An option that is not given stays as it was for the last batch. */
static emile_settings settings_for(region *memory, const revision *next,
                                   const gs_learn_options *options)
{
    emile_settings settings = DEFAULTS;
    notes_read_settings(&next->notes, &settings);
    override(&settings.support[CONTEXT], options->emile.context_support);
    override(&settings.support[EXPRESSION], options->emile.expression_support);
    override(&settings.total_support, options->emile.total_support);
    override(&settings.longest[CONTEXT], options->emile.context_length);
    override(&settings.longest[EXPRESSION], options->emile.expression_length);
    settings.one_dimensional |= options->emile.one_dimensional;
    if (MAX(MAX(settings.support[CONTEXT], settings.support[EXPRESSION]), settings.total_support) >
        100)
        region_fail(memory, GS_USAGE, "a support is a percentage; use numbers from 1 to 100");
    if (MAX(settings.longest[CONTEXT], settings.longest[EXPRESSION]) > LONGEST_LIMIT)
        region_fail(memory, GS_USAGE,
                    "primary contexts and expressions are short; use lengths of %d or less",
                    LONGEST_LIMIT);
    return settings;
}

void emile_learn(region *scratch, revision *next, const gs_learn_options *options)
{
    emile_settings settings = settings_for(scratch, next, options);
    next->stored.load_all(next->stored.source);
    model *draft = model_draft(scratch, next->model, NULL, false);
    const matrix *pairs = matrix_of(scratch, draft, settings.longest, CLUSTERABLE);
    clustering *found = clustering_new(scratch, pairs, settings);
    if (!next->rebuild)
        notes_read_blocks(&next->notes, found);
    if (settings.one_dimensional)
        cluster_in_one_dimension(found);
    else
        cluster_in_two_dimensions(found);
    count_memberships(found);
    find_rules(draft, found);
    fold_grammar(draft, found);
    if (!next->rebuild)
        keep_imported_rules(scratch, next->model, draft);
    const symbol_id *adopted = revision_adopt(next, draft);
    for_each (b, &found->blocks)
        b->type = b->type == ID_NONE ? ID_NONE : adopted[b->type];
    notes_write(next->model->memory, found, &next->notes);
}
