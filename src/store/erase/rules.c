/* An imported rule needs no sentence to stay, so it could give erased text away. It does if it has
 * a word, or a stretch of words, that an erased sentence has and no other does. */
#include "store/codec.h"
#include "store/erase/erase.h"
#include "store/sql.h"

static const char RULES[] = {
#include "src/store/erase/rules.sql.inc"
};

enum { IN_ERASED = 1, IN_KEPT = 2 };

typedef struct {
    region *memory;
    /* The stretches of the imported rules, and all that they begin with. Each is the number of the
     * stretch that lacks its last word, and then that word. */
    interner *stretches;
    VEC(uint8_t) seen;       /* by stretch */
    VEC(table_entry) owners; /* a stretch, and a stored rule that has it */
    text_buffer key;
} stretch_index;

static const text_buffer *key_of(stretch_index *index, uint32_t before, const char *word,
                                 size_t size)
{
    index->key.count = 0;
    vec_append(index->memory, &index->key, (const char *)&before, sizeof before);
    vec_append(index->memory, &index->key, word, size);
    return &index->key;
}

static uint32_t add_stretch(stretch_index *index, uint32_t before, spelled_symbol last,
                            int64_t owner)
{
    const text_buffer *key = key_of(index, before, last.word, last.size);
    uint32_t stretch = interner_add(index->stretches, key->at, key->count);
    vec_push(index->memory, &index->owners, (table_entry){stretch, owner});
    return stretch;
}

/* Returns whether the body's words hold the text. */
static bool index_body(stretch_index *index, int64_t owner, const char *body, const char *text)
{
    uint32_t stretch = ID_NONE;
    text_buffer words = {0};
    for (spelled_symbol part; next_symbol(&body, &part);) {
        bool is_type = part.type != ID_NONE;
        if (!is_type && stretch != ID_NONE)
            add_stretch(index, ID_NONE, part, owner);
        stretch = is_type ? ID_NONE : add_stretch(index, stretch, part, owner);
        vec_append(index->memory, &words, part.word, is_type ? 0 : part.size);
        vec_push(index->memory, &words, ' ');
    }
    bool has_text = text && words.count && memmem(words.at, words.count, text, strlen(text));
    vec_free(&words);
    return has_text;
}

static const char *word_after(const char *word)
{
    const char *end = strchrnul(word, ' ');
    return end + !!*end;
}

static void mark_stretches(stretch_index *index, const char *text, uint8_t mark)
{
    for (const char *start = text; *start; start = word_after(start)) {
        uint32_t stretch = ID_NONE;
        for (const char *word = start; *word; word = word_after(word)) {
            const text_buffer *key = key_of(index, stretch, word, strcspn(word, " "));
            stretch = interner_find(index->stretches, key->at, key->count);
            if (stretch == ID_NONE)
                break;
            index->seen.at[stretch] |= mark;
        }
    }
}

static void mark_sentences(gs_store *store, stretch_index *index, const arrival_set *arrivals)
{
    table *marks = table_new(index->memory);
    for (sql_query *row = sql_prepare(store, index->memory, RULES, "arrivals"); sql_next(row);)
        *table_at(marks, (uint64_t)sql_get_int(row, 1)) |=
            set_has(arrivals, sql_get_int(row, 0)) ? IN_ERASED : IN_KEPT;
    vec_resize(index->memory, &index->seen, interner_count(index->stretches));
    for (sql_query *row = sql_prepare(store, index->memory, RULES, "sentences"); sql_next(row);)
        mark_stretches(index, sql_get_text(row, 1),
                       (uint8_t)table_get(marks, (uint64_t)sql_get_int(row, 0), 0));
}

table *find_telltale_rules(gs_store *store, region *memory, const arrival_set *arrivals,
                           const char *text)
{
    table *found = table_new(memory);
    region *scratch = region_child(memory);
    stretch_index index = {scratch, .stretches = interner_new(scratch)};
    for (sql_query *row = sql_prepare(store, scratch, RULES, "imported"); sql_next(row);)
        if (index_body(&index, sql_get_int(row, 0), sql_get_text(row, 1), text))
            *table_at(found, (uint64_t)sql_get_int(row, 0)) = true;
    if (index.owners.count)
        mark_sentences(store, &index, arrivals);
    for_each (owner, &index.owners)
        if (index.seen.at[owner->key] == IN_ERASED)
            *table_at(found, (uint64_t)owner->value) = true;
    region_close(scratch);
    return found;
}

static bool names_empty_type(const grammar *g, const rule *r)
{
    for (uint32_t i = 0; i < r->length; i++)
        if (!is_word(g, r->body[i]) && !g->symbols.at[r->body[i]].counts.rules)
            return true;
    return false;
}

void drop_priors(grammar *g, const table *stored_rules)
{
    for (bool has_dropped = true; has_dropped;) {
        has_dropped = false;
        for (rule_id id = 0; id < g->rules.count; id++) {
            const rule *r = &g->rules.at[id];
            if (r->prior > 0 &&
                (table_get(stored_rules, r->origin, false) || names_empty_type(g, r))) {
                grammar_count(g, id, 0, -r->prior);
                has_dropped = true;
            }
        }
    }
}
