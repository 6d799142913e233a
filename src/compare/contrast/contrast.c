#include "compare/contrast/contrast.h"

#include <math.h>

#include "base/background.h"
#include "grammar/blank.h"
#include "store/store.h"

/* The expected share of false findings in each list. */
static const double DISCOVERY_LEVEL = 0.05;
/* For each of up to three tests of whether the sets differ at all. */
static const double OVERALL_LEVEL = 0.015;
/* A short list is chosen from this many times its length, as some will be echoes. */
enum { CANDIDATES_PER_PLACE = 6 };

static const char *const KEYS[FEATURE_KINDS] = {"templates", "words", "phrases", "types",
                                                "members"};

typedef struct {
    const contrast *asked;
    region *memory;
    feature_set wording, structure, values; /* the last has no groups unless the text is a log */
    size_t block;
    bool by_source;
    finding_list findings[FEATURE_KINDS];
    size_t totals[FEATURE_KINDS];
} analysis;

/* ---- Testing ---- */

static keyness_tests run_tests(const analysis *a, const feature_set *set)
{
    return keyness_test(a->memory, &set->index, set->all->orders.at, a->asked->compared);
}

bool any_differs(region *memory, const keyness_list *tests)
{
    keyness_list passed = {0};
    vec_append(memory, &passed, tests->at, tests->count);
    keyness_keep_significant(&passed, OVERALL_LEVEL);
    return passed.count;
}

/* Derivations can depend on when their sentences came in, and wording cannot. So nothing counts as
 * a finding until the wording is seen to differ. */
static bool wording_differs(const analysis *a, const keyness_list *wording)
{
    if (any_differs(a->memory, wording))
        return true;
    feature_set neighbours = {a->asked->all,
                              .index = features_of_neighbours(a->memory, a->asked->all)};
    keyness_tests made = run_tests(a, &neighbours);
    return any_differs(a->memory, &made.tests);
}

/* Hardie's log ratio: a count of 0 is taken as a half. */
static double log_ratio(proportions counts)
{
    double rates[SIDES];
    for (side which = LEFT; which < SIDES; which++)
        rates[which] = counts.hits[which]
                           ? rate_on(counts, which)
                           : fmin(0.5 / (double)counts.trials[which], rate_on(counts, !which));
    return log2(rates[LEFT] / rates[RIGHT]);
}

/* The size of the log ratio, less two standard errors. Of two like ratios, the one that rests on
 * more uses is the larger effect (Evert's conservative log ratio). */
static double effect_of(proportions counts)
{
    double variance =
        1 / ((double)counts.hits[LEFT] + 0.5) + 1 / ((double)counts.hits[RIGHT] + 0.5);
    return fabs(log_ratio(counts)) - 2 * sqrt(variance) / M_LN2;
}

static int largest_effect_first(const void *left, const void *right)
{
    const finding *a = left, *b = right;
    int order = ORDER(b->effect, a->effect);
    order = order ? order : ORDER(a->test.log_p, b->test.log_p);
    return order ? order : ORDER(a->test.feature, b->test.feature);
}

finding_list findings_of_kind(region *memory, const feature_set *set, feature_kind kind,
                              const keyness_list *tests)
{
    const feature *features = set->features.at;
    keyness_list family = {0};
    for_each (test, tests)
        if (features[test->feature].kind == kind)
            vec_push(memory, &family, *test);
    keyness_keep_significant(&family, DISCOVERY_LEVEL);
    finding_list findings = {0};
    for_each (test, &family)
        vec_push(memory, &findings,
                 (finding){set, &features[test->feature], *test,
                           .log_ratio = log_ratio(test->counts),
                           .effect = effect_of(test->counts)});
    vec_sort(&findings, largest_effect_first);
    return findings;
}

static void add_findings(analysis *a, const feature_set *set, feature_kind kind,
                         const keyness_list *tests)
{
    finding_list found = findings_of_kind(a->memory, set, kind, tests);
    vec_append(a->memory, &a->findings[kind], found.at, found.count);
    vec_sort(&a->findings[kind], largest_effect_first);
}

/* The parser only guesses the spans of a sentence outside the language, and may well guess
 * otherwise than the stored trees have it. So a finding must hold however such sentences should be
 * read. */
static void drop_doubtful(analysis *a, side outside)
{
    const grouping *all = a->asked->all;
    group guessed = {0};
    for_each (member, &all->groups.at[outside].members)
        if (all->rows.at[member->row].unparsed)
            vec_push(a->memory, &guessed.members, *member);
    int64_t *uses = NEW(a->memory, int64_t, a->structure.features.count);
    count_group(&a->structure, &guessed, uses);
    for (feature_kind kind = TYPE; kind <= MEMBER; kind++) {
        size_t kept = 0;
        for_each (f, &a->findings[kind]) {
            proportions worst = f->test.counts;
            side high = higher_side(worst);
            worst.hits[outside] += high == outside ? -uses[f->test.feature] : uses[ALL_SENTENCES];
            if (higher_side(worst) == high && (high != outside || worst.hits[outside]))
                a->findings[kind].at[kept++] = *f;
        }
        a->findings[kind].count = kept;
    }
}

/* It lies in a region, as it must outlast a failure of the caller. */
typedef struct {
    feature_set set;
    size_t compared;
    region *own;
    keyness_tests made;
} test_job;

static void test_meanwhile(region *scratch, void *context)
{
    (void)scratch;
    test_job *job = context;
    job->made = keyness_test(job->own, &job->set.index, job->set.all->orders.at, job->compared);
}

static keyness_list test_values(analysis *a)
{
    const excerpt *source = a->asked->all->view->source;
    if (!tokens_are_blanked(
            store_token_settings_at(source->store, a->memory, source->version).tokens))
        return (keyness_list){0};
    a->values = features_of_values(a->memory, a->asked->all);
    return run_tests(a, &a->values).tests;
}

/* A type goes by its commonest members in these very sentences, which are counted already. */
static void label_types(const analysis *a, const keyness_list *tests)
{
    version_view *view = a->asked->all->view;
    counted_texts **members = NEW(a->memory, counted_texts *, view->g->symbols.count);
    id_list types = {0};
    for (feature_kind kind = TYPE; kind <= MEMBER; kind++)
        for_each (f, &a->findings[kind])
            if (!members[f->subject->type]) {
                members[f->subject->type] = NEW(a->memory, counted_texts, 1);
                vec_push(a->memory, &types, f->subject->type);
            }
    for_each (test, tests) {
        const feature *member = &a->structure.features.at[test->feature];
        if (member->kind == MEMBER && members[member->type])
            vec_push(a->memory, members[member->type],
                     (counted_text){view_text(view, member->words, member->length),
                                    test->counts.hits[LEFT] + test->counts.hits[RIGHT]});
    }
    for_each (type, &types)
        if (members[*type]->count || !is_open(view->g, *type))
            view_label_by(view, *type, *members[*type]);
}

static void find_all(analysis *a)
{
    const grouping *all = a->asked->all;
    a->structure = features_of_structure(a->memory, all);
    test_job *job = NEW(a->memory, test_job, 1);
    *job = (test_job){a->structure, a->asked->compared, .own = region_child(a->memory)};
    background *task = background_start(a->memory, job->own, 0, test_meanwhile, job);
    a->wording = features_of_wording(a->memory, all, &a->structure);
    keyness_tests wording = run_tests(a, &a->wording);
    keyness_list values = test_values(a);
    background_wait(task);
    a->block = wording.block;
    a->by_source = wording.by_source;
    if (!any_differs(a->memory, &values) && !wording_differs(a, &wording.tests))
        return;
    for (feature_kind kind = 0; kind < FEATURE_KINDS; kind++) {
        bool is_wording = kind == WORD || kind == PHRASE;
        add_findings(a, is_wording ? &a->wording : &a->structure, kind,
                     is_wording ? &wording.tests : &job->made.tests);
    }
    for (side which = LEFT; which < a->asked->first_trend; which++)
        if (all->groups.at[which].unparsed)
            drop_doubtful(a, which);
    if (!a->values.all) /* whose labels need the raw text */
        label_types(a, &job->made.tests);
    add_findings(a, &a->values, MEMBER, &values);
    for (feature_kind kind = 0; kind < FEATURE_KINDS; kind++)
        a->totals[kind] = a->findings[kind].count;
}

/* ---- Evidence ---- */

/* By feature of `set`: its finding, or NULL. */
static finding **findings_by_feature(const analysis *a, const feature_set *set)
{
    finding **found = NEW(a->memory, finding *, set->features.count);
    for (feature_kind kind = 0; kind < FEATURE_KINDS; kind++)
        for_each (f, &a->findings[kind])
            if (f->set == set)
                found[f->test.feature] = f;
    return found;
}

static void list_rows(const analysis *a, const feature_set *set)
{
    finding **found = findings_by_feature(a, set);
    for (uint32_t row = 0; row < set->index.rows.count; row++) {
        id_list features = features_of(&set->index, row);
        for_each (id, &features) {
            finding *f = found[*id];
            if (f && (!f->rows.count || vec_last(&f->rows) != row))
                vec_push(a->memory, &f->rows, row);
        }
    }
}

static void offer_quote(const grouping *all, finding *f, uint32_t in_group, group_member offered)
{
    group_member *held = &f->quoted[in_group < f->test.left.first || in_group > f->test.left.last];
    if (!held->count || example_awkwardness(all->rows.at[offered.row].length) <
                            example_awkwardness(all->rows.at[held->row].length))
        *held = offered;
}

static void choose_quotes(const analysis *a, const feature_set *set)
{
    const grouping *all = set->all;
    finding **found = findings_by_feature(a, set);
    for (uint32_t i = 0; i < a->asked->compared; i++)
        for_each (member, &all->groups.at[i].members) {
            id_list features = features_of(&set->index, member->row);
            for_each (id, &features)
                if (found[*id])
                    offer_quote(all, found[*id], i, *member);
        }
}

void count_group(const feature_set *set, const group *counted, int64_t *uses)
{
    memset(uses, 0, set->features.count * sizeof *uses);
    uses[ALL_TOKENS] = counted->tokens;
    for_each (member, &counted->members) {
        id_list features = features_of(&set->index, member->row);
        uses[ALL_SENTENCES] += member->count;
        for_each (id, &features)
            uses[*id] += member->count;
    }
}

static void count_trend(const analysis *a, const feature_set *set)
{
    const group *groups = set->all->groups.at + a->asked->first_trend;
    size_t count = set->all->groups.count - a->asked->first_trend;
    int64_t *uses = NEW(a->memory, int64_t, set->features.count);
    finding **found = findings_by_feature(a, set);
    for (size_t i = 0; i < count; i++) {
        count_group(set, &groups[i], uses);
        for (size_t id = 0; id < set->features.count; id++) {
            finding *f = found[id];
            if (!f)
                continue;
            if (!f->uses) {
                f->uses = NEW(a->memory, int64_t, 2 * count);
                f->wholes = f->uses + count;
            }
            f->uses[i] = uses[id];
            f->wholes[i] = uses[set->index.whole_of.at[id]];
        }
        region_poll(a->memory);
    }
}

/* ---- Short lists ---- */

void keep_first(finding_list *findings, size_t limit)
{
    size_t kept = 0, on_side[SIDES] = {0};
    for_each (f, findings)
        if (on_side[higher_side(f->test.counts)]++ < limit)
            findings->at[kept++] = *f;
    findings->count = kept;
}

static bool is_echo(const finding *f, const finding_list *earlier)
{
    for_each (other, earlier)
        if (higher_side(other->test.counts) == higher_side(f->test.counts) &&
            rows_mostly_shared(&other->rows, &f->rows))
            return true;
    return false;
}

/* Leaves out a finding that rests on much the same sentences as one before it. */
static void shorten(analysis *a)
{
    size_t limit = MIN(a->asked->limit, SIZE_MAX / CANDIDATES_PER_PLACE);
    for (feature_kind kind = 0; kind < FEATURE_KINDS; kind++)
        keep_first(&a->findings[kind], limit * CANDIDATES_PER_PLACE);
    list_rows(a, &a->wording);
    list_rows(a, &a->structure);
    finding_list earlier = {0};
    for (feature_kind kind = 0; kind < FEATURE_KINDS; kind++) {
        size_t kept = 0;
        for_each (f, &a->findings[kind]) {
            if (kind == TEMPLATE || f->set == &a->values || !is_echo(f, &earlier)) {
                vec_push(a->memory, &earlier, *f);
                a->findings[kind].at[kept++] = *f;
            }
            region_poll(a->memory);
        }
        a->findings[kind].count = kept;
        keep_first(&a->findings[kind], limit);
    }
}

/* ---- The report ---- */

static json_t *group_json(const grouping *all, size_t place)
{
    return json_pack("{ss sI sI sI}", "name", all->groups.at[place].name, "sentences",
                     (json_int_t)all->orders.at[place].sentences.count, "tokens",
                     (json_int_t)all->groups.at[place].tokens, "unparsed",
                     (json_int_t)all->groups.at[place].unparsed);
}

static json_t *heading_of(const analysis *a)
{
    const contrast *asked = a->asked;
    const grouping *all = asked->all;
    json_t *report = json_owned(
        a->memory, json_pack("{sI sf ss}", "version", (json_int_t)all->view->source->version,
                             "level", DISCOVERY_LEVEL, "unit", a->by_source ? "source" : "block"));
    json_put(a->memory, report, "block", json_integer((json_int_t)a->block));
    if (asked->first_trend) {
        json_put(a->memory, report, "left", group_json(all, LEFT));
        json_put(a->memory, report, "right", group_json(all, RIGHT));
    }
    if (asked->over) {
        json_put(a->memory, report, "over", json_string(asked->over));
        json_t *groups = json_put(a->memory, report, "groups", json_array());
        for (size_t i = asked->first_trend; i < all->groups.count; i++)
            json_add(a->memory, groups, group_json(all, i));
    }
    return report;
}

json_t *report_contrast(const contrast *asked)
{
    analysis a = {.asked = asked, .memory = asked->all->view->memory};
    find_all(&a);
    if (asked->limit)
        shorten(&a);
    const feature_set *const sets[] = {&a.wording, &a.structure, &a.values};
    for (size_t i = 0; i < COUNT_OF(sets) && sets[i]->all; i++) {
        choose_quotes(&a, sets[i]);
        count_trend(&a, sets[i]);
    }
    json_t *report = heading_of(&a);
    size_t total = 0;
    for (feature_kind kind = 0; kind < FEATURE_KINDS; kind++) {
        json_t *list = describe_list(a.memory, KEYS[kind], a.totals[kind], report);
        for_each (f, &a.findings[kind])
            describe_finding(asked, f, json_add(a.memory, list, json_object()));
        total += a.totals[kind];
    }
    json_put(a.memory, report, "count", json_integer((json_int_t)total));
    return report;
}
