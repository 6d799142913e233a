#include "learn/method.h"

#include "grammar/score.h"
#include "learn/egrids/egrids.h"
#include "learn/emile/emile.h"
#include "learn/mdl/mdl.h"

static const method METHODS[] = {
    {"mdl", mdl_learn, score_adaptive},
    {"egrids", egrids_learn, egrids_measure},
    {"emile", emile_learn, score_adaptive},
};

const method *method_named(region *memory, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(METHODS); i++)
        if (!name || strcmp(name, METHODS[i].name) == 0)
            return &METHODS[i];
    region_fail(memory, GS_USAGE, "there is no method '%s'; use mdl, egrids or emile", name);
}
