/* What the tagger sees of a token: the words around it, their classes, and what an analysis that
 * had no examples made of them, there and throughout the corpus. */
#ifndef LEARN_EXAMPLES_FEATURES_H
#define LEARN_EXAMPLES_FEATURES_H

#include "grammar/spans.h"
#include "learn/examples/crf.h"

/* What one analysis says of every token. */
typedef struct corpus_reading corpus_reading;

/* `analysed` must outlast the result. */
corpus_reading *corpus_reading_of(region *memory, model *analysed);

typedef VEC(uint64_t) feature_buffer;

/* Valid until the buffer's next use. */
feature_grid features_of(const corpus_reading *r, sentence_id id, region *memory,
                         feature_buffer *buffer);

#endif
