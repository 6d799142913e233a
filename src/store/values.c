#include "store/values.h"

#include "base/json.h"
#include "base/table.h"
#include "store/codec.h"
#include "store/sql.h"
#include "text/limits.h"

static const char STATEMENTS[] = {
#include "src/store/values.sql.inc"
};

typedef struct {
    uint32_t sentence;
    id_list tokens; /* by hole; ID_NONE for none */
} mould;

struct value_reader {
    gs_store *store;
    region *memory;
    region *unescaped; /* of the line under way; mostly NULL */
    sql_query *lines, *holes;
    table *mould_of; /* by stored id, counted from 1 */
    VEC(mould) moulds;
    line_values line;
};

value_reader *values_open(gs_store *store, region *memory)
{
    value_reader *in = NEW(memory, value_reader, 1);
    *in = (value_reader){store, memory, .lines = sql_prepare(store, memory, STATEMENTS, "between"),
                         .holes = sql_prepare(store, memory, STATEMENTS, "holes"),
                         .mould_of = table_new(memory)};
    return in;
}

void values_between(value_reader *in, int64_t first, int64_t last)
{
    sql_bind(in->lines, sql_int(first), sql_int(last));
}

static const mould *mould_of(value_reader *in, int64_t id)
{
    int64_t *place = table_at(in->mould_of, (uint64_t)id);
    if (!*place) {
        mould read = {.sentence = ID_NONE};
        for (sql_bind(in->holes, sql_int(id)); sql_next(in->holes);) {
            read.sentence = (uint32_t)sql_get_below(in->holes, 0, STORED_ID_BOUND);
            vec_push(in->memory, &read.tokens,
                     sql_is_null(in->holes, 1)
                         ? ID_NONE
                         : (uint32_t)sql_get_below(in->holes, 1, MAX_SENTENCE_TOKENS));
        }
        vec_push(in->memory, &in->moulds, read);
        *place = (int64_t)in->moulds.count;
    }
    return &in->moulds.at[*place - 1];
}

static slice unescape(value_reader *in, slice value)
{
    if (!memchr(value.at, '\\', value.size))
        return value;
    in->unescaped = in->unescaped ? in->unescaped : region_child(in->memory);
    json_error_t error;
    json_t *text = json_loads(region_format(in->unescaped, "\"%.*s\"", (int)value.size, value.at),
                              JSON_DECODE_ANY, &error);
    if (!text && json_error_code(&error) != json_error_out_of_memory)
        store_damaged(in->store, in->memory, "a log's value is malformed");
    return slice_of(json_string_value(json_owned(in->unescaped, text)));
}

const line_values *values_next(value_reader *in)
{
    if (!sql_next(in->lines))
        store_damaged(in->store, in->memory, "an arrival is missing");
    region_close(in->unescaped);
    in->unescaped = NULL;
    line_values *line = &in->line;
    const mould *shape = mould_of(in, sql_get_int(in->lines, 0));
    const char *text = sql_get_unicode(in->lines, 1);
    line->sentence = shape->sentence;
    line->by_token.count = 0;
    for_each (token, &shape->tokens) {
        size_t size = strcspn(text, "\t");
        if (*token != ID_NONE) {
            vec_resize(in->memory, &line->by_token, MAX(line->by_token.count, *token + 1));
            line->by_token.at[*token] = unescape(in, (slice){text, size});
        }
        text += size + (text[size] != '\0');
    }
    return line;
}
