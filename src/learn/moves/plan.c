#include "learn/moves/plan.h"

#include "base/table.h"
#include "learn/search/trial.h"

typedef struct {
    rule_id existing; /* ID_NONE for a rule that the grammar lacks; its head and body follow */
    symbol_id head;
    uint32_t start, length; /* in `bodies` */
    uint32_t sources;       /* the rules that it replaces */
    int64_t change;         /* in frequency */
} planned_rule;

typedef struct {
    rule_id old;
    planned_id root;        /* ID_NONE for A -> A, which is dropped */
    uint32_t start, length; /* in `subtrees` */
} replacement;

typedef struct {
    int64_t uses;
    int32_t rules, mentions;
    bool listed;
} symbol_change;

struct plan {
    region *memory;
    grammar *grammar;
    symbol_id new_type; /* ID_NONE if there is none */
    VEC(planned_rule) rules;
    VEC(replacement) replacements;
    id_list bodies, subtrees;
    id_list place_of_rule; /* by rule id: its planned id plus one */
    table *place_of_hash;  /* the same for new rules */
    VEC(symbol_change) changes;
    id_list changed, fragment;
};

plan *plan_new(region *memory)
{
    plan *p = NEW(memory, plan, 1);
    p->memory = memory;
    p->place_of_hash = table_new(memory);
    return p;
}

void plan_begin(plan *p, grammar *g)
{
    for_each (r, &p->rules)
        if (r->existing != ID_NONE)
            p->place_of_rule.at[r->existing] = 0;
    if (p->bodies.count)
        table_clear(p->place_of_hash);
    p->rules.count = p->replacements.count = p->bodies.count = p->subtrees.count = 0;
    p->grammar = g;
    p->new_type = ID_NONE;
    if (p->place_of_rule.count < g->rules.count)
        vec_resize(p->memory, &p->place_of_rule, g->rules.count);
    if (p->changes.count <= g->symbols.count)
        vec_resize(p->memory, &p->changes, g->symbols.count + 1);
}

symbol_id plan_new_type(plan *p)
{
    return p->new_type = (symbol_id)p->grammar->symbols.count;
}

planned_id plan_existing(plan *p, rule_id id)
{
    if (!p->place_of_rule.at[id]) {
        vec_push(p->memory, &p->rules, (planned_rule){.existing = id});
        p->place_of_rule.at[id] = (uint32_t)p->rules.count;
    }
    return p->place_of_rule.at[id] - 1;
}

planned_id plan_rule(plan *p, symbol_id head, const symbol_id *body, uint32_t length)
{
    bool novel = head == p->new_type;
    for (uint32_t i = 0; i < length && p->new_type != ID_NONE; i++)
        novel |= body[i] == p->new_type;
    rule_id existing = novel ? ID_NONE : grammar_find_rule(p->grammar, head, body, length);
    if (existing != ID_NONE)
        return plan_existing(p, existing);
    for (uint64_t key = hash_bytes(body, length * sizeof *body, 0) + head;; key++) {
        int64_t *place = table_at(p->place_of_hash, key);
        if (!*place) {
            vec_push(p->memory, &p->rules,
                     (planned_rule){ID_NONE, head, (uint32_t)p->bodies.count, length, 0, 0});
            vec_append(p->memory, &p->bodies, body, length);
            *place = (int64_t)p->rules.count;
            return (planned_id)*place - 1;
        }
        const planned_rule *r = &p->rules.at[*place - 1];
        if (r->head == head && r->length == length &&
            memcmp(p->bodies.at + r->start, body, length * sizeof *body) == 0)
            return (planned_id)*place - 1;
    }
}

void plan_count(plan *p, planned_id id, int64_t uses)
{
    p->rules.at[id].change += uses;
}

static void count_replacement(plan *p, const replacement *swap, int sign)
{
    int64_t uses = sign * p->grammar->rules.at[swap->old].frequency;
    plan_count(p, plan_existing(p, swap->old), -uses);
    if (swap->root != ID_NONE)
        plan_count(p, swap->root, uses);
    for (uint32_t i = swap->start; i < swap->start + swap->length; i++)
        if (p->subtrees.at[i] != HOLE)
            plan_count(p, p->subtrees.at[i], uses);
}

void plan_replace(plan *p, rule_id id, symbol_id head, const id_list *body, const id_list *subtrees)
{
    replacement swap = {id, ID_NONE, (uint32_t)p->subtrees.count, (uint32_t)subtrees->count};
    if (body->count > 1 || body->at[0] != head) {
        swap.root = plan_rule(p, head, body->at, (uint32_t)body->count);
        p->rules.at[swap.root].sources++;
    }
    vec_append(p->memory, &p->subtrees, subtrees->at, subtrees->count);
    vec_push(p->memory, &p->replacements, swap);
    count_replacement(p, &swap, 1);
}

bool plan_keep_joins(plan *p)
{
    size_t kept = 0, all = p->replacements.count;
    for_each (swap, &p->replacements) {
        const planned_rule *root = swap->root == ID_NONE ? NULL : &p->rules.at[swap->root];
        if (!root || root->existing != ID_NONE || root->sources > 1)
            p->replacements.at[kept++] = *swap;
        else
            count_replacement(p, swap, -1);
    }
    p->replacements.count = kept;
    return kept && kept < all;
}

static rule rule_of(const plan *p, const planned_rule *planned)
{
    if (planned->existing != ID_NONE)
        return p->grammar->rules.at[planned->existing];
    return (rule){
        .head = planned->head, .length = planned->length, .body = p->bodies.at + planned->start};
}

static symbol_change *change_of(plan *p, symbol_id id)
{
    symbol_change *change = &p->changes.at[id];
    if (!change->listed)
        vec_push(p->memory, &p->changed, id);
    change->listed = true;
    return change;
}

/* Returns the gain in the rule's own term, and notes the changes to its symbols and the totals. */
static double rule_gain(plan *p, const planned_rule *planned, grammar_totals *totals)
{
    rule r = rule_of(p, planned);
    int64_t before = r.frequency;
    int step = -rule_is_live(&r);
    r.frequency += planned->change;
    step += rule_is_live(&r);
    symbol_change *head = change_of(p, r.head);
    head->uses += planned->change;
    head->rules += step;
    totals->rules += step;
    totals->mentions += step * (int64_t)r.length;
    for (uint32_t i = 0; i < r.length && step; i++)
        change_of(p, r.body[i])->mentions += step;
    return repeat_saving(r.frequency) - repeat_saving(before) -
           (step ? step * prior_bits(p->grammar, &r) : 0);
}

static double symbol_gain(const plan *p, symbol_id id)
{
    symbol_change change = p->changes.at[id];
    symbol_counts now = id == p->new_type ? (symbol_counts){0} : p->grammar->symbols.at[id].counts;
    double gain = 0;
    if (change.mentions)
        gain +=
            repeat_saving((int64_t)now.mentions + change.mentions) - repeat_saving(now.mentions);
    if (change.uses || change.rules)
        gain += choice_bits(now.uses, now.rules) -
                choice_bits(now.uses + change.uses, (int64_t)now.rules + change.rules);
    return gain;
}

double plan_gain(plan *p)
{
    grammar_totals totals = p->grammar->totals;
    double gain = 0;
    for_each (planned, &p->rules)
        if (planned->change)
            gain += rule_gain(p, planned, &totals);
    for_each (id, &p->changed) {
        gain += symbol_gain(p, *id);
        p->changes.at[*id] = (symbol_change){0};
    }
    p->changed.count = 0;
    return gain + bodies_bits(p->grammar->totals) - bodies_bits(totals);
}

static void push_realised(plan *p, planned_id id)
{
    rule_id real = id == HOLE ? HOLE : p->rules.at[id].existing;
    if (real == ID_NONE) {
        rule r = rule_of(p, &p->rules.at[id]);
        real = grammar_rule(p->grammar, r.head, r.body, r.length);
    }
    vec_push(p->memory, &p->fragment, real);
}

void plan_apply(plan *p)
{
    if (p->new_type != ID_NONE)
        grammar_new_type(p->grammar);
    for_each (swap, &p->replacements) {
        p->fragment.count = 0;
        if (swap->root != ID_NONE)
            push_realised(p, swap->root);
        for (uint32_t i = swap->start; i < swap->start + swap->length; i++)
            push_realised(p, p->subtrees.at[i]);
        edit_replace(p->grammar, swap->old, derivation_of(&p->fragment));
    }
}
