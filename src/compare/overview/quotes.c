/* Quotes of the corpus. They share their texts, since most serve several lists. */
#include <unicode/utf8.h>

#include "compare/overview/overview.h"

/* Of a long text, such as a whole file, only these many characters around the mark's start. */
enum { LONGEST_QUOTE = 600, KEPT_BEFORE = 150 };

static uint32_t place_in(overview *o, interner *keys, const char *key, const char *list,
                         json_t *entry)
{
    json_t *entries = json_object_get(o->data, list);
    uint32_t place = interner_add(keys, key, strlen(key));
    if (place == json_array_size(entries))
        json_add(o->memory, entries, entry);
    else
        json_decref(entry);
    return place;
}

static const char *past_characters(const char *text, json_int_t count)
{
    int32_t size = 0;
    U8_FWD_N((const uint8_t *)text, size, -1, (int32_t)count);
    return text + size;
}

json_t *quote_example(overview *o, const json_t *example)
{
    const char *text = "", *source = "";
    json_int_t line = 0, start = 0, end = 0;
    json_unpack((json_t *)example, "{ss ss sI s?I s?I}", "text", &text, "source", &source, "line",
                &line, "start", &start, "end", &end);
    json_int_t skipped =
        *past_characters(text, LONGEST_QUOTE) && start > KEPT_BEFORE ? start - KEPT_BEFORE : 0;
    const char *from = past_characters(text, skipped), *to = past_characters(from, LONGEST_QUOTE);
    const char *kept = region_format(o->memory, "%s%.*s%s", skipped ? "…" : "", (int)(to - from),
                                     from, *to ? "…" : "");
    uint32_t file = place_in(o, o->sources, source, "sources", json_string(source));
    const char *key = region_format(o->memory, "%u %lld %s", file, (long long)line, kept);
    uint32_t place = place_in(o, o->quoted, key, "texts", json_pack("[siI]", kept, file, line));
    json_int_t shift = skipped ? 1 - skipped : 0;
    return json_pack("[iII]", place, start + shift, end + shift);
}

json_t *quote_tokens(overview *o, sentence_id id, int64_t arrival_id, token_range marked)
{
    region *scratch = region_child(o->memory);
    const sentence *s = view_sentence(o->view, id);
    arrival_reader *in = quoter_arrivals(o->view->quotes);
    stored_arrival from =
        arrivals_get(in, arrival_id ? arrival_id : arrivals_first_held(in, s->origin));
    json_t *example = json_owned(scratch, json_object());
    quoter_put(o->view->quotes, &from, view_text(o->view, s->words, s->length), marked, "text",
               example);
    json_t *quote = quote_example(o, example);
    region_close(scratch);
    return quote;
}
