/* Lists the rules and words whose rates shifted, each with a telling example. */
#include <math.h>

#include "compare/diff/contest.h"

enum { SHIFTS_LISTED = 4 }; /* of each kind; where words are listed, they take half the places */

typedef enum { APPEARED, VANISHED, ROSE, FELL, SHIFT_KINDS } shift_kind;

/* One word, or two neighbours. */
static bool is_about_words(const contest *between, const shift *change)
{
    return change->feature >= between->first_word && change->feature < between->first_nesting;
}

/* NULL for any other kind of shift. */
static const neighbours *neighbours_of(const contest *between, const shift *change)
{
    if (change->feature < between->first_neighbours || change->feature >= between->first_nesting)
        return NULL;
    return interner_bytes(between->neighbours, change->feature - between->first_neighbours);
}

/* NULL for any other kind of shift. */
static const nesting *nesting_of(const contest *between, const shift *change)
{
    if (change->feature < between->first_nesting)
        return NULL;
    return interner_bytes(between->nestings, change->feature - between->first_nesting);
}

static const tree_node *node_of(const contest *between, const shift *change, const node_list *nodes)
{
    const nesting *wanted = nesting_of(between, change);
    for (const tree_node *node = nodes->at;; node++) {
        if (!wanted && node->rule == change->feature)
            return node;
        if (wanted && node->rule == wanted->inner && node->place == wanted->place &&
            node->parent != ID_NONE && nodes->at[node->parent].rule == wanted->outer)
            return &nodes->at[node->parent];
    }
}

static use place_of_words(const contest *between, const shift *change, sentence_id id)
{
    const sentence *s = view_sentence(between->holder, id);
    const neighbours *wanted = neighbours_of(between, change);
    for (uint32_t at = 0;; at++) {
        neighbours pair = neighbours_at(s, at);
        bool found = wanted ? pair.left == wanted->left && pair.right == wanted->right
                            : pair.right == change->feature - between->first_word;
        if (found)
            return (use){
                .sentence = id, .start = at - (wanted && at), .end = MIN(at + 1, s->length)};
    }
}

/* The first place where one specimen has the feature. Words get the lowest rule that spans them. */
static use place_of(const contest *between, const shift *change, uint32_t id, node_list *nodes)
{
    version_view *view = between->holder;
    const entrant *holding = &between->entrants.at[id];
    derivation_nodes(view->g, holding->tree, view->memory, nodes);
    if (is_about_words(between, change)) {
        use place = place_of_words(between, change, holding->sentence);
        for_each (node, nodes)
            if (node->start <= place.start && place.end <= node->end)
                place.rule = node->rule;
        return place;
    }
    const tree_node *node = node_of(between, change, nodes);
    return (use){holding->sentence, node->rule, node->start, node->end, 1};
}

/* A lone word goes with the next, which tells its senses apart. */
static uint64_t expression_key(const version_view *view, use place)
{
    place.end +=
        place.end == place.start + 1 && place.end < view_sentence(view, place.sentence)->length;
    return view_member_key(view, &place);
}

/* From the side with the higher rate, the expression that accounts for most of the shift. */
static use telling_place(const contest *between, const shift *change)
{
    version_view *view = between->holder;
    side high = higher_side(change->sentences);
    const int64_t *trials = change->sentences.trials;
    table *excess = table_new(view->memory);
    use_list places = {0};
    node_list nodes = {0};
    for_each (id, &change->specimens) {
        const specimen drawn = between->specimens.at[*id];
        use place = place_of(between, change, *id, &nodes);
        *table_at(excess, expression_key(view, place)) +=
            drawn.count[high] * trials[!high] - drawn.count[!high] * trials[high];
        if (drawn.count[high])
            vec_push(view->memory, &places, place);
    }
    use best = {0};
    int64_t most = INT64_MIN;
    for_each (place, &places) {
        int64_t own = table_get(excess, expression_key(view, *place), 0);
        if (own > most || (own == most && view_awkwardness(view, place->sentence) <
                                              view_awkwardness(view, best.sentence))) {
            best = *place;
            most = own;
        }
    }
    return best;
}

static rule_id rule_of(const contest *between, const shift *change)
{
    node_list nodes = {0};
    rule_id id = place_of(between, change, vec_last(&change->specimens), &nodes).rule;
    vec_free(&nodes);
    return id;
}

static const char *words_of(const contest *between, const shift *change)
{
    const symbol *symbols = between->holder->g->symbols.at;
    const neighbours *pair = neighbours_of(between, change);
    if (!pair)
        return symbols[change->feature - between->first_word].text;
    return region_format(between->holder->memory, "%s %s",
                         pair->left == ID_NONE ? "(start)" : symbols[pair->left].text,
                         pair->right == ID_NONE ? "(end)" : symbols[pair->right].text);
}

static bool is_new_word(const version_diff *c, const char *text, int64_t fewest_uses)
{
    for_each (word, &c->changes.new_words)
        if (word->uses < fewest_uses || strcmp(word->text, text) == 0)
            return word->uses >= fewest_uses;
    return false;
}

/* A sample can miss a feature. The two versions' counts show whether its side does have it. */
static bool was_missed(const version_diff *c, const contest *between, const shift *change,
                       side empty)
{
    if (neighbours_of(between, change)) /* which no version counts */
        return !between->complete[empty];
    if (between->complete[empty] || between->holder != c->to || nesting_of(between, change))
        return false;
    if (is_about_words(between, change) && empty == BEFORE)
        return !is_new_word(c, words_of(between, change), change->sentences.hits[AFTER]);
    const rule r = c->to->g->rules.at[rule_of(between, change)];
    rule_id earlier = excerpt_rule(c->from->source, r.origin);
    int64_t before = earlier == ID_NONE ? 0 : c->from->g->rules.at[earlier].frequency;
    return before && (empty == BEFORE || r.frequency > before);
}

static shift_kind kind_of(const version_diff *c, const contest *between, const shift *change)
{
    side high = higher_side(change->sentences);
    if (!change->sentences.hits[!high] && !was_missed(c, between, change, !high))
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

static void describe_shift(const contest *between, const shift *change, json_t *item)
{
    version_view *view = between->holder;
    use place = telling_place(between, change);
    describe_rule(view, place.rule, item);
    if (is_about_words(between, change))
        json_put(view->memory, item, "word", json_string(words_of(between, change)));
    if (nesting_of(between, change))
        json_put(view->memory, item, "text",
                 json_string(readable_nesting(view, *nesting_of(between, change))));
    json_put(view->memory, item, "rate_before", json_real(rate_on(change->sentences, BEFORE)));
    json_put(view->memory, item, "rate_after", json_real(rate_on(change->sentences, AFTER)));
    json_put(view->memory, item, "p", json_real(exp(change->log_p)));
    describe_use(view, &place, item);
}

static size_t put_shifts(const version_diff *c, const contest *between, const drift *found,
                         shift_kind kind, json_t *section)
{
    static const char *const KEYS[SHIFT_KINDS] = {"new", "vanished", "rose", "fell"};
    VEC(const shift *) chosen = {0};
    for_each (change, &found->shifts)
        if (kind_of(c, between, change) == kind &&
            concerns(c, between->holder->g, rule_of(between, change)))
            vec_push(c->memory, &chosen, change);
    json_t *list = describe_list(c->memory, KEYS[kind], chosen.count, section);
    size_t words = 0, rules = 0, places = between->reparsed ? SHIFTS_LISTED : SHIFTS_LISTED / 2;
    for_each (change, &chosen) {
        size_t *listed = is_about_words(between, *change) ? &words : &rules;
        bool is_echo = (*change)->echo && c->type == ID_NONE;
        if (c->full || (!is_echo && (*listed)++ < places))
            describe_shift(between, *change, json_add(c->memory, list, json_object()));
        region_poll(c->memory);
    }
    return chosen.count;
}

/* A nesting is news only if one side lacks it, yet has both of its rules. */
static void drop_plain_nestings(region *memory, const contest *between, drift *found)
{
    bool(*used)[SIDES] = region_alloc(memory, between->choice_of.count, sizeof *used);
    for_each (s, &between->specimens)
        for_each (feature, &s->features)
            for (side which = BEFORE; which < SIDES; which++)
                used[*feature][which] |= s->count[which] > 0;
    size_t kept = 0;
    for_each (change, &found->shifts) {
        const nesting *rules = nesting_of(between, change);
        side low = !higher_side(change->sentences);
        if (!rules ||
            (!change->sentences.hits[low] && used[rules->outer][low] && used[rules->inner][low]))
            found->shifts.at[kept++] = *change;
    }
    found->shifts.count = kept;
}

/* A word that shifted takes its neighbours along, and that is no further news. */
static void drop_plain_neighbours(region *memory, const contest *between, drift *found)
{
    bool *shifted = NEW(memory, bool, between->choice_of.count);
    for_each (change, &found->shifts)
        shifted[change->feature] = true;
    const bool *word_shifted = shifted + between->first_word;
    size_t kept = 0;
    for_each (change, &found->shifts) {
        const neighbours *pair = neighbours_of(between, change);
        if (!pair || ((pair->left == ID_NONE || !word_shifted[pair->left]) &&
                      (pair->right == ID_NONE || !word_shifted[pair->right])))
            found->shifts.at[kept++] = *change;
    }
    found->shifts.count = kept;
}

/* Stored derivations can differ merely because the learner has changed its ways since the older
 * ones. Words cannot, so such rules are believed only if some word or pair has shifted too. Fresh
 * derivations need no such support, and where their rules shifted, those tell the whole story. */
static void keep_telling(const contest *between, drift *found)
{
    size_t words = 0, kept = 0;
    for_each (change, &found->shifts)
        words += is_about_words(between, change);
    if (!between->reparsed && !words)
        found->shifts.count = 0;
    if (!between->reparsed || words == found->shifts.count)
        return;
    for_each (change, &found->shifts)
        if (!is_about_words(between, change))
            found->shifts.at[kept++] = *change;
    found->shifts.count = kept;
}

bool diff_rates(const version_diff *c)
{
    contest between = contest_of(c);
    drift found = drift_between(c->memory, &between.specimens, &between.choice_of,
                                between.holder->g->symbols.count);
    drop_plain_nestings(c->memory, &between, &found);
    drop_plain_neighbours(c->memory, &between, &found);
    keep_telling(&between, &found);
    drift_mark_echoes(c->memory, &between.specimens, &found);
    json_t *section = json_put(
        c->memory, c->report, "drift",
        json_pack("{sI sf sI sI sb}", "tests", (json_int_t)found.tests, "level", DRIFT_LEVEL,
                  "sampled_before", (json_int_t)found.sampled[BEFORE], "sampled_after",
                  (json_int_t)found.sampled[AFTER], "reparsed", between.reparsed));
    size_t count = 0;
    for (shift_kind kind = 0; kind < SHIFT_KINDS; kind++)
        count += put_shifts(c, &between, &found, kind, section);
    json_put(c->memory, section, "count", json_integer((json_int_t)count));
    return count > 0;
}
