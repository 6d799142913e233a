/* The learning methods. */
#ifndef LEARN_METHOD_H
#define LEARN_METHOD_H

#include "learn/revision.h"

typedef struct {
    const char *name;
    /* Leaves every sentence of the revision with a derivation. Zero options mean defaults. */
    void (*learn)(region *scratch, revision *next, const gs_learn_options *options);
    /* The bits that a version reports. It is given the revision's grammar after `learn`, or a
     * whole grammar with nothing marked as stored. */
    description_length (*measure)(const grammar *g);
} method;

/* NULL names the default. An unknown name is a failure. */
const method *method_named(region *memory, const char *name);
/* Makes the grammar owe nothing to the stored sentences that have been taken out of the revision.
 */
void method_unlearn(const method *learner, region *scratch, revision *next, unsigned threads);

#endif
