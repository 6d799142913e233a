/* Lists templates with their use in a set of arrivals. */
#include "compare/templates.h"

#include <time.h>

#include "base/json.h"
#include "store/arrivals.h"
#include "store/store.h"

static json_t *json_time(int64_t milliseconds)
{
    if (milliseconds == NO_TIME)
        return json_null();
    int fraction = (int)((milliseconds % 1000 + 1000) % 1000);
    time_t seconds = (milliseconds - fraction) / 1000;
    struct tm parts;
    char text[sizeof "-292277022657-01-01T00:00:00"];
    if (!gmtime_r(&seconds, &parts) || !strftime(text, sizeof text, "%FT%T", &parts))
        return json_null();
    return fraction ? json_sprintf("%s.%03dZ", text, fraction) : json_sprintf("%sZ", text);
}

void describe_template(region *memory, arrival_reader *arrivals, const stored_template *which,
                       const template_use *use, json_t *item)
{
    json_put(memory, item, "template", json_string(which->id));
    json_put(memory, item, "text", json_string(which->text));
    if (!use->count)
        return;
    json_put(memory, item, "first_time", json_time(use->first_time));
    json_put(memory, item, "last_time", json_time(use->last_time));
    stored_arrival first = arrivals_get(arrivals, use->first_arrival);
    json_put(memory, item, "example",
             json_pack("{ss ss sI sI}", "text", first.raw, "source", first.source, "line",
                       (json_int_t)first.line, "version", (json_int_t)first.batch));
}

typedef struct {
    const stored_template *which;
    const template_use *use;
} used_template;

static int commonest_first(const void *left, const void *right)
{
    const template_use *a = ((const used_template *)left)->use,
                       *b = ((const used_template *)right)->use;
    return a->count != b->count ? ORDER(b->count, a->count)
                                : ORDER(a->first_arrival, b->first_arrival);
}

json_t *report_templates(gs_store *store, region *memory, int64_t version, const char *set,
                         size_t limit)
{
    arrival_set among = set_pick(store, memory, version, set);
    template_list all = templates_of_version(store, memory, version);
    const template_use *uses =
        templates_count(template_counter_new(store, memory, version, &all), memory, &among);
    VEC(used_template) used = {0};
    for (size_t i = 0; i < all.count; i++)
        if (uses[i].count)
            vec_push(memory, &used, (used_template){&all.at[i], &uses[i]});
    vec_sort(&used, commonest_first);

    json_t *report = json_owned(memory, json_pack("{sI sI sI}", "version", (json_int_t)version,
                                                  "sentences", (json_int_t)set_size(&among),
                                                  "total", (json_int_t)used.count));
    json_t *list = json_put(memory, report, "templates", json_array());
    arrival_reader *arrivals = arrivals_open(store, memory, version);
    for (size_t i = 0; i < used.count && (!limit || i < limit); i++) {
        region_poll(memory);
        json_t *item = json_add(memory, list, json_object());
        describe_template(memory, arrivals, used.at[i].which, used.at[i].use, item);
        json_put(memory, item, "frequency", json_integer(used.at[i].use->count));
        template_put_fields(store, memory, used.at[i].which,
                            json_put(memory, item, "fields", json_array()));
    }
    return report;
}
