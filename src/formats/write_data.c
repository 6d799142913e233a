/* The rules as data, in JSON and CSV. */
#include <csv.h>
#include <inttypes.h>

#include "base/json.h"
#include "formats/traits.h"
#include "formats/writer.h"

void put_json(writer *w, const json_t *value)
{
    size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15);
    size_t size = json_dumpb(value, NULL, 0, flags);
    vec_reserve(w->memory, &w->text, w->text.count + size);
    if (!size || json_dumpb(value, w->text.at + w->text.count, size, flags) != size)
        region_out_of_memory(w->memory);
    w->text.count += size;
}

static void put_json_settings(writer *w)
{
    json_t *masks = json_owned(w->memory, json_array());
    for (size_t i = 0; i < w->tokens->mask_count; i++)
        json_add(w->memory, masks, json_string(w->tokens->masks[i]));
    put_json(w,
             json_owned(w->memory, json_pack("{ss sb sO}", "tokens", w->tokens->tokens, "lowercase",
                                             w->tokens->lowercase, "masks", masks)));
}

static void put_json_rule(writer *w, const rule *r, double total)
{
    region *scratch = region_child(w->memory);
    region_poll(scratch);
    json_t *entry = json_owned(scratch, json_object());
    json_put(scratch, entry, "head", json_string(outline_text(&w->outline, r->head)));
    json_t *body = json_put(scratch, entry, "body", json_array());
    for (uint32_t i = 0; i < r->length; i++)
        json_add(scratch, body,
                 json_pack("{ss}", is_word(w->outline.grammar, r->body[i]) ? "word" : "type",
                           outline_text(&w->outline, r->body[i])));
    json_put(scratch, entry, "frequency", json_integer(r->frequency));
    json_put(scratch, entry, "prior", json_real(r->prior));
    json_put(scratch, entry, "probability", json_real(rule_weight(r) / total));
    put_json(w, entry);
    region_close(scratch);
}

bool put_traits(writer *w, const char *first, const char *between)
{
    const char *before = first;
    for_each (type, &w->outline.types) {
        const symbol *s = &w->outline.grammar->symbols.at[type->symbol];
        const json_t *entry =
            traits_to_json(w->memory, w->names ? w->names[type->symbol] : s->text, s);
        if (!entry)
            continue;
        put(w, before);
        put_json(w, entry);
        before = between;
    }
    return before != first;
}

/* A rule on each line. */
void write_grammar_json(writer *w)
{
    put(w, "{\"start\": ");
    put_json(w, json_owned(w->memory,
                           json_string(outline_text(&w->outline, w->outline.types.at[0].symbol))));
    put(w, ",\n \"settings\": ");
    put_json_settings(w);
    if (put_traits(w, ",\n \"types\": [\n  ", ",\n  "))
        put(w, "]");
    const char *before = ",\n \"rules\": [\n  ";
    for_each (type, &w->outline.types) {
        double total = outline_type_weight(&w->outline, type);
        for_each (id, &type->rules) {
            put(w, before);
            put_json_rule(w, outline_rule(&w->outline, *id), total);
            before = ",\n  ";
        }
    }
    put(w, "\n]}\n");
}

/* Replaces what was put since `start` with a quoted field that holds it. */
static void make_field(writer *w, size_t start)
{
    size_t size = w->text.count - start, room = 2 * size + 2;
    vec_reserve(w->memory, &w->text, w->text.count + room);
    char *field = w->text.at + w->text.count;
    size = csv_write(field, room, w->text.at + start, size);
    memmove(w->text.at + start, field, size);
    w->text.count = start + size;
}

/* A field starts with a name, a quote or a digit, so no spreadsheet takes it for a formula. */
void write_csv(writer *w)
{
    w->names = names_for_nltk(w->memory, &w->outline);
    put(w, "head,body,frequency,probability\n");
    for_each (type, &w->outline.types) {
        const char *const *probabilities = written_probabilities(w, type);
        for (size_t i = 0; i < type->rules.count; i++) {
            put_format(w, "%s,", w->names[type->symbol]);
            size_t start = w->text.count;
            put_body(w, type->rules.at[i], put_sql_word, " ");
            make_field(w, start);
            put_format(w, ",%" PRId64 ",%s\n",
                       outline_rule(&w->outline, type->rules.at[i])->frequency, probabilities[i]);
        }
    }
}
