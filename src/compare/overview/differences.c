/* "differences": what `compare` finds between each two of the newest batches, and between each and
 * the rest. Under "A B", for two places in "batches" or "A rest", it lists for each kind of feature
 * the number found and the strongest, each as [subject, left, right, quote]. Those are a place in
 * "subjects", the two counts, and a place in "evidence", from the side where the rate is higher. */
#include "base/parallel.h"
#include "compare/overview/overview.h"

enum { MOST_COMPARED = 70, FINDINGS_PER_SIDE = 5, MOST_KINDS = 2 };
/* Each batch is read once for each other, and the corpus twice for each. */
static const double MOST_TOKENS_READ = 2e8;

#define THE_REST ID_NONE

typedef struct {
    uint32_t batches[SIDES];
    finding_list strongest[MOST_KINDS];
    size_t totals[MOST_KINDS];
} pair;

typedef struct {
    overview *o;
    feature_set set;
    feature_kind first_kind, kinds;
    VEC(pair) pairs;
    table *subject_of;  /* by feature, counted from 1 */
    table *evidence_of; /* by batch and feature, counted from 1 */
} comparison;

static sentence_order all_but(region *memory, const grouping *all, uint32_t left_out)
{
    sentence_order rest = {0};
    for (uint32_t i = 0; i < all->orders.count; i++) {
        const sentence_order *own = &all->orders.at[i];
        if (i == left_out)
            continue;
        for_each (end, &own->run_ends)
            vec_push(memory, &rest.run_ends, rest.sentences.count + *end);
        vec_append(memory, &rest.sentences, own->sentences.at, own->sentences.count);
    }
    return rest;
}

static void test_pair(region *own, unsigned worker, size_t index, void *context)
{
    (void)worker;
    const comparison *c = context;
    const grouping *all = c->o->batches;
    pair *p = &c->pairs.at[index];
    region_progress(own, "comparing batches", index, c->pairs.count);
    region *scratch = region_child(own);
    const sentence_order sides[SIDES] = {all->orders.at[p->batches[LEFT]],
                                         p->batches[RIGHT] == THE_REST
                                             ? all_but(scratch, all, p->batches[LEFT])
                                             : all->orders.at[p->batches[RIGHT]]};
    keyness_list tests = keyness_test(scratch, &c->set.index, sides, SIDES).tests;
    if (!any_differs(scratch, &tests))
        tests.count = 0;
    for (feature_kind i = 0; i < c->kinds; i++) {
        finding_list found = findings_of_kind(scratch, &c->set, c->first_kind + i, &tests);
        p->totals[i] = found.count;
        keep_first(&found, FINDINGS_PER_SIDE);
        vec_append(own, &p->strongest[i], found.at, found.count);
    }
    region_close(scratch);
}

static uint32_t first_compared(const grouping *all)
{
    double corpus = 0, compared = 0;
    for_each (part, &all->groups)
        corpus += (double)part->tokens;
    uint32_t first = (uint32_t)all->groups.count;
    for (double count = 1; first && count <= MOST_COMPARED; count++, first--) {
        compared += (double)all->groups.at[first - 1].tokens;
        if (count > SIDES && count * (compared + 2 * corpus) > MOST_TOKENS_READ)
            break;
    }
    return first;
}

static int64_t subject_place(comparison *c, const finding *found)
{
    overview *o = c->o;
    json_t *subjects = json_object_get(o->data, "subjects");
    int64_t *place = table_at(c->subject_of, found->test.feature);
    if (!*place) {
        const feature *f = found->subject;
        json_add(o->memory, subjects,
                 f->kind == TEMPLATE
                     ? json_pack("{ss ss}", "template", f->template->id, "text", f->template->text)
                     : json_string(view_text(o->view, f->words, f->length)));
        *place = (int64_t)json_array_size(subjects);
    }
    return *place - 1;
}

/* The entry stays null until gather_evidence. */
static int64_t evidence_place(comparison *c, const pair *p, const finding *found)
{
    json_t *evidence = json_object_get(c->o->data, "evidence");
    int64_t *place = table_at(
        c->evidence_of, pair_key(p->batches[higher_side(found->test.counts)], found->test.feature));
    if (!*place) {
        json_add(c->o->memory, evidence, json_null());
        *place = (int64_t)json_array_size(evidence);
    }
    return *place - 1;
}

static void put_pair(comparison *c, const pair *p, json_t *differences)
{
    region *memory = c->o->memory;
    const char *key = p->batches[RIGHT] == THE_REST
                          ? region_format(memory, "%u rest", p->batches[LEFT])
                          : region_format(memory, "%u %u", p->batches[LEFT], p->batches[RIGHT]);
    json_t *kinds = json_put(memory, differences, key, json_array());
    for (feature_kind i = 0; i < c->kinds; i++) {
        json_t *kind = json_add(memory, kinds, json_pack("[I[]]", (json_int_t)p->totals[i]));
        for_each (found, &p->strongest[i]) {
            json_int_t subject = subject_place(c, found), evidence = evidence_place(c, p, found);
            const int64_t *hits = found->test.counts.hits;
            json_add(memory, json_array_get(kind, 1),
                     json_pack("[IIII]", subject, (json_int_t)hits[LEFT], (json_int_t)hits[RIGHT],
                               evidence));
        }
    }
}

static void offer_evidence(comparison *c, uint32_t in_batch, uint32_t id,
                           const group_member *member)
{
    overview *o = c->o;
    int64_t place = table_get(c->evidence_of, pair_key(in_batch, id), 0);
    if (!place)
        return;
    table_remove(c->evidence_of, pair_key(in_batch, id));
    json_t *quote =
        quote_tokens(o, o->batches->rows.at[member->row].sentence, member->first_arrival,
                     feature_place(o->batches, &c->set.features.at[id], member->row));
    if (json_array_set_new(json_object_get(o->data, "evidence"), (size_t)place - 1, quote))
        region_out_of_memory(o->memory);
}

/* Quotes each feature's first use in its batch. The rest has no quotes. */
static void gather_evidence(comparison *c)
{
    const grouping *all = c->o->batches;
    for (uint32_t in_batch = 0; in_batch < all->groups.count; in_batch++)
        for_each (member, &all->groups.at[in_batch].members) {
            id_list features = features_of(&c->set.index, member->row);
            for_each (id, &features)
                offer_evidence(c, in_batch, *id, member);
        }
}

void overview_differences(overview *o)
{
    const grouping *all = o->batches;
    bool is_log = o->is_log; /* whose words would only echo its templates */
    comparison c = {o,
                    is_log ? o->structure : features_of_wording(o->memory, all, &o->structure),
                    is_log ? TEMPLATE : WORD,
                    is_log ? 1 : MOST_KINDS,
                    .subject_of = table_new(o->memory),
                    .evidence_of = table_new(o->memory)};
    uint32_t first = first_compared(all), count = (uint32_t)all->groups.count;
    for (uint32_t left = first; left < count; left++) {
        for (uint32_t right = left + 1; right < count; right++)
            vec_push(o->memory, &c.pairs, (pair){.batches = {left, right}});
        if (count > SIDES)
            vec_push(o->memory, &c.pairs, (pair){.batches = {left, THE_REST}});
    }
    parallel_for(o->memory, 0, c.pairs.count, test_pair, &c);
    json_put(o->memory, o->data, "first_compared", json_integer(first));
    json_put(o->memory, o->data, "subjects", json_array());
    json_put(o->memory, o->data, "evidence", json_array());
    json_t *differences = json_put(o->memory, o->data, "differences", json_object());
    for_each (p, &c.pairs)
        put_pair(&c, p, differences);
    gather_evidence(&c);
}
