#include "store/reader.h"

#include "store/codec.h"
#include "store/shapes.h"

static const char READER[] = {
#include "src/store/reader.sql.inc"
};

typedef enum {
    TYPES,
    RULE,
    RULES_OF,
    RULES_WITH_BODY,
    ANCHORED_RULES,
    SENTENCES,
    SENTENCE_ID
} statement;

static sql_query *kept(reader *in, statement which)
{
    static const char *const NAMES[READER_STATEMENTS] = {
        "types",          "rule",      "rules_of",   "rules_with_body",
        "anchored_rules", "sentences", "sentence_id"};
    if (!in->statements[which])
        in->statements[which] = sql_prepare(in->store, in->memory, READER, NAMES[which]);
    return in->statements[which];
}

static sql_query *prepare(const reader *in, const char *name)
{
    return sql_prepare(in->store, in->memory, READER, name);
}

static uint32_t read_id(sql_query *row, int column)
{
    return (uint32_t)sql_get_below(row, column, STORED_ID_BOUND);
}

double read_prior(const reader *in, sql_query *row, int column)
{
    double prior = sql_get_real(row, column);
    if (!(prior >= 0 && prior < 1e100))
        store_damaged(in->store, in->memory, "a prior is out of range");
    return prior;
}

/* ---- Symbols ---- */

enum { ID, SYMBOL, NAME, FIRST_VERSION, SINCE, USES, PRIOR, RULES, MENTIONS, TRAITS };

static type_traits traits_of_row(sql_query *row, region *memory)
{
    enum { OPEN = TRAITS, SPELLING_ORDER, HELPER, KIND, CATEGORY, PATTERN };
    return (type_traits){
        .open = (uint8_t)sql_get_below(row, OPEN, OPEN_TO_ANY + 1),
        .order = (uint8_t)sql_get_below(row, SPELLING_ORDER, UINT8_MAX),
        .helper = sql_get_below(row, HELPER, 2),
        .kind = sql_get_below(row, KIND, 2),
        .category = read_id(row, CATEGORY),
        .pattern = sql_is_null(row, PATTERN) ? NULL : sql_copy_text(row, PATTERN, memory)};
}

static void take_type(reader *in, sql_query *row)
{
    grammar *g = in->model->grammar;
    uint32_t stored = read_id(row, ID);
    if (table_get(in->types, stored, ID_NONE) != ID_NONE)
        return;
    symbol_id id = stored == START_SYMBOL ? START_SYMBOL : grammar_new_type(g);
    *table_at(in->types, stored) = id;
    type_entry entry = {sql_copy_text(row, SYMBOL, g->memory),
                        sql_is_null(row, NAME) ? NULL : sql_copy_text(row, NAME, g->memory),
                        sql_get_int(row, FIRST_VERSION), read_id(row, SINCE),
                        .traits = traits_of_row(row, g->memory)};
    vec_resize(in->memory, &in->entries, MAX(in->entries.count, g->symbols.count));
    in->entries.at[id] = entry;
    symbol *s = &g->symbols.at[id];
    s->origin = stored;
    s->text = entry.name ? entry.name : entry.id;
    s->traits = entry.traits;
    s->stored =
        (symbol_counts){sql_get_below(row, USES, STORED_COUNT_BOUND), read_prior(in, row, PRIOR),
                        read_id(row, RULES), in->newest ? read_id(row, MENTIONS) : 0};
}

static void take_types(reader *in, int64_t first, int64_t last, bool as_absent)
{
    sql_query *row = sql_bind(kept(in, TYPES), sql_int(in->version), sql_int(first), sql_int(last),
                              sql_int(as_absent));
    while (sql_next(row))
        take_type(in, row);
}

symbol_id read_type(reader *in, uint32_t stored)
{
    if (table_get(in->types, stored, ID_NONE) == ID_NONE)
        take_types(in, stored, stored, true);
    return (symbol_id)table_get(in->types, stored, ID_NONE);
}

void read_all_types(reader *in)
{
    take_types(in, INT64_MIN, INT64_MAX, true);
}

static symbol_id known_type(const reader *in, uint32_t stored)
{
    symbol_id id = (symbol_id)table_get(in->types, stored, ID_NONE);
    if (id == ID_NONE)
        store_damaged(in->store, in->memory, "a rule names a type that is not in the grammar");
    return id;
}

static symbol_id take_word(const reader *in, const char *text, size_t size)
{
    grammar *g = in->model->grammar;
    size_t known = g->symbols.count;
    symbol_id id = grammar_word(g, text, size);
    if (id >= known && (!size || utf8_prefix(g->symbols.at[id].text) != size))
        store_damaged(in->store, in->memory, "a word is empty or not UTF-8");
    return id;
}

void read_word_ids(reader *in, bool all)
{
    grammar *g = in->model->grammar;
    for (sql_query *row = prepare(in, "words"); sql_next(row);) {
        const char *text = sql_get_text(row, 1);
        symbol_id id =
            all ? take_word(in, text, strlen(text)) : grammar_find_word(g, text, strlen(text));
        if (id != ID_NONE)
            g->symbols.at[id].origin = read_id(row, 0);
    }
    for_each (s, &g->symbols)
        if (s->origin == ID_NONE && !all)
            store_damaged(in->store, in->memory, "a rule has a word that is not stored");
}

/* ---- Rules ---- */

static void count_in_grammar(reader *in, rule_id id, stored_weight weight)
{
    grammar_count(in->model->grammar, id, weight.frequency, weight.prior);
}

stored_weight read_weight(reader *in, sql_query *row)
{
    int64_t since = sql_get_int(row, RULE_SINCE);
    if (since > in->version)
        return past_weight(&in->past, read_id(row, RULE_ID), since);
    return (stored_weight){sql_get_below(row, RULE_FREQUENCY, STORED_COUNT_BOUND),
                           read_prior(in, row, RULE_PRIOR)};
}

/* Uses that exceed their type's would give a probability above 1. A type's prior is a running sum,
 * so it may have rounded a little below its parts. */
static void require_within_type(const reader *in, stored_weight weight, symbol_counts type)
{
    if (total_weight(weight) > ((double)type.uses + type.prior) * (1 + 1e-6) ||
        (total_weight(weight) > 0 && !type.rules))
        store_damaged(in->store, in->memory, "a rule has more uses than its type");
}

rule_id read_rule_of_row(reader *in, sql_query *row)
{
    grammar *g = in->model->grammar;
    uint32_t stored = read_id(row, RULE_ID);
    rule_id id = (rule_id)table_get(in->rules, stored, ID_NONE);
    if (id != ID_NONE)
        return id;
    stored_weight weight = read_weight(in, row);
    if (total_weight(weight) == 0 && !in->takes_absent_rules)
        return ID_NONE;
    symbol_id head = known_type(in, read_id(row, RULE_HEAD));
    require_within_type(in, weight, g->symbols.at[head].stored);
    const char *body = sql_get_text(row, RULE_BODY);
    in->symbols.count = 0;
    for (spelled_symbol part; next_symbol(&body, &part);)
        vec_push(in->memory, &in->symbols,
                 part.type == ID_NONE ? take_word(in, part.word, part.size)
                                      : known_type(in, part.type));
    if (!in->symbols.count)
        store_damaged(in->store, in->memory, "a rule has no body");
    id = grammar_rule(g, head, in->symbols.at, (uint32_t)in->symbols.count);
    if (g->rules.at[id].origin != ID_NONE)
        store_damaged(in->store, in->memory, "a rule is stored twice");
    g->rules.at[id].origin = stored;
    *table_at(in->rules, stored) = id;
    vec_resize(in->memory, &in->rule_since, g->rules.count);
    in->rule_since.at[id] = read_id(row, RULE_SINCE);
    in->count_rule(in, id, weight);
    return id;
}

rule_id read_rule(reader *in, uint32_t stored)
{
    rule_id id = (rule_id)table_get(in->rules, stored, ID_NONE);
    if (id != ID_NONE)
        return id;
    for (sql_query *row = sql_bind(kept(in, RULE), sql_int(stored)); sql_next(row);)
        id = read_rule_of_row(in, row);
    return id;
}

void read_rules_with_body(reader *in, symbol_id head, const symbol_id *body, uint32_t length,
                          id_list *found)
{
    const grammar *g = in->model->grammar;
    spell_body(in->memory, g, &(rule){.body = body, .length = length}, &in->text);
    sql_query *row = sql_bind(kept(in, RULES_WITH_BODY), sql_chars(in->text.at, in->text.count),
                              sql_int(head == ID_NONE ? 0 : g->symbols.at[head].origin),
                              sql_int(head == ID_NONE ? ID_NONE : g->symbols.at[head].origin));
    while (sql_next(row)) {
        rule_id id = read_rule_of_row(in, row);
        if (found && id != ID_NONE)
            vec_push(in->memory, found, id);
    }
}

sql_query *rows_of_head(reader *in, symbol_id head)
{
    return sql_bind(kept(in, RULES_OF), sql_int(in->model->grammar->symbols.at[head].origin));
}

static void take_rules_within(reader *in, sql_query *row, const interner *words)
{
    while (sql_next(row)) {
        const char *body = sql_get_text(row, RULE_BODY);
        bool is_within = true;
        for (spelled_symbol part; is_within && next_symbol(&body, &part);)
            is_within =
                part.type != ID_NONE || interner_find(words, part.word, part.size) != ID_NONE;
        if (is_within)
            read_rule_of_row(in, row);
    }
}

void read_rules_within(reader *in, const interner *words)
{
    if (in->whole)
        return;
    take_rules_within(in, sql_bind(prepare(in, "retired_rules"), sql_int(in->version)), words);
    for (uint32_t word = 0; word < interner_count(words); word++)
        take_rules_within(
            in, sql_bind(kept(in, ANCHORED_RULES), sql_text(interner_bytes(words, word))), words);
}

static bool has_one_word(sql_query *row)
{
    const char *body = sql_get_text(row, RULE_BODY);
    spelled_symbol first;
    return next_symbol(&body, &first) && first.type == ID_NONE && !*body;
}

/* Reads those of the listed rules that are not for one word, and frees the list. */
static void take_phrase_rules(reader *in, id_list *stored)
{
    vec_sort(stored, ids_ascending);
    for_each (id, stored)
        for (sql_query *row = sql_bind(kept(in, RULE), sql_int(*id)); sql_next(row);)
            if (!has_one_word(row))
                read_rule_of_row(in, row);
    vec_free(stored);
}

int64_t read_wordless_rules(reader *in, int64_t limit)
{
    if (in->whole)
        return 0;
    int64_t count = 0;
    if (limit < INT64_MAX) {
        sql_query *row = sql_bind(prepare(in, "first_wordless_rules"), sql_int(limit));
        for (; sql_next(row); count++)
            read_rule_of_row(in, row);
        return count;
    }
    id_list stored = {0};
    shapes_list_rules(in, &stored);
    count = (int64_t)stored.count;
    take_phrase_rules(in, &stored);
    return count;
}

void read_phrase_rules(reader *in)
{
    id_list stored = {0};
    shapes_list_rules(in, &stored);
    sql_query *row = sql_bind(prepare(in, "other_phrase_rules"), sql_int(in->version));
    while (sql_next(row))
        vec_push(in->memory, &stored, read_id(row, 0));
    take_phrase_rules(in, &stored);
}

void read_rare_word_rules(reader *in, int64_t frequency, size_t count)
{
    id_list latest = {0};
    sql_query *row =
        sql_bind(prepare(in, "rare_word_rules"), sql_int(in->version), sql_int(frequency));
    while (latest.count < count && sql_next(row)) {
        stored_weight weight = read_weight(in, row);
        if (has_one_word(row) && total_weight(weight) > 0 && weight.frequency <= frequency)
            vec_push(in->memory, &latest, read_id(row, RULE_ID));
    }
    sql_reset(row);
    while (latest.count)
        read_rule(in, latest.at[--latest.count]);
    vec_free(&latest);
}

static void take_all_rules(reader *in, bool absent_too)
{
    sql_query *row = sql_bind(prepare(in, "all_rules"), sql_int(in->version), sql_int(absent_too));
    while (sql_next(row))
        read_rule_of_row(in, row);
    in->whole = true;
}

void read_all_rules(reader *in)
{
    if (!in->whole)
        take_all_rules(in, false);
}

void read_rules_of_all_time(reader *in)
{
    in->takes_absent_rules = true;
    take_all_rules(in, true);
}

/* ---- Sentences ---- */

/* The rule that a packed derivation leaves out. A word mostly has the one that it had last. */
static rule_id word_rule(reader *in, symbol_id head, symbol_id word)
{
    grammar *g = in->model->grammar;
    if (word >= in->word_rules.count)
        vec_resize(in->memory, &in->word_rules, g->symbols.count);
    rule_id id = in->word_rules.at[word] - 1;
    if (id != ID_NONE && g->rules.at[id].head == head)
        return id;
    id = grammar_find_rule(g, head, &word, 1);
    if (id == ID_NONE || g->rules.at[id].origin == ID_NONE) {
        read_rules_with_body(in, head, &word, 1, NULL);
        id = grammar_find_rule(g, head, &word, 1);
    }
    in->word_rules.at[word] = id + 1;
    return id;
}

/* Fills `tree` from `stored_rules`, whose ids have been made the model's. False if they do not
 * derive the words from S. */
static bool unpack_tree(reader *in, const symbol_id *words, uint32_t length)
{
    id_list *expected = &in->expected;
    const grammar *g = in->model->grammar;
    const id_list *written = &in->stored_rules;
    size_t used = 0;
    uint32_t position = 0;
    in->tree.count = expected->count = 0;
    vec_push(in->memory, expected, START_SYMBOL);
    while (expected->count && position < length) {
        symbol_id next = expected->at[--expected->count];
        if (is_word(g, next)) {
            if (next != words[position++])
                return false;
            continue;
        }
        bool is_written = used < written->count && g->rules.at[written->at[used]].head == next;
        rule_id id = is_written ? written->at[used++] : word_rule(in, next, words[position]);
        if (id == ID_NONE || !rule_is_live(&g->rules.at[id]))
            return false;
        vec_push(in->memory, &in->tree, id);
        const rule *r = &g->rules.at[id];
        vec_reserve(in->memory, expected, expected->count + r->length);
        for (uint32_t i = r->length; i--;)
            expected->at[expected->count++] = r->body[i];
    }
    return !expected->count && position == length && used == written->count;
}

derivation read_derivation(reader *in, sentence_id id, sql_query *row, int column)
{
    size_t size;
    const void *packed = sql_get_blob(row, column, &size);
    in->stored_rules.count = 0;
    bool is_sound = unpack_numbers(in->memory, packed, size, &in->stored_rules);
    for_each (used, &in->stored_rules)
        is_sound = is_sound && (*used = read_rule(in, *used)) != ID_NONE;
    const sentence *s = &in->model->sentences.at[id];
    if (!is_sound || !unpack_tree(in, s->words, s->length))
        store_damaged(in->store, in->memory, "a derivation does not yield its sentence");
    return (derivation){
        region_copy(in->model->memory, in->tree.at, in->tree.count * sizeof(rule_id)),
        (uint32_t)in->tree.count};
}

static sentence_id take_sentence(reader *in, sql_query *row, bool absent_too)
{
    enum { TEXT = 1, OCCURRENCES, DERIVATION };
    uint32_t stored = read_id(row, 0);
    sentence_id id = (sentence_id)table_get(in->sentence_ids, stored, ID_NONE);
    int64_t count = sql_get_below(row, OCCURRENCES, STORED_COUNT_BOUND);
    if (id != ID_NONE || (!count && !absent_too))
        return id;
    in->symbols.count = 0;
    for (const char *word = sql_get_text(row, TEXT), *end;; word = end + 1) {
        end = strchrnul(word, ' ');
        vec_push(in->memory, &in->symbols, take_word(in, word, (size_t)(end - word)));
        if (!*end)
            break;
    }
    id = model_add_sentence(in->model, in->symbols.at, (uint32_t)in->symbols.count, 0);
    sentence *s = &in->model->sentences.at[id];
    if (s->origin != ID_NONE || s->count)
        store_damaged(in->store, in->memory,
                      "a sentence is stored twice, or missing from its index");
    *table_at(in->sentence_ids, stored) = id;
    s->origin = stored;
    s->count = count;
    if (count)
        s->tree = read_derivation(in, id, row, DERIVATION);
    if (in->marks_stored) {
        s->stored_count = count;
        s->stored_tree = s->tree;
    }
    return id;
}

static sentence_id take_sentences(reader *in, int64_t first, int64_t last, bool absent_too)
{
    sentence_id id = ID_NONE;
    sql_query *row =
        sql_bind(kept(in, SENTENCES), sql_int(in->version), sql_int(first), sql_int(last));
    while (sql_next(row))
        id = take_sentence(in, row, absent_too);
    return id;
}

sentence_id read_sentence(reader *in, uint32_t stored)
{
    sentence_id id = (sentence_id)table_get(in->sentence_ids, stored, ID_NONE);
    return id != ID_NONE ? id : take_sentences(in, stored, stored, false);
}

sentence_id read_sentence_of_words(reader *in, const symbol_id *words, uint32_t length)
{
    spell_words(in->memory, in->model->grammar, words, length, &in->text);
    int64_t stored = sql_scalar(sql_bind(kept(in, SENTENCE_ID), sql_int(sentence_hash(&in->text)),
                                         sql_chars(in->text.at, in->text.count)),
                                0);
    return stored ? take_sentences(in, stored, stored, true) : ID_NONE;
}

void read_all_sentences(reader *in, bool absent_too)
{
    take_sentences(in, INT64_MIN, INT64_MAX, absent_too);
}

void reader_open(reader *in, gs_store *store, region *memory, model *m, int64_t version)
{
    *in = (reader){store,
                   memory,
                   version,
                   .model = m,
                   .types = table_new(memory),
                   .rules = table_new(memory),
                   .sentence_ids = table_new(memory),
                   .count_rule = count_in_grammar,
                   .past = {store, memory, .version = version}};
    for (sql_query *row = sql_bind(prepare(in, "version"), sql_int(version)); sql_next(row);) {
        in->sentences = sql_get_below(row, 0, STORED_COUNT_BOUND);
        in->tokens = sql_get_below(row, 1, STORED_COUNT_BOUND);
        in->rule_count = sql_get_int(row, 2);
        in->newest = sql_get_int(row, 3);
    }
    take_types(in, INT64_MIN, INT64_MAX, false);
    /* A grammar may have no rules at all. */
    if (read_type(in, START_SYMBOL) != ID_NONE)
        return;
    if (version)
        store_damaged(store, memory, "the type of sentences is missing");
    *table_at(in->types, START_SYMBOL) = START_SYMBOL;
}
