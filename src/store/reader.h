/* The one loader. It reads any version's types into a model, and then its rules and sentences by
 * index, as far as they are asked for. It trusts no row. No statement of its own stays under way
 * between calls, so it may outlast a transaction. */
#ifndef STORE_READER_H
#define STORE_READER_H

#include "base/table.h"
#include "grammar/model.h"
#include "store/past_rules.h"
#include "store/sql.h"

/* The columns that a query for rules begins with. */
enum { RULE_ID, RULE_HEAD, RULE_BODY, RULE_FREQUENCY, RULE_PRIOR, RULE_SINCE };

typedef struct {
    const char *id, *name; /* as users see them; `name` may be NULL */
    int64_t first_version, since;
    type_traits traits;
    struct head_summary *rules; /* see excerpt.h */
} type_entry;

typedef struct reader reader;

/* Gives a rule that has just been read its weight. */
typedef void rule_counter(reader *in, rule_id id, stored_weight weight);

enum { READER_STATEMENTS = 7 };

struct reader {
    gs_store *store;
    region *memory;
    int64_t version;
    bool newest;                           /* it was so when the reader was opened */
    int64_t sentences, tokens, rule_count; /* of the whole version */
    /* A type's `stored` counts are the version's, and its text is its name or else its id. Rules
     * are counted by grammar_count, so a type's `counts` cover only those that have been read. */
    model *model;
    VEC(type_entry) entries; /* by symbol, for types */
    id_list rule_since;      /* by rule: the version from which its row has stood as it is */
    bool whole;              /* every rule has been read */
    table *types, *rules, *sentence_ids; /* from stored ids to the model's */

    /* Set these before reading any rule. */
    rule_counter *count_rule;
    bool takes_absent_rules; /* those that are asked for, but are not in the version */
    bool marks_stored;       /* a sentence gets its stored count and derivation too */

    past_weights past;
    sql_query *statements[READER_STATEMENTS]; /* those that are used again and again */
    id_list word_rules;                       /* by word: 1 + the rule for it that was last found */
    id_list symbols, stored_rules, tree, expected; /* scratch */
    text_buffer text;                              /* likewise */
};

/* Reads the version's types into `m`. Version 0 is a store that is being created. */
void reader_open(reader *in, gs_store *store, region *memory, model *m, int64_t version);

/* ---- Types. One that the version lacks has no stored counts. ---- */

/* ID_NONE if the store has never had it. */
symbol_id read_type(reader *in, uint32_t stored);
void read_all_types(reader *in);

/* ---- Rules. ID_NONE stands for one that the version lacks. ---- */

rule_id read_rule(reader *in, uint32_t stored);
/* These two take a rule's row as it is now. */
rule_id read_rule_of_row(reader *in, sql_query *row);
stored_weight read_weight(reader *in, sql_query *row);
/* The rows of all the rules that a type has ever had. Read them to the end. */
sql_query *rows_of_head(reader *in, symbol_id head);
double read_prior(const reader *in, sql_query *row, int column);
/* Of one head, or of any for ID_NONE. The symbols must have origins, but for words. Appends them to
 * `found`, unless that is NULL. */
void read_rules_with_body(reader *in, symbol_id head, const symbol_id *body, uint32_t length,
                          id_list *found);
/* The first `limit` of the rules without words that are still in the newest version. Returns how
 * many there were. */
int64_t read_wordless_rules(reader *in, int64_t limit);
/* With those, every rule that a sentence of these words could use. */
void read_rules_within(reader *in, const interner *words);
/* The next three add rules in order of their stored ids. All but those of one word: */
void read_phrase_rules(reader *in);
/* Of those of one word, the latest `count` with a frequency up to `frequency`. */
void read_rare_word_rules(reader *in, int64_t frequency, size_t count);
void read_all_rules(reader *in);
/* Every rule that is stored, in the version or not, after read_all_types. */
void read_rules_of_all_time(reader *in);
/* Gives the words their origins, in one pass. With `all`, adds those that the model lacks. */
void read_word_ids(reader *in, bool all);

/* ---- Sentences. Each comes with its count and its derivation, whose rules count it already. ----
 */

/* ID_NONE for a sentence that is not in the version's corpus. */
sentence_id read_sentence(reader *in, uint32_t stored);
/* The same by its words, but one that is stored and out of the corpus comes with no count. */
sentence_id read_sentence_of_words(reader *in, const symbol_id *words, uint32_t length);
/* With `absent_too`, also those that are out of the corpus. */
void read_all_sentences(reader *in, bool absent_too);
/* A packed derivation of a sentence that has been read. It lives in the model's region. */
derivation read_derivation(reader *in, sentence_id id, sql_query *row, int column);

#endif
