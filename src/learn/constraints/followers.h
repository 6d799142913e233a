/* Generalises a `put` or a `split` to the expressions that are used like those that it named. */
#ifndef LEARN_CONSTRAINTS_FOLLOWERS_H
#define LEARN_CONSTRAINTS_FOLLOWERS_H

#include "learn/constraints/mend.h"

/* One use of an expression. `span` has its present type, which is ID_NONE for a bare word. */
typedef struct {
    sentence_id sentence;
    typed_span span;
} member_use;

typedef VEC(member_use) use_list;

/* The uses that belong in the holder of `cause` too, in order of sentence. The model is whole, and
 * already mended. `sources` says by symbol which types the named expressions came from, and is
 * narrowed to those that they belonged in. */
use_list find_followers(mender *m, const correction *cause, bool *sources);

#endif
