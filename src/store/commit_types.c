/* The types of a commit, their lineage, and the names that follow them. */
#include "store/codec.h"
#include "store/delta.h"
#include "store/names.h"
#include "store/traits.h"

static const char *const OPERATORS[] = {
    [LINEAGE_CREATE] = "create", [LINEAGE_MERGE] = "merge", [LINEAGE_SPLIT] = "split"};

/* A stored sum of priors that exceeds its loaded parts by less than this share of it is rounding.
 */
static const double ROUNDING_SHARE = 1e-12;

/* A type's prior is a running sum, which rounding can leave above or below zero when its rules have
 * none. So where a prior has changed, the sum is taken afresh. */
static void sum_priors_afresh(const delta *d)
{
    struct {
        double now, stored;
        bool changed;
    } *sums = region_alloc(d->memory, d->grammar->symbols.count, sizeof *sums);
    for_each (r, &d->grammar->rules) {
        sums[r->head].now += r->prior;
        sums[r->head].stored += r->stored_prior;
        sums[r->head].changed |= r->prior != r->stored_prior;
    }
    for (symbol_id id = 0; id < d->grammar->symbols.count; id++) {
        symbol *s = &d->grammar->symbols.at[id];
        double unloaded = s->stored.prior - sums[id].stored;
        if (d->set->in.whole || unloaded <= ROUNDING_SHARE * s->stored.prior)
            unloaded = 0;
        s->counts.prior = sums[id].changed ? sums[id].now + unloaded : s->stored.prior;
    }
}

static bool has_changed(const symbol *s)
{
    return s->counts.uses != s->stored.uses || s->counts.prior != s->stored.prior ||
           s->counts.rules != s->stored.rules || s->counts.mentions != s->stored.mentions;
}

/* An import may have chosen ids that are not stored yet, so new ones start above those too. */
static keyed_list list_changed_types(const delta *d)
{
    uint32_t last_id = delta_last_id(d, "last_type");
    for_each (s, &d->grammar->symbols)
        if (!s->is_word && s->origin != ID_NONE)
            last_id = MAX(last_id, s->origin);
    keyed_list changed = {0};
    for_each (s, &d->grammar->symbols) {
        symbol_id id = (symbol_id)(s - d->grammar->symbols.at);
        if (s->is_word || !(has_changed(s) || (id == START_SYMBOL && !d->set->before.version)))
            continue;
        if (!s->counts.rules && s->counts.mentions)
            store_damaged(d->store, d->memory, "a type in use would lose all its rules");
        if (s->origin == ID_NONE)
            s->origin = ++last_id;
        vec_push(d->memory, &changed, (keyed_id){s->origin, id});
    }
    sort_by_key(&changed);
    return changed;
}

static void write_types(delta *d, const keyed_list *changed)
{
    sql_rows *put = delta_rows(d, "put_types"), *retired = delta_rows(d, "retire_types");
    text_buffer text = {0};
    for_each (item, changed) {
        const symbol *s = &d->grammar->symbols.at[item->id];
        if (s->stored.rules)
            sql_add(retired, d->version, sql_int(s->origin),
                    sql_int(d->set->in.entries.at[item->id].since), sql_int(s->stored.uses),
                    sql_real(s->stored.prior), sql_int(s->stored.rules));
        text.count = 0;
        spell_symbol(d->memory, s, &text);
        sql_add(put, sql_int(s->origin), sql_chars(text.at, text.count), d->version, d->version,
                sql_int(s->counts.uses), sql_real(s->counts.prior), sql_int(s->counts.rules),
                sql_int(s->counts.mentions));
        d->totals.types += (s->counts.rules > 0) - (s->stored.rules > 0);
    }
    sql_flush(put);
    sql_flush(retired);
}

static bool is_named(const symbol *s)
{
    return s->text && type_id_of(s->text, strlen(s->text)) == ID_NONE;
}

/* A type that came and went within the revision has no id. A merge into one passes on to wherever
 * that went; any other event that names one is left out. */
static symbol_id final_heir(const table *heirs, const grammar *g, symbol_id type)
{
    for (size_t step = 0; step < table_count(heirs) && !g->symbols.at[type].counts.rules; step++)
        type = (symbol_id)table_get(heirs, type, type);
    return type;
}

/* A type above `last_id` that no event names was simply created. */
static void add_creations(const delta *d, uint32_t last_id)
{
    revision *next = d->set->next;
    bool *has_event = NEW(d->memory, bool, d->grammar->symbols.count);
    for_each (event, &next->lineage)
        has_event[event->type] = true;
    for (symbol_id id = 0; id < d->grammar->symbols.count; id++) {
        const symbol *s = &d->grammar->symbols.at[id];
        if (!s->is_word && s->counts.rules && s->origin > last_id && !has_event[id])
            vec_push(d->model->memory, &next->lineage,
                     (lineage_event){LINEAGE_CREATE, id, ID_NONE});
    }
}

static void write_lineage(const delta *d)
{
    const symbol *symbols = d->grammar->symbols.at;
    table *heirs = table_new(d->memory);
    for_each (event, &d->set->next->lineage)
        if (event->operator== LINEAGE_MERGE)
            *table_at(heirs, event->source) = event->type;
    sql_rows *added = delta_rows(d, "add_descents");
    int64_t position = 0;
    for_each (event, &d->set->next->lineage) {
        bool merge = event->operator== LINEAGE_MERGE;
        const symbol *type =
            &symbols[merge ? final_heir(heirs, d->grammar, event->type) : event->type];
        const symbol *source = event->source == ID_NONE ? NULL : &symbols[event->source];
        bool has_source = source && source->origin != ID_NONE;
        if (type->origin == ID_NONE || (merge && !has_source))
            continue;
        bool carried = merge && is_named(source) && !source->counts.rules &&
                       name_carry(d->store, d->memory, source->origin, type->origin);
        sql_add(added, d->version, sql_int(position++),
                sql_text(OPERATORS[has_source ? event->operator: LINEAGE_CREATE]),
                sql_int(type->origin), has_source ? sql_int(source->origin) : sql_null(),
                sql_text(carried ? source->text : NULL));
    }
    sql_flush(added);
}

/* Where a revert undoes a merge, or does it again, the name moves as well. */
static void move_names(const delta *d, const keyed_list *changed)
{
    for_each (item, changed) {
        const symbol *s = &d->grammar->symbols.at[item->id];
        if (!s->counts.rules && is_named(s))
            name_carry_again(d->store, d->memory, s->origin);
        else if (!s->stored.rules && s->text && !is_named(s))
            name_reclaim(d->store, d->memory, s->origin);
    }
}

void commit_types(delta *d)
{
    sum_priors_afresh(d);
    keyed_list changed = list_changed_types(d);
    add_creations(d, delta_last_id(d, "last_type"));
    write_types(d, &changed);
    traits_commit(&d->set->in, d->memory, d->version.integer);
    write_lineage(d);
    move_names(d, &changed);
}
