#include "learn/constraints/fragment.h"

#include "base/table.h"
#include "grammar/spans.h"

/* A rule joins a set if chance would have put it there this often, and it never is. */
static const double TELLING_ABSENCE = 1.5;
/* Bounds the pairs of paths below one rule. */
enum { MOST_PATHS_TRIED = 64 };

/* Derivations end to end. A node is an index. */
typedef struct {
    const grammar *grammar;
    id_list rules, sizes; /* by node: its rule, and the nodes in its subtree */
} forest;

static void forest_add(forest *f, region *memory, derivation tree)
{
    size_t first = f->rules.count;
    vec_append(memory, &f->rules, tree.rules, tree.length);
    vec_resize(memory, &f->sizes, f->rules.count);
    for (size_t node = f->rules.count; node-- > first;) {
        uint32_t size = 1;
        for (uint32_t left = f->grammar->rules.at[f->rules.at[node]].arity; left--;)
            size += f->sizes.at[node + size];
        f->sizes.at[node] = size;
    }
}

static symbol_id type_at(const forest *f, uint32_t node)
{
    return f->grammar->rules.at[f->rules.at[node]].head;
}

#define for_children(child, f, node)                                                               \
    for (uint32_t child = (node) + 1; (child) < (node) + (f)->sizes.at[node];                      \
         (child) += (f)->sizes.at[child])

static uint32_t step_down(const forest *f, uint32_t node, path_step step)
{
    for_children(child, f,
                 node) if (type_at(f, child) == step.type && !step.ordinal--) return child;
    return ID_NONE;
}

/* The rule at the end of the path, walked from step `first`; ID_NONE if it leads nowhere. */
static rule_id path_end(const forest *f, uint32_t node, const rule_path *path, uint32_t first)
{
    for (uint32_t i = first; i < path->length && node != ID_NONE; i++)
        node = step_down(f, node, path->steps[i]);
    return node == ID_NONE ? ID_NONE : f->rules.at[node];
}

/* ---- Finding ---- */

typedef struct {
    rule_path path;
    rule_id wrong;  /* its end in the wrong derivation */
    rule_id *found; /* its end below each use of the top rule */
} probe;

typedef struct {
    region *memory, *scratch;
    forest corpus, wrong;
    const bool *movable;
    double *uses;      /* by rule, in the distinct sentences */
    id_list instances; /* the nodes of the top rule */
    VEC(probe) probes;
    double *together, *apart; /* by rule; zero between tests */
    fragment best;
} search;

static void add_probes(search *s, uint32_t node, rule_path above)
{
    if (above.length == LONGEST_PATH)
        return;
    for_children(child, &s->wrong, node)
    {
        rule_path path = above;
        path_step *step = &path.steps[path.length++];
        *step = (path_step){type_at(&s->wrong, child), 0};
        while (step_down(&s->wrong, node, *step) != child)
            step->ordinal++;
        if (s->movable[s->wrong.rules.at[child]] && s->probes.count < MOST_PATHS_TRIED) {
            rule_id *found = NEW(s->scratch, rule_id, s->instances.count);
            for (size_t i = 0; i < s->instances.count; i++)
                found[i] = path_end(&s->corpus, s->instances.at[i], &path, 0);
            vec_push(s->scratch, &s->probes, (probe){path, s->wrong.rules.at[child], found});
        }
        add_probes(s, child, path);
    }
}

/* Makes the probe's ends the rules that `together` lacks, of which there are `uses`, though their
 * shares of `all` call for them. Returns how often they were expected; 0 if its own end is not one.
 * Clears `together`. */
static double choose_ends(search *s, probe *p, double uses, const double *all)
{
    const grammar *g = s->corpus.grammar;
    symbol_id type = g->rules.at[p->wrong].head;
    double total = 0, expected = 0;
    bool is_absent = s->together[p->wrong] == 0 && all[p->wrong] > 0;
    for_rules_of (id, g, type)
        total += all[id];
    p->path.ends = (id_list){0};
    for_rules_of (id, g, type) {
        double chance = total > 0 ? uses * all[id] / total : 0;
        if (s->together[id] == 0 && s->movable[id] &&
            (id == p->wrong || chance >= TELLING_ABSENCE)) {
            vec_push(s->scratch, &p->path.ends, id);
            expected += chance;
        }
        s->together[id] = 0;
    }
    vec_sort(&p->path.ends, ids_ascending);
    return is_absent ? expected : 0;
}

static bool ends_in(const rule_path *path, rule_id id)
{
    return bsearch(&id, path->ends.at, path->ends.count, sizeof id, ids_ascending) != NULL;
}

static void offer(search *s, double expected, const probe *first, const probe *second)
{
    if (expected <= s->best.expected)
        return;
    s->best = (fragment){{first->path}, second ? 2 : 1, expected};
    if (second)
        s->best.paths[1] = second->path;
    for (uint32_t i = 0; i < s->best.path_count; i++) {
        id_list *ends = &s->best.paths[i].ends;
        ends->at = region_copy(s->memory, ends->at, ends->count * sizeof(rule_id));
    }
}

static void test_place(search *s, probe *p)
{
    double uses = 0;
    for (size_t i = 0; i < s->instances.count; i++)
        if (p->found[i] != ID_NONE) {
            s->together[p->found[i]]++;
            uses++;
        }
    offer(s, choose_ends(s, p, uses, s->uses), p, NULL);
}

/* Chooses the ends of `open` that never go with those of `given`. */
static double choose_against(search *s, probe *open, const probe *given)
{
    double uses = 0;
    for (size_t i = 0; i < s->instances.count; i++) {
        if (open->found[i] == ID_NONE || given->found[i] == ID_NONE)
            continue;
        bool with = ends_in(&given->path, given->found[i]);
        s->apart[open->found[i]]++;
        s->together[open->found[i]] += with;
        uses += with;
    }
    double expected = choose_ends(s, open, uses, s->apart);
    for_rules_of (id, s->corpus.grammar, s->corpus.grammar->rules.at[open->wrong].head)
        s->apart[id] = 0;
    return expected;
}

static void test_agreement(search *s, probe *left, probe *right)
{
    left->path.ends = (id_list){&left->wrong, 1, 1};
    if (choose_against(s, right, left) > 0 && choose_against(s, left, right) > 0)
        offer(s, choose_against(s, right, left), left, right);
}

static void test_below(search *s, uint32_t top)
{
    s->scratch = region_child(s->memory);
    s->instances = (id_list){0};
    memset(&s->probes, 0, sizeof s->probes);
    for (uint32_t node = 0; node < s->corpus.rules.count; node++)
        if (s->corpus.rules.at[node] == s->wrong.rules.at[top])
            vec_push(s->scratch, &s->instances, node);
    add_probes(s, top, (rule_path){0});
    for_each (p, &s->probes) {
        region_poll(s->scratch);
        test_place(s, p);
        for (probe *earlier = s->probes.at; earlier < p; earlier++)
            if (memcmp(earlier->path.steps, p->path.steps, sizeof(path_step)) != 0)
                test_agreement(s, earlier, p);
    }
    region_close(s->scratch);
}

fragment fragment_unseen(region *memory, const model *m, derivation wrong, const bool *movable)
{
    size_t rules = m->grammar->rules.count;
    search s = {.memory = memory,
                .corpus = {.grammar = m->grammar},
                .wrong = {.grammar = m->grammar},
                .movable = movable,
                .uses = NEW(memory, double, rules),
                .together = NEW(memory, double, rules),
                .apart = NEW(memory, double, rules)};
    for_each (in, &m->sentences)
        if (in->count)
            forest_add(&s.corpus, memory, in->tree);
    for_each (used, &s.corpus.rules)
        s.uses[*used]++;
    forest_add(&s.wrong, memory, wrong);
    for (uint32_t top = 0; top < wrong.length; top++)
        if (m->grammar->rules.at[wrong.rules[top]].arity)
            test_below(&s, top);
    return s.best;
}

/* ---- Splitting ---- */

/* A bit for each step of each path that the node can stand for. */
static uint32_t roles_of(const forest *f, uint32_t node, const fragment *wrong)
{
    uint32_t roles = 0;
    for (uint32_t i = 0; i < wrong->path_count; i++) {
        const rule_path *path = &wrong->paths[i];
        for (uint32_t step = 0; step < path->length; step++)
            if (path->steps[step].type == type_at(f, node) &&
                ends_in(path, path_end(f, node, path, step + 1)))
                roles |= 1U << (i * LONGEST_PATH + step);
    }
    return roles;
}

void fragment_split(region *memory, model *m, const fragment *wrong, id_list *twins)
{
    grammar *g = m->grammar;
    table *twin_of = table_new(memory);
    bracketing b = {memory, .model = m};
    forest tree = {.grammar = g};
    for (sentence_id id = 0; id < m->sentences.count; id++) {
        if (!m->sentences.at[id].count)
            continue;
        tree.rules.count = tree.sizes.count = 0;
        forest_add(&tree, memory, m->sentences.at[id].tree);
        bracketing_read(&b, m->sentences.at[id].tree);
        for (uint32_t node = 1; node < tree.rules.count; node++) {
            symbol_id type = type_at(&tree, node);
            uint32_t roles = roles_of(&tree, node, wrong);
            if (!roles)
                continue;
            int64_t *twin = table_at(twin_of, pair_key(type, roles));
            if (!*twin) {
                *twin = grammar_new_type(g);
                grammar_set_traits(g, (symbol_id)*twin, g->symbols.at[type].traits);
                vec_push(memory, twins, type);
                vec_push(memory, twins, (symbol_id)*twin);
            }
            b.spans.at[node].type = (symbol_id)*twin;
        }
        bracketing_write(&b, id);
    }
}
