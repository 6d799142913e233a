/* Loads the newest version, and checks what is stored about its sentences and symbols. */
#include <inttypes.h>

#include "store/check/inspection.h"
#include "store/codec.h"
#include "store/shapes.h"

static const char NEWEST[] = {
#include "src/store/check/newest.sql.inc"
};

enum { RULE_ANCHOR = RULE_SINCE + 1 };
enum { SENTENCE_ID, SENTENCE_HASH, SENTENCE_LENGTH };
enum { WORD_ID, WORD_TEXT, WORD_MENTIONS, WORD_FREQUENCY };

static sql_query *rows_of(const inspection *check, region *scratch, const char *name)
{
    return sql_prepare(check->store, scratch, NEWEST, name);
}

void check_derivations(inspection *check, region *scratch)
{
    (void)scratch;
    check->walk = rewind_open(check->store, check->memory);
    check->in = check->walk->in;
}

static void check_sentence_keys(inspection *check, region *scratch)
{
    const model *m = check->in.model;
    text_buffer text = {0};
    for (sql_query *row = rows_of(check, scratch, "sentences"); sql_next(row);) {
        uint64_t id = (uint64_t)sql_get_int(row, SENTENCE_ID);
        const sentence *s = &m->sentences.at[table_get(check->in.sentence_ids, id, 0)];
        spell_words(scratch, m->grammar, s->words, s->length, &text);
        if (sql_get_int(row, SENTENCE_HASH) != sentence_hash(&text) ||
            sql_get_int(row, SENTENCE_LENGTH) != s->length)
            add_problem(check, "sentence %" PRIu32 " has the wrong hash or length", s->origin);
    }
}

static void check_words(inspection *check, region *scratch)
{
    const grammar *g = check->in.model->grammar;
    uint64_t *frequencies = NEW(scratch, uint64_t, g->symbols.count);
    for_each (s, &check->in.model->sentences)
        for (uint32_t i = 0; i < s->length; i++)
            frequencies[s->words[i]] += (uint64_t)s->count;
    for (sql_query *row = rows_of(check, scratch, "words"); sql_next(row);) {
        const char *text = sql_get_text(row, WORD_TEXT);
        symbol_id id = grammar_find_word(g, text, strlen(text));
        if (sql_get_int(row, WORD_MENTIONS) != g->symbols.at[id].counts.mentions ||
            (uint64_t)sql_get_int(row, WORD_FREQUENCY) != frequencies[id])
            add_problem(check, "the counts of the word '%s' differ from a recount", text);
    }
    for_each (s, &g->symbols)
        if (s->origin == ID_NONE)
            add_problem(check, "the word '%s' is used, but not stored", s->text);
}

static void check_type_mentions(inspection *check)
{
    for_each (s, &check->in.model->grammar->symbols)
        if (!s->is_word &&
            check->walk->stored_types[s - check->in.model->grammar->symbols.at].mentions !=
                s->counts.mentions)
            add_problem(check, "the mentions of %s differ from a recount", s->text);
}

/* A batch would not load a rule whose anchor is none of its words. */
static bool has_right_anchor(const grammar *g, const rule *r, sql_query *row)
{
    if (sql_is_null(row, RULE_ANCHOR) || !rule_is_live(r))
        return sql_is_null(row, RULE_ANCHOR) && !rule_is_live(r);
    int64_t anchor = sql_get_int(row, RULE_ANCHOR);
    if (rule_is_lexical(r))
        return anchor == -(int64_t)g->symbols.at[r->body[0]].origin;
    for (uint32_t i = 0; i < r->length; i++)
        if (is_word(g, r->body[i]) && g->symbols.at[r->body[i]].origin == anchor)
            return true;
    return r->arity == r->length && anchor == 0;
}

static void check_anchors(inspection *check, region *scratch)
{
    const grammar *g = check->in.model->grammar;
    for (sql_query *row = rows_of(check, scratch, "rules"); sql_next(row);) {
        uint64_t id = (uint64_t)sql_get_int(row, RULE_ID);
        const rule *r = &g->rules.at[table_get(check->in.rules, id, 0)];
        if (!has_right_anchor(g, r, row))
            add_problem(check, "rule %" PRIu32 " is filed under the wrong word", r->origin);
    }
}

static void check_shapes(inspection *check, region *scratch)
{
    grammar *g = check->in.model->grammar;
    shape_list shapes = {0};
    text_buffer packed = shapes_fetch(check->store, scratch);
    shapes_unpack(&check->in, &packed, &shapes);
    bool *is_listed = NEW(scratch, bool, g->rules.count);
    for_each (shape, &shapes) {
        rule_id id = grammar_find_rule(g, shape->head, shape->body, shape->length);
        if (id != ID_NONE && g->rules.at[id].origin == shape->id)
            is_listed[id] = true;
        else
            add_problem(check, "rule %" PRIu32 " is wrong in the list of shapes", shape->id);
    }
    for_each (r, &g->rules)
        if (rule_is_live(r) && r->arity == r->length && !is_listed[r - g->rules.at])
            add_problem(check, "rule %" PRIu32 " is missing from the list of shapes", r->origin);
}

void check_symbols(inspection *check, region *scratch)
{
    check_sentence_keys(check, scratch);
    check_words(check, scratch);
    check_type_mentions(check);
    check_anchors(check, scratch);
    check_shapes(check, scratch);
}
