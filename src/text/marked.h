/* Sentences with their slots marked: `play [blue train](album) on [deezer](service)`. */
#ifndef TEXT_MARKED_H
#define TEXT_MARKED_H

#include "text/backlog.h"
#include "text/unicode.h"

typedef struct {
    uint32_t start, end; /* in code points of the text */
    const char *name;
} mark;

/* A line that is one mark after a sign speaks of a type's member, and is no sentence. */
typedef enum {
    MARKED_SENTENCE,
    MARKED_MEMBER = '+',
    MARKED_STRANGER = '-',
    MARKED_QUESTION = '?' /* says nothing yet */
} marked_kind;

typedef struct {
    marked_kind kind;
    const char *text; /* without the marks */
    VEC(mark) marks;
    const char *intent; /* or NULL */
    uint64_t line;
} marked_text;

typedef VEC(marked_text) marked_list;

/* Reads one sentence. A mark is [text](name), [text](name:value) or [text]{"entity": "name"}. A
 * backslash makes a bracket, a backslash or a leading # + - ? plain. Failures name `file`. */
marked_text marked_read(region *memory, slice written, const char *file, uint64_t line);
/* Appends what marked_read reads back as this, on one line and with no line end. */
void marked_write(region *memory, const marked_text *marked, text_buffer *written);

/* Reads the one file, or the text, of `input`: marked lines, or Rasa's training data. Its format is
 * "lines" or "rasa"; by default a .yml or .yaml file is the second. */
marked_list marked_read_input(region *memory, const gs_input *input);
/* The examples of each intent in an nlu.yml. */
marked_list marked_read_rasa(region *memory, slice text, const char *file);

/* Adds the sentences of `input`, with their intents as metadata, as one source. */
void marked_add_to_backlog(backlog *into, const marked_list *sentences, const gs_input *input,
                           tokeniser *splitter);

#endif
