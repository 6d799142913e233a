#include "compare/diff/diff.h"

#include <math.h>

#include "store/corrections.h"
#include "store/store.h"

enum {
    RULES_LISTED = 3,
    /* Each version's sample serves only for labels and for drawing sentences. */
    SAMPLE_TOKENS = 15000
};

static double size_of_change(const rule_change *change)
{
    return fabs(total_weight(change->after) - total_weight(change->before));
}

static int largest_first(const void *left, const void *right)
{
    const rule_change *a = left, *b = right;
    double first = size_of_change(a), second = size_of_change(b);
    return first != second ? ORDER(second, first) : ORDER(a->rule, b->rule);
}

static int commonest_first(const void *left, const void *right)
{
    const word_change *a = left, *b = right;
    return a->uses != b->uses ? ORDER(b->uses, a->uses) : strcmp(a->text, b->text);
}

static difference sorted(difference changes)
{
    vec_sort(&changes.added, largest_first);
    vec_sort(&changes.removed, largest_first);
    vec_sort(&changes.reweighed, largest_first);
    vec_sort(&changes.new_words, commonest_first);
    vec_sort(&changes.gone_words, commonest_first);
    return changes;
}

static bool is_open_type(const version_view *view, uint32_t stored)
{
    return is_open(view->g, excerpt_type(view->source, stored));
}

/* Drops the members of open types, which are data, and returns how many there were. */
static size_t drop_members(const version_view *holder, rule_changes *changes)
{
    size_t kept = 0, before = changes->count;
    for_each (change, changes)
        if (!is_open_type(holder, change->head))
            changes->at[kept++] = *change;
    changes->count = kept;
    return before - kept;
}

static void put_members(version_diff *c)
{
    size_t added = drop_members(c->to, &c->changes.added),
           removed = drop_members(c->from, &c->changes.removed);
    drop_members(c->to, &c->changes.reweighed);
    json_put(c->memory, c->report, "open_members",
             json_pack("{sI sI}", "added", (json_int_t)added, "removed", (json_int_t)removed));
}

static bool has_closed_word(const version_view *holder, const word_changes *words)
{
    for_each (word, words)
        if (!is_open_type(holder, word->head))
            return true;
    return false;
}

static void put_rules(const version_diff *c, version_view *holder, const rule_changes *changes,
                      const char *key, json_t *section)
{
    json_t *list = describe_list(c->memory, key, changes->count, section), *item;
    for_each (change, changes) {
        if (!(item = diff_item(c, list, RULES_LISTED)))
            break;
        describe_rule(holder, excerpt_held_rule(holder->source, change->rule), item);
        json_put(c->memory, item, "before", json_integer(change->before.frequency));
        json_put(c->memory, item, "after", json_integer(change->after.frequency));
    }
}

void diff_rules(const version_diff *c)
{
    json_t *section = diff_section(c, "rules");
    put_rules(c, c->to, &c->changes.added, "added", section);
    put_rules(c, c->from, &c->changes.removed, "removed", section);
    put_rules(c, c->to, &c->changes.reweighed, "changed", section);
}

static json_t *put_version(const version_diff *c, const char *key, const version_view *view)
{
    json_t *summary = store_version_summary(view->source->store, c->memory, view->source->version);
    return json_put(c->memory, c->report, key, json_incref(summary));
}

static double growth(const json_t *from, const json_t *to, const char *key)
{
    return json_number_value(json_object_get(to, key)) -
           json_number_value(json_object_get(from, key));
}

static void diff_versions(const version_diff *c)
{
    const json_t *from = put_version(c, "from", c->from), *to = put_version(c, "to", c->to);
    json_put(c->memory, c->report, "bits",
             json_pack("{sf sf}", "grammar", growth(from, to, "grammar_bits"), "data",
                       growth(from, to, "data_bits")));
    if (c->type != ID_NONE)
        describe_type(c->to, excerpt_type(c->to->source, c->type), diff_section(c, "type"));
}

json_t *report_diff(version_view *from, version_view *to, uint32_t stored_type, bool full)
{
    region *memory = to->memory;
    from->sample_tokens = to->sample_tokens = SAMPLE_TOKENS;
    version_diff c = {.memory = memory,
                      .from = from,
                      .to = to,
                      .type = stored_type,
                      .full = full,
                      .changes =
                          sorted(difference_between(memory, from->source, to->source, stored_type)),
                      .report = json_owned(memory, json_object())};
    diff_versions(&c);
    put_members(&c);
    bool drifted = diff_rates(&c);
    diff_words(&c);
    diff_types(&c);
    bool witnessed = diff_languages(&c);
    diff_rules(&c);
    json_put(memory, c.report, "language_changed",
             json_boolean(witnessed || has_closed_word(to, &c.changes.new_words) ||
                          has_closed_word(from, &c.changes.gone_words)));
    bool changed = stored_type == ID_NONE && is_log(from) && is_log(to)
                       ? diff_templates(&c)
                       : drifted || witnessed || c.changes.added.count || c.changes.removed.count;
    changed |= corrections_compare(to->source->store, memory, from->source->version,
                                   to->source->version, c.report);
    json_put(memory, c.report, "changed", json_boolean(changed));
    return c.report;
}
