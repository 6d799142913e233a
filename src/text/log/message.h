/* Cuts a log's message into words, marks and values. */
#ifndef TEXT_LOG_MESSAGE_H
#define TEXT_LOG_MESSAGE_H

#include "text/log/log.h"

typedef VEC(log_token) log_token_list;

/* Replaces `tokens`, which then depend on where the digits are and not on what they are. Returns
 * where a time stands that is set off as a field, as in time="…"; 0 if none does. */
size_t cut_message(region *memory, slice message, log_token_list *tokens);

#endif
