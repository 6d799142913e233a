#include "learn/mdl/search/search.h"

#include "grammar/score.h"

model *search_grammar(region *memory, const model *draft, const gs_learn_options *options)
{
    (void)options;
    model *found = model_copy(memory, draft);
    for (sentence_id id = 0; id < found->sentences.count; id++)
        model_derive_flat(found, id);
    return found;
}

search_outlook search_probe(region *scratch, const model *draft, uint64_t seed)
{
    model *found = search_grammar(scratch, draft, &(gs_learn_options){.seed = seed});
    double bits = total_bits(score_adaptive(found->grammar));
    return (search_outlook){bits, bits, 0};
}

void search_learn(region *scratch, revision *next, const gs_learn_options *options)
{
    revision_adopt(next, search_grammar(scratch, model_draft(scratch, next->model, &next->batch, false), options));
}
