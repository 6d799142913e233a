/* A log's sentences have blanks for their values, so those are counted arrival by arrival. Here a
 * group is made of the uses of fields, and a row is a field's type with one value. */
#include "compare/contrast/features.h"
#include "grammar/blank.h"
#include "store/codec.h"
#include "store/values.h"

typedef struct {
    region *memory;
    const grouping *lines;
    symbol_id blank;
    bool *is_field; /* by symbol: the type has a blank for a member */
    value_reader *stored;
    line_values outside;
    interner *keys; /* each a type's id and a value, or that id alone for any other member */
    text_buffer key;
    id_list uses;   /* the key of each, in order */
    id_list counts; /* by key */
} value_counter;

static bool is_blank(const value_counter *c, const group_row *row, span place)
{
    return place.tokens.last == place.tokens.first + 1 &&
           row->words[place.tokens.first] == c->blank;
}

static void mark_fields(value_counter *c)
{
    const grammar *g = c->lines->view->g;
    c->is_field = NEW(c->memory, bool, g->symbols.count);
    for_each (row, &c->lines->rows)
        for_each (place, &row->spans)
            c->is_field[place->type] |=
                is_blank(c, row, *place) && !is_sentence_type(g, place->type);
}

static const line_values *outside_values(value_counter *c, int64_t id)
{
    version_view *view = c->lines->view;
    uint32_t place;
    const char *raw = grouping_arrival(c->lines, id, &place).raw;
    const group_row *row = &c->lines->rows.at[place];
    c->key.count = 0;
    spell_words(c->memory, view->g, row->words, row->length, &c->key);
    vec_push(c->memory, &c->key, '\0');
    quoter_aim(view->quotes, raw, c->key.at);
    vec_resize(c->memory, &c->outside.by_token, row->length);
    for (uint32_t i = 0; i < row->length; i++) {
        byte_range bytes = quoter_bytes(view->quotes, (token_range){i, i + 1});
        c->outside.by_token.at[i] = (slice){raw + bytes.start, bytes.end - bytes.start};
    }
    return &c->outside;
}

static uint32_t key_of(value_counter *c, symbol_id type, slice value)
{
    c->key.count = 0;
    vec_append(c->memory, &c->key, (const char *)&type, sizeof type);
    if (value.at) {
        vec_push(c->memory, &c->key, '=');
        vec_append(c->memory, &c->key, value.at, value.size);
    }
    uint32_t id = interner_add(c->keys, c->key.at, c->key.count);
    vec_resize(c->memory, &c->counts, interner_count(c->keys));
    return id;
}

static void read_line(value_counter *c, const group_row *row, int64_t id)
{
    const line_values *values = id < 0 ? outside_values(c, id) : values_next(c->stored);
    bool is_same_cut =
        id < 0 || values->sentence == view_sentence(c->lines->view, row->sentence)->origin;
    for_each (place, &row->spans) {
        if (!c->is_field[place->type])
            continue;
        bool has_value =
            is_blank(c, row, *place) && is_same_cut && place->tokens.first < values->by_token.count;
        uint32_t key = key_of(c, place->type,
                              has_value ? values->by_token.at[place->tokens.first] : (slice){0});
        vec_push(c->memory, &c->uses, key);
        c->counts.at[key]++;
    }
    region_poll(c->memory);
}

static int64_t id_in_run(arrival_run run, int64_t step)
{
    return run.first < 0 ? run.first - step : run.first + step;
}

static void read_group(value_counter *c, size_t place)
{
    const uint32_t *row = c->lines->orders.at[place].sentences.at;
    for_each (run, &c->lines->groups.at[place].arrivals) {
        values_between(c->stored, run->first, run->last);
        for (int64_t step = 0; step <= llabs(run->last - run->first); step++)
            read_line(c, &c->lines->rows.at[*row++], id_in_run(*run, step));
    }
}

typedef struct {
    value_counter *c;
    grouping *fields;
    feature_set set;
    id_list row_of;    /* by key, counted from 1 */
    uint32_t *of_type; /* by symbol: its feature, or 0 */
    size_t next_use;
} value_lister;

/* Values that are too rare to test share a row with the type's other members. */
static uint32_t row_of_key(value_lister *l, uint32_t key)
{
    value_counter *c = l->c;
    symbol_id type = *(const symbol_id *)interner_bytes(c->keys, key);
    bool is_value = interner_size(c->keys, key) > sizeof type;
    vec_resize(c->memory, &l->row_of, interner_count(c->keys));
    if (l->row_of.at[key])
        return l->row_of.at[key] - 1;
    if (is_value && c->counts.at[key] < FEWEST_USES)
        return row_of_key(l, key_of(c, type, (slice){0}));
    if (!l->of_type[type])
        l->of_type[type] =
            feature_set_add(c->memory, &l->set, (feature){TYPE, .type = type}, ALL_TOKENS);
    vec_push(c->memory, &l->set.index.listed, l->of_type[type]);
    if (is_value) {
        feature member = {MEMBER, .type = type,
                          .value = (const char *)interner_bytes(c->keys, key) + sizeof type + 1};
        vec_push(c->memory, &l->set.index.listed,
                 feature_set_add(c->memory, &l->set, member, l->of_type[type]));
    }
    feature_end_row(c->memory, &l->set.index, 1);
    l->row_of.at[key] = 1 + grouping_add_row(l->fields, (group_row){.length = 1});
    return l->row_of.at[key] - 1;
}

static void list_group(value_lister *l, size_t place)
{
    const value_counter *c = l->c;
    const uint32_t *row = c->lines->orders.at[place].sentences.at;
    grouping_begin_group(l->fields, c->lines->groups.at[place].name);
    for_each (run, &c->lines->groups.at[place].arrivals) {
        for (int64_t step = 0; step <= llabs(run->last - run->first); step++, row++)
            for_each (field, &c->lines->rows.at[*row].spans)
                if (c->is_field[field->type])
                    grouping_add_arrival(l->fields, row_of_key(l, c->uses.at[l->next_use++]),
                                         id_in_run(*run, step));
        grouping_end_run(l->fields);
    }
}

feature_set features_of_values(region *memory, const grouping *lines)
{
    version_view *view = lines->view;
    value_counter c = {memory, lines, grammar_find_word(view->g, BLANK, strlen(BLANK)),
                       .stored = values_open(view->source->store, memory),

                       .keys = interner_new(memory)};
    mark_fields(&c);
    for (size_t i = 0; i < lines->groups.count; i++)
        read_group(&c, i);
    grouping *fields = grouping_new(view);
    value_lister l = {&c, fields, feature_set_new(memory, fields),
                      .of_type = NEW(memory, uint32_t, view->g->symbols.count)};
    for (size_t i = 0; i < lines->groups.count; i++)
        list_group(&l, i);
    return l.set;
}
