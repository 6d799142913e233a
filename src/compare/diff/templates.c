/* What changed in a log: its templates and their rates. New values are no change. */
#include <math.h>

#include "compare/diff/diff.h"
#include "compare/statistics.h"
#include "compare/templates.h"
#include "grammar/blank.h"
#include "store/store.h"

/* The chance of reporting a rate when nothing has changed; low, since a log is checked daily. */
static const double ALARM_LEVEL = 0.001;
/* A large log makes any shift significant. A smaller one than this is ordinary. */
static const double LEAST_RATIO = 1.5;
enum {
    BASELINE_BATCHES = 30, /* the latest ones, with which the new lines are compared */
    BASELINE_BLOCKS = 16,  /* stretches of those, whose spread shows how bursty a template is */
    TEMPLATES_LISTED = 20  /* of each kind */
};

typedef enum { SAME, NEW, VANISHED, ROSE, FELL, WIDENED, MERGED, VERDICTS } verdict;

typedef struct {
    const stored_template *template, *earlier; /* in the second version, and in the first */
    template_use uses[SIDES];
    double latest_ratio; /* of its rate in the baseline's last batch to that in all of it */
    double dispersion;
    verdict verdict;
} template_change;

typedef struct {
    region *memory;
    gs_store *store;
    int64_t versions[SIDES];
    template_list templates[SIDES];
    int64_t lines[SIDES];
    VEC(template_change) changes; /* first one for each template of the second version */
} template_diff;

/* ---- Counting ---- */

static set_groups equal_blocks(region *memory, const arrival_set *set)
{
    set_groups blocks = {0};
    int64_t size = (set_size(set) + BASELINE_BLOCKS - 1) / BASELINE_BLOCKS, room = 0;
    for_each (run, set)
        for (int64_t first = run->first, taken; first <= run->last; first += taken, room -= taken) {
            if (!room) {
                vec_push(memory, &blocks, (set_group){0});
                room = size;
            }
            taken = MIN(room, run->last - first + 1);
            vec_push(memory, &vec_last(&blocks).arrivals, (arrival_run){first, first + taken - 1});
        }
    return blocks;
}

/* Raises each dispersion to Pearson's estimate of it over these parts of the baseline. */
static void measure_spread(template_diff *d, const template_counter *counter,
                           const set_group *parts, size_t count)
{
    region *scratch = region_child(d->memory);
    size_t templates = d->templates[AFTER].count;
    double *chi_square = NEW(scratch, double, templates);
    for (size_t part = 0; count > 1 && part < count; part++) {
        const template_use *uses = templates_count(counter, scratch, &parts[part].arrivals);
        double lines = (double)set_size(&parts[part].arrivals);
        for (size_t i = 0; i < templates; i++) {
            double rate = share(d->changes.at[i].uses[BEFORE].count, d->lines[BEFORE]);
            if (rate > 0 && rate < 1)
                chi_square[i] +=
                    pow((double)uses[i].count - rate * lines, 2) / (lines * rate * (1 - rate));
        }
    }
    for (size_t i = 0; count > 1 && i < templates; i++)
        d->changes.at[i].dispersion =
            fmax(d->changes.at[i].dispersion, chi_square[i] / (double)(count - 1));
    region_close(scratch);
}

static void count_sides(template_diff *d, const arrival_set *kept, const arrival_set *added)
{
    set_groups batches =
        kept->count ? set_divide(d->store, d->memory, kept, "batch") : (set_groups){0};
    size_t recent = MIN(batches.count, BASELINE_BATCHES);
    arrival_set baseline = {0};
    for (size_t i = batches.count - recent; i < batches.count; i++)
        vec_append(d->memory, &baseline, batches.at[i].arrivals.at, batches.at[i].arrivals.count);
    d->lines[BEFORE] = set_size(&baseline);
    d->lines[AFTER] = set_size(added);

    const template_list *all = &d->templates[AFTER];
    const template_counter *counter =
        template_counter_new(d->store, d->memory, d->versions[AFTER], all);
    const template_use *before = templates_count(counter, d->memory, &baseline),
                       *after = templates_count(counter, d->memory, added);
    for (size_t i = 0; i < all->count; i++)
        vec_push(d->memory, &d->changes,
                 (template_change){&all->at[i], NULL, {before[i], after[i]}, .dispersion = 1});
    if (!recent || !added->count)
        return;
    const arrival_set *latest = &vec_last(&batches).arrivals;
    const template_use *lately = templates_count(counter, d->memory, latest);
    for (size_t i = 0; i < all->count; i++)
        d->changes.at[i].latest_ratio = before[i].count
                                            ? share(lately[i].count, set_size(latest)) /
                                                  share(before[i].count, d->lines[BEFORE])
                                            : 0;
    set_groups blocks = equal_blocks(d->memory, &baseline);
    measure_spread(d, counter, blocks.at, blocks.count);
    measure_spread(d, counter, batches.at + batches.count - recent, recent);
}

/* ---- Judging ---- */

/* A template that has left with its lines has vanished, unless they only left a moving window. */
static void match_ids(template_diff *d, const arrival_set *removed)
{
    interner *ids = interner_new(d->memory);
    for_each (now, &d->templates[AFTER])
        interner_add(ids, now->id, strlen(now->id));
    const template_list *all = &d->templates[BEFORE];
    const template_use *left = templates_count(
        template_counter_new(d->store, d->memory, d->versions[BEFORE], all), d->memory, removed);
    for_each (then, all) {
        uint32_t index = interner_find(ids, then->id, strlen(then->id));
        template_use gone = left[then - all->at];
        if (index < d->changes.count)
            d->changes.at[index].earlier = then;
        else if (!gone.count || !d->lines[AFTER])
            vec_push(
                d->memory, &d->changes,
                (template_change){then, then, {gone}, .verdict = gone.count ? VANISHED : MERGED});
    }
    for (template_change *change = d->changes.at;
         change < d->changes.at + d->templates[AFTER].count; change++)
        if (!change->earlier && (!change->uses[BEFORE].count || !d->lines[AFTER]))
            change->verdict = NEW;
        else if (change->earlier && strcmp(change->earlier->text, change->template->text) != 0)
            change->verdict = WIDENED;
}

static bool is_untested(const template_change *change)
{
    return change->verdict == SAME || change->verdict == WIDENED;
}

static proportions proportions_of(const template_change *change, const int64_t *lines)
{
    return (proportions){{change->uses[BEFORE].count, change->uses[AFTER].count},
                         {lines[BEFORE], lines[AFTER]}};
}

static bool stands_out(double higher, double lower)
{
    return higher > LEAST_RATIO * lower;
}

/* A shift is news only once, so it must stand out from the latest batch too. */
static double log_p_of(const template_change *change, const int64_t *lines)
{
    proportions counts = proportions_of(change, lines);
    double before = rate_on(counts, BEFORE), after = rate_on(counts, AFTER);
    double latest = before * change->latest_ratio;
    bool shifted =
        stands_out(after, fmax(before, latest)) || stands_out(fmin(before, latest), after);
    return shifted ? fisher_log_p(deflated(counts, change->dispersion)) : 0;
}

static int64_t lines_moved(const template_change *change, const int64_t *lines)
{
    return llabs(change->uses[AFTER].count -
                 llround(share(change->uses[BEFORE].count, lines[BEFORE]) * (double)lines[AFTER]));
}

/* A flood of one template lowers the share of all others. So the largest shift is taken out of the
 * totals before the rest are tested. */
static void test_rates(template_diff *d)
{
    int64_t lines[SIDES] = {d->lines[BEFORE], d->lines[AFTER]};
    for_each (change, &d->changes)
        lines[AFTER] -= change->verdict == NEW ? change->uses[AFTER].count : 0;
    double threshold = log(ALARM_LEVEL / (double)MAX(d->changes.count, 1));
    while (lines[BEFORE] && lines[AFTER]) {
        region_poll(d->memory);
        template_change *largest = NULL;
        for_each (change, &d->changes)
            if (is_untested(change) &&
                (!largest || lines_moved(change, lines) > lines_moved(largest, lines)) &&
                log_p_of(change, lines) < threshold)
                largest = change;
        if (!largest)
            return;
        largest->verdict = higher_side(proportions_of(largest, lines)) == AFTER ? ROSE
                           : largest->uses[AFTER].count                         ? FELL
                                                                                : VANISHED;
        for (side which = BEFORE; which < SIDES; which++)
            lines[which] -= largest->uses[which].count;
    }
}

/* ---- The report ---- */

static int64_t all_uses(const template_change *change)
{
    return change->uses[BEFORE].count + change->uses[AFTER].count;
}

static int commonest_first(const void *left, const void *right)
{
    const template_change *a = left, *b = right;
    return all_uses(a) != all_uses(b) ? ORDER(all_uses(b), all_uses(a))
                                      : ORDER(a->template->rule, b->template->rule);
}

static void describe_change(const template_diff *d, arrival_reader *arrivals,
                            const template_change *change, json_t *item)
{
    describe_template(d->memory, arrivals, change->template,
                      &change->uses[change->uses[AFTER].count ? AFTER : BEFORE], item);
    json_put(d->memory, item, "before", json_integer(change->uses[BEFORE].count));
    json_put(d->memory, item, "after", json_integer(change->uses[AFTER].count));
    json_put(d->memory, item, "rate_before",
             json_share(change->uses[BEFORE].count, d->lines[BEFORE]));
    json_put(d->memory, item, "rate_after", json_share(change->uses[AFTER].count, d->lines[AFTER]));
    if (change->verdict == WIDENED)
        json_put(d->memory, item, "text_before", json_string(change->earlier->text));
}

static bool put_changes(const version_diff *c, template_diff *d)
{
    static const char *const KEYS[VERDICTS] = {NULL,   "new",     "vanished", "rose",
                                               "fell", "widened", "merged"};
    json_t *section = diff_section(c, "templates");
    json_put(c->memory, section, "lines_before", json_integer(d->lines[BEFORE]));
    json_put(c->memory, section, "lines_after", json_integer(d->lines[AFTER]));
    vec_sort(&d->changes, commonest_first);
    arrival_reader *arrivals =
        arrivals_open(d->store, d->memory, MAX(d->versions[BEFORE], d->versions[AFTER]));
    bool changed = false;
    for (verdict kind = NEW; kind < VERDICTS; kind++) {
        size_t count = 0;
        for_each (change, &d->changes)
            count += change->verdict == kind;
        changed |= count && (kind <= FELL || !d->lines[AFTER]);
        json_t *list = describe_list(c->memory, KEYS[kind], count, section), *item;
        for_each (change, &d->changes)
            if (change->verdict == kind && (item = diff_item(c, list, TEMPLATES_LISTED)))
                describe_change(d, arrivals, change, item);
    }
    return changed;
}

bool is_log(const version_view *view)
{
    if (tokens_are_blanked(
            store_token_settings_at(view->source->store, view->memory, view->source->version)
                .tokens) &&
        templates_of_version(view->source->store, view->memory, view->source->version).count)
        return true;
    bool found = false;
    for_each (s, &view->g->symbols)
        if (s->counts.rules && !s->traits.open && s != view->g->symbols.at) {
            if (!s->traits.kind || s->traits.order)
                return false;
            found = true;
        }
    return found;
}

bool diff_templates(const version_diff *c)
{
    template_diff d = {c->memory, c->to->source->store,
                       .versions = {c->from->source->version, c->to->source->version}};
    arrival_set held[SIDES];
    for (side which = BEFORE; which < SIDES; which++) {
        d.templates[which] = templates_of_version(d.store, d.memory, d.versions[which]);
        held[which] = set_pick(d.store, d.memory, d.versions[which], NULL);
    }
    arrival_set added = set_without(d.memory, &held[AFTER], &held[BEFORE]),
                removed = set_without(d.memory, &held[BEFORE], &held[AFTER]),
                kept = set_without(d.memory, &held[AFTER], &added);
    count_sides(&d, &kept, &added);
    match_ids(&d, &removed);
    test_rates(&d);
    return put_changes(c, &d);
}
