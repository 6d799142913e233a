/* Gives every node of the derivations a hidden label, 0 or 1, and fits by expectation-maximisation
 * how a label picks the node's rule and its children's labels. Agreement shows as labels that are
 * passed down a chain of types, which no split of one type would gain from. */
#include <math.h>

#include "grammar/reshape.h"
#include "learn/moves/sites.h"

enum {
    EM_ROUNDS = 30,
    MOST_EM_NODES = 4000, /* all but the last two rounds read only so many */
    NODE_WORK = 3
};
/* Keeps every probability above zero. */
static const double SMOOTHING = 1e-4;
/* Keeps the product over a long body from running down to zero. */
static const double LEAST_LIKELIHOOD = 1e-200;
/* At first a child takes its parent's label this often, so that evidence can travel. */
static const double INHERITANCE = 0.9;
/* A type is split if forgetting its labels would lose more than about what a type costs. */
static const double LEAST_SPLIT_BITS = 12;

typedef struct {
    double of[2];
} by_label;

typedef struct {
    rule_id rule;
    uint32_t parent, site; /* node 0 stands above all roots */
    double count;
    by_label inside;  /* the likelihood of the subtree, up to a factor */
    by_label message; /* the same, by the parent's label */
    by_label belief;
} hidden_node;

typedef struct {
    by_label *rules;      /* by rule: its probability under each label of its head */
    by_label (*sites)[2]; /* by site and parent's label: those of the child's labels */
} parameters;

typedef struct {
    searcher *searcher;
    const grammar *grammar;
    region *memory;
    VEC(hidden_node) nodes;
    uint32_t *first_node; /* by sentence */
    size_t rule_count, site_count;
    parameters now, counts;
    by_label *totals; /* by type */
    symbol_id *twins; /* by type: the one for label 1, or 0 if it is not split */
} labelling;

static void list_nodes(labelling *l, const uint32_t *first_site)
{
    const model *m = l->searcher->trial;
    VEC(hidden_node) open = {0};
    vec_push(l->memory, &l->nodes, (hidden_node){.belief = {{1, 0}}});
    for_each (s, &m->sentences) {
        l->first_node[s - m->sentences.at] = (uint32_t)l->nodes.count;
        open.count = 0;
        vec_push(l->memory, &open, (hidden_node){.site = first_site[l->rule_count]});
        for (uint32_t i = 0; i < s->tree.length; i++) {
            hidden_node node = open.at[--open.count];
            node.rule = s->tree.rules[i];
            node.count = (double)s->count;
            for (uint32_t next = first_site[node.rule + 1]; next > first_site[node.rule];)
                vec_push(l->memory, &open,
                         (hidden_node){.parent = (uint32_t)l->nodes.count, .site = --next});
            vec_push(l->memory, &l->nodes, node);
        }
    }
}

static parameters new_parameters(const labelling *l)
{
    return (parameters){NEW(l->memory, by_label, l->rule_count),
                        region_alloc(l->memory, l->site_count, sizeof(by_label[2]))};
}

static void guess_counts(labelling *l)
{
    random_source *random = &l->searcher->random;
    for (rule_id id = 0; id < l->rule_count; id++) {
        double share = random_fraction(random), uses = (double)l->grammar->rules.at[id].frequency;
        l->counts.rules[id] = (by_label){{share * uses, (1 - share) * uses}};
    }
    for (size_t i = 0; i < l->site_count; i++) {
        double same = i + 1 < l->site_count ? INHERITANCE : 0.5;
        l->counts.sites[i][0] = (by_label){{same, 1 - same}};
        l->counts.sites[i][1] = (by_label){{1 - same, same}};
    }
}

static by_label normalised(by_label weights)
{
    double scale = 1 / (weights.of[0] + weights.of[1]);
    return (by_label){{weights.of[0] * scale, weights.of[1] * scale}};
}

/* Turns the counts into probabilities, and clears them. */
static void maximise(labelling *l)
{
    const rule *rules = l->grammar->rules.at;
    memset(l->totals, 0, l->grammar->symbols.count * sizeof *l->totals);
    for (int label = 0; label < 2; label++) {
        for (rule_id id = 0; id < l->rule_count; id++)
            l->totals[rules[id].head].of[label] += l->counts.rules[id].of[label] += SMOOTHING;
        for (rule_id id = 0; id < l->rule_count; id++) {
            double *count = &l->counts.rules[id].of[label];
            l->now.rules[id].of[label] = *count / l->totals[rules[id].head].of[label];
            *count = 0;
        }
        for (size_t i = 0; i < l->site_count; i++) {
            by_label *count = &l->counts.sites[i][label];
            l->now.sites[i][label] =
                normalised((by_label){{count->of[0] + SMOOTHING, count->of[1] + SMOOTHING}});
            *count = (by_label){0};
        }
    }
}

/* Over the first `count` nodes, which are whole sentences. */
static void expect(labelling *l, size_t count)
{
    hidden_node *nodes = l->nodes.at;
    for (hidden_node *node = nodes + 1; node < nodes + count; node++)
        node->inside = l->now.rules[node->rule];
    for (hidden_node *node = nodes + count - 1; node > nodes; node--) {
        node->inside = normalised(node->inside);
        const by_label *pass = l->now.sites[node->site];
        for (int z = 0; z < 2; z++) {
            double sum = pass[z].of[0] * node->inside.of[0] + pass[z].of[1] * node->inside.of[1];
            double *above = &nodes[node->parent].inside.of[z];
            node->message.of[z] = sum;
            *above = *above * sum + LEAST_LIKELIHOOD;
        }
    }
    for (hidden_node *node = nodes + 1; node < nodes + count; node++) {
        node->belief = (by_label){0};
        for (int z = 0; z < 2; z++) {
            double above = nodes[node->parent].belief.of[z] / node->message.of[z];
            for (int y = 0; y < 2; y++) {
                double both = above * l->now.sites[node->site][z].of[y] * node->inside.of[y];
                node->belief.of[y] += both;
                l->counts.sites[node->site][z].of[y] += both * node->count;
            }
        }
        for (int y = 0; y < 2; y++)
            l->counts.rules[node->rule].of[y] += node->belief.of[y] * node->count;
    }
    l->searcher->work += NODE_WORK * (count + l->rule_count + l->site_count);
}

/* The likelihood lost if this node alone drew its label afresh, by the type's shares. */
static double bits_of_label(const labelling *l, const hidden_node *node)
{
    by_label share = normalised(l->totals[l->grammar->rules.at[node->rule].head]);
    const double *inside = node->inside.of, *belief = node->belief.of;
    return -log2((share.of[0] * inside[0] + share.of[1] * inside[1]) *
                 (belief[0] / inside[0] + belief[1] / inside[1]));
}

static bool choose_types(labelling *l)
{
    grammar *g = l->searcher->trial->grammar;
    size_t types = g->symbols.count;
    double *bits = NEW(l->memory, double, types);
    for (const hidden_node *node = l->nodes.at + 1; node <= &vec_last(&l->nodes); node++)
        bits[g->rules.at[node->rule].head] += node->count * bits_of_label(l, node);
    for (symbol_id type = 0; type < types; type++)
        if (bits[type] > LEAST_SPLIT_BITS && !type_is_pinned(g, type))
            l->twins[type] = grammar_new_type(g);
    return g->symbols.count > types;
}

static symbol_id label_by_belief(const void *context, inner_node node)
{
    const labelling *l = context;
    by_label belief = l->nodes.at[l->first_node[node.sentence] + node.index].belief;
    return l->twins[node.type] && belief.of[1] > belief.of[0] ? l->twins[node.type] : node.type;
}

void split_by_hidden_labels(searcher *c)
{
    const grammar *g = c->trial->grammar;
    labelling l = {.searcher = c,
                   .grammar = g,
                   .memory = region_child(c->memory),
                   .rule_count = g->rules.count};
    const uint32_t *first_site = sites_number(g, l.memory);
    l.site_count = first_site[l.rule_count] + 1;
    l.first_node = NEW(l.memory, uint32_t, c->trial->sentences.count);
    l.totals = NEW(l.memory, by_label, g->symbols.count);
    l.twins = NEW(l.memory, symbol_id, g->symbols.count);
    l.now = new_parameters(&l);
    l.counts = new_parameters(&l);
    list_nodes(&l, first_site);
    size_t fitted = MIN(l.nodes.count, MOST_EM_NODES);
    while (fitted < l.nodes.count && l.nodes.at[fitted].parent)
        fitted++;
    guess_counts(&l);
    for (int round = EM_ROUNDS; round > 0; round--) {
        maximise(&l);
        expect(&l, round > 2 ? fitted : l.nodes.count);
    }
    if (choose_types(&l))
        c->work += 12 * model_reshape(c->trial, ID_NONE, label_by_belief, &l);
    region_close(l.memory);
}
