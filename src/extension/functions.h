/* The table functions: the columns of each, and how its rows are made. */
#ifndef EXTENSION_FUNCTIONS_H
#define EXTENSION_FUNCTIONS_H

#include "extension/binding.h"

enum { MOST_ARGUMENTS = 3, NO_COLUMN = -1 };

/* A connection on which the views show an older version, which may take seconds to make. */
typedef struct {
    gs_store *lender;
    sqlite3 *lent;
} loan;

typedef struct {
    binding *current;
    gs_store *store;
    sqlite3_value *const *arguments; /* NULL where the query gave none */
    /* Unless this is NO_COLUMN, only the rows with `value` there are needed. */
    int column;
    const char *value;
    sqlite3_stmt *insert; /* takes a row */
    loan *loan;           /* lasts while the arguments and the store stay the same */
    gs_error *error;
} row_request;

typedef struct {
    const char *name;
    gs_status (*make_rows)(const row_request *request);
    const char *arguments, *columns; /* as in CREATE TABLE */
    int column_count;
    int type_column;    /* where a type's name stands for its id, or NO_COLUMN */
    unsigned keys;      /* a bit for each other column by which a join may look rows up */
    unsigned narrowing; /* a bit for each by which `make_rows` can */
} table_function;

/* Ends with one that has no name. */
extern const table_function TABLE_FUNCTIONS[];

/* As binding_type, but fails if there is none. */
gs_status require_type(binding *current, const char *type, char **id, gs_error *error);

#endif
