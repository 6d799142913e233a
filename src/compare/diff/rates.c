/* Lists the rules and words whose rates shifted, each with a telling example. */
#include <math.h>

#include "compare/diff/constructions.h"

/* The chance of reporting anything when the old and the new sentences come from one source. */
static const double DRIFT_LEVEL = 0.01;
enum {
    SHIFTS_LISTED = 4,    /* of each kind; where words are listed, they take half the places */
    ECHOES_CHECKED = 100, /* the strongest shifts, of which a weaker one may be an echo */
    PLACES_TRIED = 200    /* for an example */
};

typedef enum { APPEARED, VANISHED, ROSE, FELL, SHIFT_KINDS } shift_kind;

typedef struct {
    construction subject;
    keyness test;
    id_list rows; /* that have it */
    use place;    /* in the first of them */
} shift;

typedef struct {
    const version_diff *c;
    constructions counted;
    version_view *view;
    int64_t (*arrivals)[SIDES]; /* by row */
    size_t tests;
    VEC(shift) shifts; /* strongest first */
    node_list nodes;   /* scratch */
} drift;

/* ---- Places ---- */

static bool is_about_words(const shift *change)
{
    return change->subject.kind == OF_WORD || change->subject.kind == OF_NEIGHBOURS;
}

static nesting nesting_of(const drift *d, construction subject)
{
    return *(const nesting *)interner_bytes(d->counted.nestings, (uint32_t)subject.key);
}

static const tree_node *node_of(const drift *d, construction subject)
{
    for (const tree_node *node = d->nodes.at;; node++) {
        if (subject.kind == OF_RULE && node->rule == subject.key)
            return node;
        if (subject.kind == OF_RULE || node->parent == ID_NONE)
            continue;
        nesting found = nesting_at(&d->nodes, node), wanted = nesting_of(d, subject);
        if (memcmp(&found, &wanted, sizeof found) == 0)
            return &d->nodes.at[node->parent];
    }
}

static use place_of_words(construction subject, const group_row *row)
{
    bool is_pair = subject.kind == OF_NEIGHBOURS;
    uint32_t at = 0;
    while ((is_pair ? neighbours_at(row, at) : row->words[at]) != subject.key)
        at++;
    return (use){row->sentence, .start = at - (is_pair && at), .end = MIN(at + 1, row->length)};
}

/* The first place where a row has it. Words get the lowest rule that spans them. */
static use place_of(drift *d, const shift *change, uint32_t row)
{
    const group_row *holder = &d->counted.sides->rows.at[row];
    derivation_nodes(d->view->g, d->counted.trees[row], d->c->memory, &d->nodes);
    if (!is_about_words(change)) {
        const tree_node *node = node_of(d, change->subject);
        return (use){holder->sentence, node->rule, node->start, node->end, 1};
    }
    use place = place_of_words(change->subject, holder);
    for_each (node, &d->nodes)
        if (node->start <= place.start && place.end <= node->end)
            place.rule = node->rule;
    return place;
}

/* Whether it rests on a value: the rule of an open type, or a word that one spans. */
static bool is_about_values(drift *d, const shift *change)
{
    const grammar *g = d->view->g;
    use place = place_of(d, change, change->rows.at[0]);
    bool found = is_open_member(g, place.rule);
    for_each (node, &d->nodes)
        found |= is_about_words(change) && is_open_member(g, node->rule) &&
                 node->start < place.end && place.start < node->end;
    return found || (change->subject.kind == OF_NESTING &&
                     is_open_member(g, nesting_of(d, change->subject).inner));
}

/* A lone word goes with the next, which tells its senses apart. */
static uint64_t expression_key(const version_view *view, use place)
{
    place.end +=
        place.end == place.start + 1 && place.end < view_sentence(view, place.sentence)->length;
    return view_member_key(view, &place);
}

/* From the side with the higher rate, the expression that accounts for most of the shift. */
static use telling_place(drift *d, const shift *change)
{
    side high = higher_side(change->test.counts);
    const int64_t *trials = change->test.counts.trials;
    table *excess = table_new(d->c->memory);
    use_list places = {0};
    size_t stride = change->rows.count / PLACES_TRIED + 1;
    for (size_t i = 0; i < change->rows.count; i++) {
        const int64_t *arrivals = d->arrivals[change->rows.at[i]];
        if (i % stride && (places.count || !arrivals[high]))
            continue;
        use place = place_of(d, change, change->rows.at[i]);
        *table_at(excess, expression_key(d->view, place)) +=
            arrivals[high] * trials[!high] - arrivals[!high] * trials[high];
        if (arrivals[high])
            vec_push(d->c->memory, &places, place);
    }
    use best = {0};
    int64_t most = INT64_MIN;
    for_each (place, &places) {
        int64_t own = table_get(excess, expression_key(d->view, *place), 0);
        if (own > most || (own == most && view_awkwardness(d->view, place->sentence) <
                                              view_awkwardness(d->view, best.sentence))) {
            best = *place;
            most = own;
        }
    }
    vec_free(&places);
    return best;
}

/* ---- Testing ---- */

/* An option must shift the same way among all sentences and among those that make its choice. The
 * first clears a rule whose siblings shifted; the second, one whose parent did. */
static keyness_list tests_of(const drift *d)
{
    const constructions *counted = &d->counted;
    keyness_tests made =
        keyness_test(d->c->memory, &counted->index, counted->sides->orders.at, SIDES);
    keyness_list tests = {0};
    vec_reserve(d->c->memory, &tests, made.tests.count);
    for_each (test, &made.tests) {
        construction_kind kind = counted->features.at[test->feature].kind;
        if (kind == OF_OPTION) {
            keyness *overall = &vec_last(&tests);
            bool agree = higher_side(overall->counts) == higher_side(test->counts);
            overall->log_p = agree ? fmax(overall->log_p, test->log_p) : 0;
        } else if (kind != OF_HEAD) {
            vec_push(d->c->memory, &tests, *test);
        }
    }
    return tests;
}

/* A nesting is news only if one side lacks it, yet has both of its rules. A word that shifted
 * takes its neighbours along, and that is no further news. */
static void keep_news(drift *d, const keyness_list *significant)
{
    region *memory = d->c->memory;
    bool(*used)[SIDES] = region_alloc(memory, d->view->g->rules.count, sizeof *used);
    for (size_t row = 0; d->counted.reparsed && row < d->counted.sides->rows.count; row++)
        for (uint32_t i = 0; i < d->counted.trees[row].length; i++)
            for (side which = BEFORE; which < SIDES; which++)
                used[d->counted.trees[row].rules[i]][which] |= d->arrivals[row][which] > 0;
    table *shifted = table_new(memory);
    for_each (test, significant)
        if (d->counted.features.at[test->feature].kind == OF_WORD)
            *table_at(shifted, d->counted.features.at[test->feature].key) = true;
    for_each (test, significant) {
        construction subject = d->counted.features.at[test->feature];
        side low = !higher_side(test->counts);
        bool is_news = true;
        if (subject.kind == OF_NESTING)
            is_news = !test->counts.hits[low] && used[nesting_of(d, subject).outer][low] &&
                      used[nesting_of(d, subject).inner][low];
        if (subject.kind == OF_NEIGHBOURS)
            is_news = !table_get(shifted, key_first(subject.key), false) &&
                      !table_get(shifted, key_second(subject.key), false);
        if (is_news)
            vec_push(memory, &d->shifts, (shift){subject, .test = *test});
    }
}

/* Stored derivations can differ merely because the learner has changed its ways since the older
 * ones. Words cannot, so such rules are believed only if some word or pair has shifted too. Fresh
 * derivations need no such support, and where their rules shifted, those tell the whole story. */
static void keep_telling(drift *d)
{
    size_t words = 0, kept = 0;
    for_each (change, &d->shifts)
        words += is_about_words(change);
    if (!d->counted.reparsed && !words)
        d->shifts.count = 0;
    if (!d->counted.reparsed || words == d->shifts.count)
        return;
    for_each (change, &d->shifts)
        if (!is_about_words(change))
            d->shifts.at[kept++] = *change;
    d->shifts.count = kept;
}

static void list_rows(drift *d)
{
    shift **of_feature = NEW(d->c->memory, shift *, d->counted.features.count);
    for_each (change, &d->shifts)
        of_feature[change->test.feature] = change;
    for (uint32_t row = 0; d->shifts.count && row < d->counted.index.rows.count; row++) {
        id_list features = features_of(&d->counted.index, row);
        for_each (id, &features)
            if (of_feature[*id])
                vec_push(d->c->memory, &of_feature[*id]->rows, row);
    }
    for_each (change, &d->shifts)
        change->place = place_of(d, change, change->rows.at[0]);
}

static void find_shifts(drift *d)
{
    const grouping *sides = d->counted.sides;
    d->arrivals = region_alloc(d->c->memory, sides->rows.count, sizeof *d->arrivals);
    for (side which = BEFORE; which < SIDES; which++)
        for_each (member, &sides->groups.at[which].members)
            d->arrivals[member->row][which] = member->count;
    keyness_list tests = tests_of(d);
    d->tests = tests.count;
    keyness_keep_significant(&tests, DRIFT_LEVEL);
    keep_news(d, &tests);
    keep_telling(d);
    list_rows(d);
}

/* ---- The report ---- */

static const char *words_of(const drift *d, construction subject)
{
    const symbol *symbols = d->view->g->symbols.at;
    uint32_t left = key_first(subject.key), right = key_second(subject.key);
    if (subject.kind == OF_WORD)
        return symbols[right].text;
    return region_format(d->c->memory, "%s %s", left == ID_NONE ? "(start)" : symbols[left].text,
                         right == ID_NONE ? "(end)" : symbols[right].text);
}

static shift_kind kind_of(const shift *change)
{
    side high = higher_side(change->test.counts);
    if (!change->test.counts.hits[!high])
        return high == AFTER ? APPEARED : VANISHED;
    return high == AFTER ? ROSE : FELL;
}

static bool concerns(const version_diff *c, const grammar *g, rule_id id)
{
    const rule *r = &g->rules.at[id];
    bool holds = c->type == ID_NONE || g->symbols.at[r->head].origin == c->type;
    for (uint32_t i = 0; i < r->length; i++)
        holds |= !is_word(g, r->body[i]) && g->symbols.at[r->body[i]].origin == c->type;
    return holds;
}

static bool is_echo(const drift *d, const shift *change)
{
    for (const shift *other = d->shifts.at; other < change && other - d->shifts.at < ECHOES_CHECKED;
         other++)
        if (higher_side(other->test.counts) == higher_side(change->test.counts) &&
            rows_mostly_shared(&other->rows, &change->rows))
            return true;
    return false;
}

static void describe_shift(drift *d, const shift *change, json_t *item)
{
    region *memory = d->c->memory;
    proportions counts = change->test.counts;
    use place = telling_place(d, change);
    describe_rule(d->view, place.rule, item);
    if (is_about_words(change))
        json_put(memory, item, "word", json_string(words_of(d, change->subject)));
    if (change->subject.kind == OF_NESTING)
        json_put(memory, item, "text",
                 json_string(readable_nesting(d->view, nesting_of(d, change->subject))));
    json_put(memory, item, "before", json_integer(counts.hits[BEFORE]));
    json_put(memory, item, "after", json_integer(counts.hits[AFTER]));
    json_put(memory, item, "rate_before", json_real(rate_on(counts, BEFORE)));
    json_put(memory, item, "rate_after", json_real(rate_on(counts, AFTER)));
    json_put(memory, item, "p", json_real(exp(change->test.log_p)));
    json_put(memory, item, "open", json_boolean(is_about_values(d, change)));
    describe_use(d->view, &place, "example", item);
}

/* Returns how many there are, and adds those that rest on values to `*of_values`. */
static size_t put_shifts(drift *d, shift_kind kind, size_t *of_values, json_t *section)
{
    static const char *const KEYS[SHIFT_KINDS] = {"new", "vanished", "rose", "fell"};
    const version_diff *c = d->c;
    VEC(const shift *) chosen = {0};
    for_each (change, &d->shifts)
        if (kind_of(change) == kind && concerns(c, d->view->g, change->place.rule))
            vec_push(c->memory, &chosen, change);
    json_t *list = describe_list(c->memory, KEYS[kind], chosen.count, section);
    size_t words = 0, rules = 0, places = d->counted.reparsed ? SHIFTS_LISTED : SHIFTS_LISTED / 2;
    for_each (change, &chosen) {
        size_t *listed = is_about_words(*change) ? &words : &rules;
        if (c->full || (*listed < places && (c->type != ID_NONE || !is_echo(d, *change)))) {
            describe_shift(d, *change, json_add(c->memory, list, json_object()));
            ++*listed;
        }
        *of_values += is_about_values(d, *change);
        region_poll(c->memory);
    }
    return chosen.count;
}

bool diff_rates(const version_diff *c)
{
    drift d = {.c = c, .counted = constructions_of(c)};
    const grouping *sides = d.counted.sides;
    d.view = sides->view;
    json_int_t sentences[SIDES] = {0};
    for (size_t which = 0; which < sides->orders.count; which++)
        sentences[which] = (json_int_t)sides->orders.at[which].sentences.count;
    if (sides->groups.count)
        find_shifts(&d);
    json_t *section =
        json_put(c->memory, c->report, "drift",
                 json_pack("{sI sf sI sI sb}", "tests", (json_int_t)d.tests, "level", DRIFT_LEVEL,
                           "sampled_before", sentences[BEFORE], "sampled_after", sentences[AFTER],
                           "reparsed", d.counted.reparsed));
    size_t count = 0, of_values = 0;
    for (shift_kind kind = 0; kind < SHIFT_KINDS; kind++)
        count += put_shifts(&d, kind, &of_values, section);
    json_put(c->memory, section, "count", json_integer((json_int_t)count));
    json_put(c->memory, section, "open_count", json_integer((json_int_t)of_values));
    return count > of_values;
}
