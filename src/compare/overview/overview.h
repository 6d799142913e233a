/* What the HTML report shows of one version. It reads the whole corpus, and keeps a bounded part:
 * the page says what each list leaves out. */
#ifndef COMPARE_OVERVIEW_OVERVIEW_H
#define COMPARE_OVERVIEW_OVERVIEW_H

#include "compare/contrast/contrast.h"

/* JSON that the view's region owns. The comments in this folder give its members. */
json_t *report_overview(version_view *view);

/* Counts by batch are kept for the newest so many. */
enum { CHARTED_BATCHES = 120 };

typedef struct {
    region *memory;
    version_view *view;
    grouping *batches; /* a group for each */
    feature_set structure;
    interner *quoted, *sources; /* keys to the lists "texts" and "sources" */
    bool is_log; /* each sentence has a template, and none is spelled as frames are */
    json_t *data;
} overview;

/* ---- quotes.c ----
 * A quote is [text, start, end]: a place in the list "texts", and the code points to mark. Each of
 * the texts is [text, source, line], with a place in the list "sources". */

/* `arrival_id` is 0 for the sentence's first. */
json_t *quote_tokens(overview *o, sentence_id id, int64_t arrival_id, token_range marked);
/* From an example as the other reports give it, with text, source, line and perhaps start and end.
 */
json_t *quote_example(overview *o, const json_t *example);

/* Each puts its lists into the data. */
void overview_words(overview *o);
void overview_types(overview *o);
void overview_differences(overview *o);

#endif
