#include "learn/starts/chunks/derive.h"

#include "learn/starts/chunks/links.h"

enum { SENTENCES_PER_REPORT = 1024 };

/* Each add_ function appends one subtree to `tree`, and its root's type to `body`. */
typedef struct {
    region *memory;
    layout *plan;
    grammar *g;
    const class_id *class_of;
    const bool *regular;
    id_list word_rules;  /* by word: tight class -> word, plus one; 0 until needed */
    id_list broad_rules; /* by tight class, likewise */
    const sentence *s;
    outline parts;
    id_list tree;
    id_list body; /* the bodies of the open nodes, one after another */
    clause_list clauses;
    unit_list units; /* likewise, of the open stretches */
} builder;

typedef struct {
    size_t place, first_child;
} open_node;

static open_node begin_node(builder *b)
{
    vec_push(b->memory, &b->tree, ID_NONE);
    return (open_node){b->tree.count - 1, b->body.count};
}

static void end_node(builder *b, open_node node, symbol_id head)
{
    b->tree.at[node.place] = grammar_rule(b->g, head, b->body.at + node.first_child,
                                          (uint32_t)(b->body.count - node.first_child));
    b->body.count = node.first_child;
    vec_push(b->memory, &b->body, head);
}

static void end_role(builder *b, open_node node, type_role role, uint32_t index)
{
    end_node(b, node, layout_type(b->plan, b->g, role, index));
}

static rule_id unit_rule(builder *b, uint32_t *known, type_role role, uint32_t index, symbol_id to)
{
    if (!*known)
        *known = 1 + grammar_rule(b->g, layout_type(b->plan, b->g, role, index), &to, 1);
    return *known - 1;
}

static void add_word(builder *b, uint32_t position)
{
    symbol_id word = b->s->words[position];
    class_id tight = b->class_of[word], broad = b->plan->broad_of[tight];
    rule_id lexical = unit_rule(b, &b->word_rules.at[word], ROLE_TIGHT, tight, word), top = lexical;
    if (b->plan->tight_count[broad] > 1) {
        top = unit_rule(b, &b->broad_rules.at[tight], ROLE_BROAD, broad, b->g->rules.at[top].head);
        vec_push(b->memory, &b->tree, top);
    }
    vec_push(b->memory, &b->tree, lexical);
    vec_push(b->memory, &b->body, b->g->rules.at[top].head);
}

static void add_chunk(builder *b, uint32_t start, uint32_t end)
{
    if (end - start == 1) {
        add_word(b, start);
        return;
    }
    open_node node = begin_node(b);
    bool compound = outline_compound_end(&b->parts, start, end) == end;
    for (uint32_t at = start, next; at < end; at = next) {
        next = compound ? at + 1 : outline_compound_end(&b->parts, at, end);
        add_chunk(b, at, next);
    }
    end_role(b, node, ROLE_CHUNK, outline_head(&b->parts, start, end));
}

static void add_clauses(builder *b, uint32_t start, uint32_t end, clause_index unmarked);

static void add_unit(builder *b, unit part)
{
    if (b->parts.words.at[part.start].kind != KIND_OPENER) {
        add_chunk(b, part.start, part.end);
        return;
    }
    open_node node = begin_node(b);
    add_word(b, part.start);
    add_clauses(b, part.start + 1, part.end - 1, ASIDE_CLAUSE);
    add_word(b, part.end - 1);
    end_role(b, node, ROLE_ASIDE, 0);
}

/* A stretch's units, as indexes into the builder's. */
typedef struct {
    size_t first, end;
    uint32_t outer_kind;
} stretch;

static bool links_outward(const builder *b, stretch all, size_t at)
{
    uint32_t outer = at > all.first ? b->units.at[at - 1].kind : all.outer_kind;
    uint32_t inner = at < all.end ? b->units.at[at].kind : STRETCH_EDGE;
    return b->regular[outer * unit_kinds(b->plan) + inner];
}

/* Whether the phrase that a unit heads takes the type for its kind of unit. If not, the unit is an
 * exception, and its rule must tie it to the units on both sides of it. */
static bool is_regular(const builder *b, stretch all, size_t at)
{
    return links_outward(b, all, at) &&
           (at + 1 < all.end || (at > all.first && links_outward(b, all, all.end)));
}

static void add_phrase(builder *b, stretch all, size_t at);

/* The units from `at` up to `next`, and the phrase that holds the rest of the stretch. */
static void add_chain(builder *b, stretch all, size_t at, size_t next)
{
    bool left = b->plan->branch_left;
    if (left && next < all.end)
        add_phrase(b, all, next);
    for (size_t i = 0; i < next - at; i++)
        add_unit(b, b->units.at[left ? next - 1 - i : at + i]);
    if (!left && next < all.end)
        add_phrase(b, all, next);
}

static size_t next_regular(const builder *b, stretch all, size_t at)
{
    while (at < all.end && !is_regular(b, all, at))
        at++;
    return at;
}

/* A run of exceptions is one flat rule, whose type stands for what seldom follows the unit before.
 * A lone exception at the end of the stretch needs no phrase at all. */
static void add_phrase(builder *b, stretch all, size_t at)
{
    bool regular = is_regular(b, all, at);
    if (!regular && at + 1 == all.end) {
        add_unit(b, b->units.at[at]);
        return;
    }
    open_node node = begin_node(b);
    add_chain(b, all, at, regular ? at + 1 : next_regular(b, all, at));
    end_role(b, node, regular ? ROLE_PHRASE : ROLE_EXCEPTION, b->units.at[at - !regular].kind);
}

static void add_words(builder *b, uint32_t start, uint32_t end)
{
    for (uint32_t at = start; at < end; at++)
        add_word(b, at);
}

static void add_clause(builder *b, clause part, clause_index unmarked)
{
    stretch all = {.first = b->units.count, .outer_kind = part.outer_kind};
    outline_units(b->memory, &b->parts, part.stretch_start, part.stretch_end, &b->units);
    all.end = b->units.count;
    open_node node = begin_node(b);
    add_words(b, part.start, part.stretch_start);
    add_chain(b, all, all.first, next_regular(b, all, all.first));
    add_words(b, part.stretch_end, part.end);
    end_role(b, node, ROLE_CLAUSE, part.outer_kind == STRETCH_EDGE ? unmarked : MARKED_CLAUSE);
    b->units.count = all.first;
}

static void add_marks(builder *b, uint32_t start, uint32_t end, uint32_t which)
{
    if (start == end)
        return;
    open_node node = begin_node(b);
    add_words(b, start, end);
    end_role(b, node, ROLE_MARKS, which);
}

static void add_clauses(builder *b, uint32_t start, uint32_t end, clause_index unmarked)
{
    size_t first = b->clauses.count;
    outline_clauses(b->memory, &b->parts, start, end, &b->clauses);
    size_t last = b->clauses.count;
    add_marks(b, start, first < last ? b->clauses.at[first].start : end, LEADING_MARKS);
    for (size_t i = first; i < last; i++)
        add_clause(b, b->clauses.at[i], unmarked);
    add_marks(b, first < last ? b->clauses.at[last - 1].end : end, end, FINAL_MARKS);
    b->clauses.count = first;
}

void derive_phrases(region *memory, layout *plan, model *m, const id_list *sentences,
                    const class_id *class_of, const lookup *stored)
{
    builder b = {.memory = region_child(memory),
                 .plan = plan,
                 .g = m->grammar,
                 .class_of = class_of,
                 .parts = {.plan = plan}};
    b.regular = links_regular(b.memory, plan, m, sentences, class_of, stored);
    vec_resize(b.memory, &b.word_rules, b.g->symbols.count);
    vec_resize(b.memory, &b.broad_rules, plan->tight.count);
    for (size_t i = 0; i < sentences->count; i++) {
        if (i % SENTENCES_PER_REPORT == 0)
            region_progress(memory, "phrases", i, sentences->count);
        b.s = &m->sentences.at[sentences->at[i]];
        outline_sentence(b.memory, &b.parts, b.s, class_of);
        b.tree.count = b.body.count = 0;
        open_node root = begin_node(&b);
        add_clauses(&b, 0, b.s->length, MAIN_CLAUSE);
        end_node(&b, root, START_SYMBOL);
        model_derive(m, sentences->at[i], derivation_of(&b.tree));
    }
    region_close(b.memory);
}
