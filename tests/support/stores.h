/* Stores in temporary folders, and what their views show. */
#ifndef TESTS_SUPPORT_STORES_H
#define TESTS_SUPPORT_STORES_H

#include "base/random.h"
#include "base/vec.h"

/* Fails the test with the library's message unless the call succeeds. It may name `error`. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        gs_error error;                                                                            \
        if ((call) != GS_OK)                                                                       \
            fail_msg("%s", error.message);                                                         \
    } while (0)

/* The path of a file in a new folder, which goes when the region closes. */
const char *temporary_path(region *memory, const char *name);
/* How many files that folder holds. */
size_t count_files_beside(region *memory, const char *path);
text_buffer read_file(region *memory, const char *path);
void write_file(const char *path, text_buffer content);
bool file_holds(region *memory, const char *path, text_buffer content);

/* It is closed with the region. */
gs_store *open_store(region *memory, const char *path);
gs_status learn_text(gs_store *store, const char *text, const gs_learn_options *options,
                     gs_error *error);
/* Lines of a small language, with repeats, rare words, and words that look like types. */
const char *random_sentences(region *memory, random_source *random, unsigned count);

/* The rows of a query, a line each, with '|' after each column. */
const char *rows_of(region *memory, struct sqlite3 *connection, const char *query);
const char *query_store(region *memory, gs_store *store, const char *version, const char *query);
/* All that the views show of a version, less the time of day and the names of types. */
const char *dump_store(region *memory, gs_store *store, const char *version);
/* Changes the file behind the library's back. Returns SQLite's result code. */
int tamper(const char *path, const char *script);

#endif
