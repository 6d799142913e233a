/* Writes an arrival's raw text in the short forms that the view `whole_arrival` reads. */
#ifndef STORE_RAW_H
#define STORE_RAW_H

#include "grammar/model.h"
#include "store/sql.h"
#include "text/backlog.h"

typedef struct raw_writer raw_writer;

/* The two columns of an arrival. */
typedef struct {
    sql_value mould, text;
} stored_raw;

raw_writer *raw_writer_new(gs_store *store, region *memory, const backlog *input, const grammar *g);
/* Stores the mould, if it has one that is new. `s` is its sentence, which must be stored. The text
 * is valid until the next call. */
stored_raw raw_pack(raw_writer *writer, const waiting_arrival *came, const sentence *s);

#endif
