/* Puts stored raw text into a backlog, to be cut by other token settings. Masks do not change it.
 */
#ifndef TEXT_RECUT_H
#define TEXT_RECUT_H

#include "text/backlog.h"

typedef struct recutter recutter;

/* Adds the one source that they all go to. */
recutter *recutter_new(backlog *into, tokeniser *splitter);
/* Ids ascend, and stand for lines. Text that has no tokens, or is past a limit, is left out. */
void recutter_add(recutter *cutting, int64_t id, const char *raw, int64_t time, bool already_cut);
/* Call it after the text of each reading, since the next may be a log with other headers. */
void recutter_flush(recutter *cutting);

#endif
