#include "learn/mdl/mdl.h"

void mdl_learn(region *scratch, revision *next, const gs_learn_options *options)
{
    (void)scratch, (void)options;
    for_each (id, &next->batch)
        if (!next->model->sentences.at[*id].tree.length)
            model_derive_flat(next->model, *id);
}
