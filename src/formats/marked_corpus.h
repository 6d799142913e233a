/* The corpus with its named slots marked, for tools that learn from marked text. */
#ifndef FORMATS_MARKED_CORPUS_H
#define FORMATS_MARKED_CORPUS_H

#include "grammar/spans.h"
#include "text/batch.h"
#include "text/marked.h"

/* Reads sentences of a model that was loaded from a store. */
typedef struct {
    bracketing brackets;
    tokeniser *splitter;
    symbol_id only;     /* unless it is START_SYMBOL, the one type to mark */
    bracket_list slots; /* of the last sentence: its innermost spans of named types */
} marker;

/* `raw`, the sentence as it came, with marks. Its tokens stand in if it is not cut into them. */
marked_text marker_mark(marker *m, region *memory, sentence_id id, const char *raw);

/* Whether the format is "rasa" or "bio". */
bool is_corpus_format(const char *format);
/* Every arrival of a version. An intent is the arrival's own, or else the commonest one in its kind
 * of sentence, or else that kind's label. `type` may be NULL. */
void corpus_export(gs_store *store, region *memory, int64_t version, const char *format,
                   const char *type, const gs_sink *text);

#endif
