/* gramstore: learns a context-free grammar from sentences and keeps every version in one file.
 *
 * A function that can fail returns a gs_status and, unless `error` is NULL, describes the failure
 * there. Options are structs whose zero value means the default; a NULL pointer to one means all
 * defaults. Text is UTF-8. A `version` is a number or a tag as text, or NULL for the newest.
 * The library keeps no global state and prints nothing. One thread uses a handle at a time. */
#ifndef GRAMSTORE_H
#define GRAMSTORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GS_VERSION "2.0.0"
#define GS_API __attribute__((visibility("default")))

/* ---- Errors and callbacks ---- */

typedef enum {
    GS_OK,
    GS_USAGE,     /* an option is invalid, or contradicts the store's settings */
    GS_INPUT,     /* an input file is malformed, ambiguous or past a limit */
    GS_NOT_FOUND, /* no such file, version, type or word */
    GS_STORE,     /* not a store, a damaged one, or one of a newer format */
    GS_BUSY,      /* another process holds the store */
    GS_IO,        /* reading or writing failed, a full disk included */
    GS_MEMORY,
    GS_CANCELLED
} gs_status;

typedef struct {
    gs_status status;
    char message[1024]; /* the place, the cause and the remedy; may quote the input */
} gs_error;

typedef struct {
    /* Called on the caller's thread. `total` is 0 when it is unknown. */
    void (*progress)(void *context, const char *stage, uint64_t done, uint64_t total);
    /* Polled from any thread. True ends the call with GS_CANCELLED. */
    bool (*cancelled)(void *context);
    void *context;
} gs_monitor;

/* Takes a result piece by piece. The bytes are valid during the call. Returning false ends the
 * call with GS_CANCELLED. Where a function yields JSON, each piece is one whole JSON value. */
typedef struct {
    bool (*write)(void *context, const char *bytes, size_t size);
    void *context;
} gs_sink;

/* ---- Stores ---- */

typedef struct gs_store gs_store;

typedef enum {
    GS_OPEN_EXISTING,
    GS_OPEN_OR_CREATE /* the file appears with its first version */
} gs_open_mode;

/* The caller closes `*opened` with gs_store_close. */
GS_API gs_status gs_store_open(const char *path, gs_open_mode mode, gs_store **opened,
                               gs_error *error);
/* Accepts NULL. */
GS_API void gs_store_close(gs_store *store);
/* Copies `monitor`, which then watches every call on the store. NULL removes it. */
GS_API void gs_store_monitor(gs_store *store, const gs_monitor *monitor);

/* ---- Input ---- */

/* A new store keeps `tokens`, `lowercase` and `masks`; later calls may leave them out, and a
 * rebuild may change them. */
typedef struct {
    const char *const *paths; /* "-" is standard input */
    size_t path_count;
    const char *text; /* read when there are no paths; with neither, standard input is */
    size_t text_size;
    const char *format;      /* as for --format, such as csv or whole; default: by extension */
    const char *column;      /* CSV column (name, or number from 1), JSON field or CoNLL-U field */
    const char *delimiter;   /* one character */
    const char *encoding;    /* an ICU converter's name; default UTF-8 */
    const char *const *keep; /* columns or fields to store as each sentence's metadata */
    size_t keep_count;
    bool no_header;     /* the table's first row is data */
    bool skip_bad;      /* skip and count bad rows in place of failing */
    uint64_t *skipped;  /* unless NULL, goes up by one for each of those rows */
    const char *tokens; /* words (default), spaces, chars or code */
    bool lowercase;
    const char *const *masks; /* each NAME=REGEX */
    size_t mask_count;
    const char *time;  /* the column or field that holds each sentence's own time */
    bool no_lowercase; /* for a rebuild: undoes `lowercase` */
} gs_input;

/* ---- Making versions ---- */

typedef struct {
    const char *tag;
    const char *message;
    const char *date; /* the batch's own, in ISO 8601 */
} gs_version_label;

typedef struct {
    const char *method; /* mdl (default), egrids or emile */
    gs_version_label label;
    bool each_file;      /* a version per file, tagged with its name less the extension */
    uint64_t batch_size; /* a version per this many sentences */
    bool rebuild;        /* read no input; relearn the stored corpus */
    bool again;          /* count input again that the store has already read */
    uint64_t seed;
    unsigned threads;     /* default: one per processor */
    double effort;        /* mdl: multiplies the search's budget; default 1 */
    unsigned pair_length; /* a new store's longest expression in `pairs`, in words */
    struct {
        unsigned beam;   /* default 3 */
        bool interleave; /* try all three operators at each step */
        double min_gain; /* stop below this gain in bits */
    } egrids;
    struct {
        unsigned context_support, expression_support, total_support; /* default 70, 70, 91 */
        unsigned context_length, expression_length; /* longest primary ones, in words */
        bool one_dimensional;
    } emile;
    const char *const *meta; /* each KEY=VALUE, added to the metadata of every sentence */
    size_t meta_count;
    /* Reads one file, through its rotations, or a pipe, until it closes or the monitor cancels the
     * call. What has been read by then is committed, and the call succeeds. */
    bool follow;
    double every;       /* seconds between the commits of `follow`; default 10 */
    const char *window; /* "30d", a number of batches, or "off"; the store remembers it */
} gs_learn_options;

/* Yields a JSON summary of each version as it is committed. `summaries` may be NULL. */
GS_API gs_status gs_learn(gs_store *store, const gs_input *input, const gs_learn_options *options,
                          const gs_sink *summaries, gs_error *error);

/* Commits the grammar in the one file, or the text, of `input` as a version. `format` is pcfg, cfg
 * or json; NULL goes by the extension. */
GS_API gs_status gs_import(gs_store *store, const gs_input *input, const char *format,
                           const gs_version_label *label, gs_error *error);

/* Commits `version`'s grammar and corpus again or, with `only`, the newest without its batch. */
GS_API gs_status gs_revert(gs_store *store, const char *version, bool only,
                           const gs_version_label *label, gs_error *error);

typedef struct {
    const char *set;      /* such as "genesis" or "speaker=Darcy"; NULL for all, with `matching` */
    const char *matching; /* only the sentences that hold this text */
    bool erase;           /* also from every earlier version, and from the file's bytes */
    bool dry_run;         /* change nothing */
    gs_version_label label;
} gs_forget_options;

/* Commits a version without some sentences, if there are any. Yields a JSON account of what went.
 */
GS_API gs_status gs_forget(gs_store *store, const gs_forget_options *options, const gs_sink *json,
                           gs_error *error);

/* Drops the history before `version` and returns the space. */
GS_API gs_status gs_prune(gs_store *store, const char *version, gs_error *error);

/* Names a type, given by id or by name, in every version. An empty name removes it. */
GS_API gs_status gs_name(gs_store *store, const char *type, const char *name, gs_error *error);

/* ---- Teaching ---- */

typedef enum { GS_PUT, GS_REMOVE, GS_SPLIT, GS_MERGE, GS_REJECT, GS_UNDO } gs_teach_action;

typedef struct {
    gs_teach_action action;
    const char *type;  /* by id or name; put makes it if the name is new */
    const char *other; /* merge: the type that goes into it; split: NULL, or the new type's name */
    /* Expressions; sentences to reject; or, to undo, corrections such as "7" and "9..12". */
    const char *const *texts;
    size_t count;
} gs_correction;

typedef struct {
    gs_version_label label;
    uint64_t seed;
    unsigned threads; /* default: one per processor */
} gs_teach_options;

/* Each makes a version, unless there is nothing new, and yields a JSON report. `json` may be NULL.
 */
GS_API gs_status gs_teach(gs_store *store, const gs_correction *asked,
                          const gs_teach_options *options, const gs_sink *json, gs_error *error);
/* Reads the one file, or the text, of `input`, whose format is lines or rasa. */
GS_API gs_status gs_teach_examples(gs_store *store, const gs_input *input,
                                   const gs_teach_options *options, const gs_sink *json,
                                   gs_error *error);

typedef struct {
    size_t count; /* of sentences; default 20 */
    bool json;    /* one JSON value, in place of lines that gs_teach_examples reads */
} gs_suggest_options;

/* Yields the sentences and members that are most worth a person's look. */
GS_API gs_status gs_suggest(gs_store *store, const gs_suggest_options *options, const gs_sink *text,
                            gs_error *error);

/* ---- Reports, each one JSON value ---- */

GS_API gs_status gs_log(gs_store *store, const char *version, const gs_sink *json, gs_error *error);

typedef struct {
    const char *version;
    const char *word; /* only the types that have this member */
    size_t limit;     /* types to list; SIZE_MAX for all */
} gs_types_options;

GS_API gs_status gs_types(gs_store *store, const gs_types_options *options, const gs_sink *json,
                          gs_error *error);

typedef struct {
    const char *version;
    const char *set; /* only these arrivals, as for `templates --in` */
    size_t limit;    /* default: all */
} gs_templates_options;

GS_API gs_status gs_templates(gs_store *store, const gs_templates_options *options,
                              const gs_sink *json, gs_error *error);

/* Lists up to `limit` items of each kind; 0 is the default, SIZE_MAX all. */
GS_API gs_status gs_show(gs_store *store, const char *version, const char *type, size_t limit,
                         const gs_sink *json, gs_error *error);

typedef struct {
    const char *from; /* default: the version before `to` */
    const char *to;
    const char *type; /* only what concerns this type */
    bool full;        /* every change, down to each rule */
} gs_diff_options;

/* The member "changed" says whether the versions differ. */
GS_API gs_status gs_diff(gs_store *store, const gs_diff_options *options, const gs_sink *json,
                         gs_error *error);

/* Each path that is given adds its measures. */
typedef struct {
    const char *version;
    const char *grammar;   /* the true grammar, in NLTK's notation */
    const char *trees;     /* bracketed trees, or CoNLL-U */
    const char *tags;      /* either of those, or word/TAG lines */
    const char *sentences; /* new sentences, one a line */
    uint64_t seed;
} gs_eval_options;

GS_API gs_status gs_eval(gs_store *store, const gs_eval_options *options, const gs_sink *json,
                         gs_error *error);

/* Damage is no failure of the call: it is listed in the member "problems". */
GS_API gs_status gs_check(gs_store *store, const char *version, const gs_sink *json,
                          gs_error *error);

/* ---- Using a grammar ---- */

typedef struct gs_grammar gs_grammar;

/* Loads one version. The caller closes `*opened` with gs_grammar_close, before the store. */
GS_API gs_status gs_grammar_open(gs_store *store, const char *version, gs_grammar **opened,
                                 gs_error *error);
/* Accepts NULL. */
GS_API void gs_grammar_close(gs_grammar *loaded);

typedef struct {
    const char *type;   /* its stable id */
    const char *label;  /* its name if it has one, else its id */
    size_t first, last; /* tokens from `first` up to, not including, `last` */
    size_t start, end;  /* the same stretch in code points of the input line */
    unsigned category;  /* shared by types that play one role; 0 for none */
} gs_span;

/* Where an exact text leaves the language. Tokens are described for people, as in "{" or number. */
typedef struct {
    uint64_t line, column; /* from 1; the column counts code points */
    const char *found;
    const char *const *expected;
    size_t expected_count;
} gs_syntax_error;

typedef struct {
    bool full;  /* the sentence is in the language */
    bool exact; /* the parser did not have to prune */
    double bits;
    const char *tree;
    const char *const *unknown; /* words that the grammar lacks */
    size_t unknown_count;
    const gs_span *spans; /* in the order of the tree's opening brackets */
    size_t span_count;
    const char *template_id; /* NULL if no template or frame fits */
    const gs_span *fields;   /* the spans that fill its places, in order */
    size_t field_count;
    const char *text;   /* as it came */
    const char *source; /* the path as given */
    uint64_t line;
    const char *metadata; /* a JSON object of the kept columns, or NULL */
    bool continues; /* a log's line that belongs to the one before; it has no analysis of its own */
    const gs_syntax_error *error; /* under the tokens "code", unless it is full; else NULL */
} gs_parse;

/* While `brief`, parsing is quicker, and its results have no bits (NaN), spans or fields. */
GS_API void gs_grammar_brief(gs_grammar *loaded, bool brief);

/* Takes one result, valid during the call. Returning false ends it with GS_CANCELLED. */
typedef bool gs_parse_callback(void *context, const gs_parse *result);

/* Parses each sentence of `input`, and hands over the results in order on the caller's thread. */
GS_API gs_status gs_parse_input(gs_grammar *loaded, const gs_input *input, unsigned threads,
                                gs_parse_callback *callback, void *context, gs_error *error);

/* Parses `text` as one sentence. `*result` is valid until the next call on `loaded`. */
GS_API gs_status gs_parse_text(gs_grammar *loaded, const char *text, size_t size,
                               const gs_parse **result, gs_error *error);

typedef struct {
    uint64_t count;
    uint64_t seed;
    unsigned max_length; /* in tokens */
    const char *type;    /* default: whole sentences */
    bool smoothed; /* draw from the whole model, which `bits` measures, not only the language */
    bool cover;    /* in place of `count` draws, a small set that uses every rule */
} gs_generate_options;

/* Yields each sentence as one piece, without a line end. */
GS_API gs_status gs_generate(gs_grammar *loaded, const gs_generate_options *options,
                             const gs_sink *sentences, gs_error *error);

typedef struct {
    const char *version;
    const char *format; /* pcfg (default), cfg, lark, antlr, gbnf, jsgf, dot, json, csv, classes */
    const char *type;   /* only this type and what it derives */
    int64_t min_frequency;
} gs_export_options;

GS_API gs_status gs_export(gs_store *store, const gs_export_options *options, const gs_sink *text,
                           gs_error *error);

/* Yields one self-contained HTML page. */
GS_API gs_status gs_report(gs_store *store, const char *version, const gs_sink *html,
                           gs_error *error);

/* ---- Sets of sentences ----
 * A set is written as for the command: "genesis..malachi", "speaker=Darcy,date=2027-01". Where one
 * may be NULL, that is the whole corpus. Callbacks take results that are valid during the call, and
 * returning false ends it with GS_CANCELLED. */

/* Takes the occurrences from `first` to `last`, both included. */
typedef bool gs_run_callback(void *context, int64_t first, int64_t last);

GS_API gs_status gs_pick(gs_store *store, const char *version, const char *set,
                         gs_run_callback *callback, void *context, gs_error *error);

typedef struct {
    const char *version;
    const char *left, *right; /* sets; "rest" is all but the other */
    /* Unless NULL, text outside the store that stands in for that set. */
    const gs_input *left_text, *right_text;
    const char *over; /* adds a trend by this key; the sets may then be left out */
    size_t limit;     /* findings of each kind for each set; default: all */
} gs_compare_options;

/* Yields one JSON value, whose member "count" is the number of findings. */
GS_API gs_status gs_compare(gs_store *store, const gs_compare_options *options, const gs_sink *json,
                            gs_error *error);

typedef struct {
    const char *version;
    const char *pattern; /* words, * for any one token, and {TYPE} for a span of that type */
    const char *set;
    const char *sort; /* left, match or right; default: in order of arrival */
} gs_find_options;

typedef struct {
    int64_t occurrence, sentence;
    int64_t version; /* that brought it */
    const char *source;
    int64_t line;
    const char *metadata;             /* a JSON object, or NULL */
    size_t first, last, start, end;   /* as in a gs_span */
    const char *left, *match, *right; /* together, the raw text */
    const char *const *fillers;       /* the raw text of each * and {TYPE} */
    size_t filler_count;
} gs_hit;

typedef bool gs_hit_callback(void *context, const gs_hit *hit);

GS_API gs_status gs_find(gs_store *store, const gs_find_options *options, gs_hit_callback *callback,
                         void *context, gs_error *error);
/* Yields one JSON value that counts the hits, and what fills each * and {TYPE}. */
GS_API gs_status gs_find_counts(gs_store *store, const gs_find_options *options,
                                const gs_sink *json, gs_error *error);

typedef struct {
    const char *version;
    const char *type; /* only the spans of this type */
    int64_t sentence; /* unless 0, only those of this sentence */
} gs_spans_options;

typedef struct {
    int64_t sentence;
    const char *type, *name; /* `name` may be NULL */
    size_t first, last;
    const char *expression; /* its tokens, joined by spaces */
} gs_stored_span;

typedef bool gs_span_callback(void *context, const gs_stored_span *span);

/* Hands over the spans of the stored trees, sentence by sentence. */
GS_API gs_status gs_spans(gs_store *store, const gs_spans_options *options,
                          gs_span_callback *callback, void *context, gs_error *error);

/* ---- SQL ---- */

struct sqlite3;

/* Lends a connection that can only read, on which the views show `version`. It is valid until
 * the next gs_connection on the store, or gs_store_close. */
GS_API gs_status gs_connection(gs_store *store, const char *version, struct sqlite3 **connection,
                               gs_error *error);
/* The same, but good only for the one statement `query`. For an older version this is much quicker
 * if the query reads no members, bigrams or pairs, which have to be recounted. */
GS_API gs_status gs_connection_for(gs_store *store, const char *version, const char *query,
                                   struct sqlite3 **connection, gs_error *error);

#ifdef __cplusplus
}
#endif

#endif
