#include "compare/overview/overview.h"

#include "grammar/category.h"
#include "store/store.h"

static void put_surprises(overview *o, const group *part, int64_t version, json_t *entry)
{
    json_t *list = json_put(o->memory, entry, "surprises", json_array());
    const json_t *summary = store_version_summary(o->view->source->store, o->memory, version);
    const json_t *surprises = json_object_get(summary, "surprises");
    for (size_t i = 0; i < json_array_size(surprises); i++) {
        const json_t *odd = json_array_get(surprises, i);
        json_int_t stored = json_integer_value(json_object_get(odd, "sentence"));
        int64_t row = table_get(o->batches->row_of, (uint64_t)stored, 0) - 1;
        for_each (member, &part->members)
            if (member->row == row)
                json_add(o->memory, list,
                         quote_tokens(o, o->batches->rows.at[row].sentence, member->first_arrival,
                                      (token_range){0}));
    }
}

/* "batches": name, version, sentences and tokens; for those charted, the surprises as quotes. */
static void gather_batches(overview *o)
{
    const excerpt *source = o->view->source;
    arrival_set corpus = set_pick(source->store, o->memory, source->version, NULL);
    set_groups parts =
        corpus.count ? set_divide(source->store, o->memory, &corpus, "batch") : (set_groups){0};
    json_t *list = json_put(o->memory, o->data, "batches", json_array());
    int64_t oldest = store_oldest_version(source->store, o->memory);
    for (size_t i = 0; i < parts.count; i++) {
        region_progress(o->memory, "reading batches", i, parts.count);
        grouping_add_set(o->batches, parts.at[i].value, &parts.at[i].arrivals);
        const group *part = &vec_last(&o->batches->groups);
        int64_t version =
            arrivals_get(quoter_arrivals(o->view->quotes), parts.at[i].arrivals.at->first).batch;
        json_t *entry =
            json_add(o->memory, list,
                     json_pack("{ss sI sI sI}", "name", part->name, "version", (json_int_t)version,
                               "sentences", (json_int_t)set_size(&parts.at[i].arrivals), "tokens",
                               (json_int_t)part->tokens));
        if (i + CHARTED_BATCHES >= parts.count && version >= oldest)
            put_surprises(o, part, version, entry);
    }
}

static bool is_log(const grammar *g)
{
    bool has_kinds = false;
    for_each (s, &g->symbols) {
        if (s->stored.rules && (s->traits.order || s->traits.category == NOUN_PHRASE))
            return false;
        has_kinds |= s->stored.rules && s->traits.kind;
    }
    return has_kinds;
}

json_t *report_overview(version_view *view)
{
    region *memory = view->memory;
    const excerpt *source = view->source;
    overview o = {
        memory,
        view,
        grouping_new(view),
        .quoted = interner_new(memory),
        .sources = interner_new(memory),
        .data = json_owned(memory, json_pack("{s[] s[] s[]}", "versions", "texts", "sources"))};
    store_add_versions(source->store, memory, source->version, json_object_get(o.data, "versions"));
    read_all_rules(view->source);
    o.is_log = is_log(view->g);
    json_put(memory, o.data, "is_log", json_boolean(o.is_log));
    gather_batches(&o);
    o.structure = features_of_structure(memory, o.batches);
    overview_types(&o);
    overview_words(&o);
    overview_differences(&o);
    return o.data;
}
