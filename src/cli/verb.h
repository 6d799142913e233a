/* What a verb declares about itself, and what it is given when it runs. */
#ifndef CLI_VERB_H
#define CLI_VERB_H

#include <jansson.h>

#include "gramstore.h"

enum { EXIT_NO = 1, EXIT_ERROR = 2 };

/* An option and the one variable that it sets. With `help` alone it is a heading for those that
 * follow. A table of them ends with {0}. */
typedef struct {
    const char *name;
    const char *argument; /* NULL for a flag */
    const char *help;
    char letter;
    bool zero_allowed; /* most numbers refuse 0, which the library would read as "default" */
    bool *flag;
    const char **text;
    uint64_t *number;
    size_t *size;
    unsigned *small;
    double *real;
    const char *const **list; /* for an option that may be repeated, with `list_count` */
    size_t *list_count;
} option;

/* Groups of options that verbs share. Their values arrive in the invocation. */
enum {
    TAKES_AT = 1,
    TAKES_JSON = 2,
    TAKES_INPUT = 4,
    TAKES_TOKENS = 8, /* of the input options, only the encoding and what a store keeps */
    TAKES_LABEL = 16,
    TAKES_OUTPUT = 32,
    TAKES_QUERY = 64 /* no option: an argument may open with an SQL comment */
};

typedef struct {
    gs_store *store; /* open, and closed for the verb */
    const char *store_path;
    const char *const *arguments; /* those after STORE, then NULL */
    size_t argument_count;
    const char *at;
    bool json;
    gs_input input; /* its paths are the arguments */
    gs_version_label label;
    const char *output_path;
    gs_error *error; /* to pass to the library; `require` reads it */
} invocation;

typedef struct {
    const char *name;
    const char *arguments; /* as help shows them: "STORE [FILE...]" */
    size_t fewest, most;   /* arguments after STORE */
    const char *summary;   /* one line, for the list of verbs */
    const char *details;   /* a paragraph for the verb's help, or NULL */
    const char *examples;  /* lines that start with two spaces, at most 78 columns */
    unsigned shared;       /* TAKES_... */
    const option *options; /* may be NULL */
    gs_open_mode mode;
    int (*run)(const invocation *call); /* returns the exit status */
    /* May be NULL. Runs in its place if the store does not open; `call->error` says why. */
    int (*run_unopened)(const invocation *call);
} verb;

extern const verb learn_verb, log_verb, types_verb, templates_verb, show_verb, parse_verb,
    generate_verb, diff_verb, compare_verb, find_verb, sql_verb, export_verb, import_verb,
    eval_verb, report_verb, teach_verb, name_verb, revert_verb, forget_verb, prune_verb, check_verb;

/* Each ends the process with a message and EXIT_ERROR; `require` only if the call failed. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
void require(gs_status status);
/* Returns `block`, or fails if it is NULL. */
void *allocated(void *block) __attribute__((returns_nonnull));

/* A sink for JSON reports: prints each as a line under --json, else hands it to `lay_out`. */
const gs_sink *report_sink(const invocation *call, void (*lay_out)(const json_t *report));
/* The last report that went through that sink. */
const json_t *last_report(void);

#endif
