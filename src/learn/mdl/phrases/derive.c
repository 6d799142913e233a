#include "learn/mdl/phrases/derive.h"

#include "learn/mdl/phrases/links.h"

enum { FIRST_CLAUSE, LATER_CLAUSE };
enum { LEADING_MARKS, INNER_MARKS, FINAL_MARKS };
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
    id_list body;    /* the bodies of the open nodes, one after another */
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

static void add_clauses(builder *b, uint32_t start, uint32_t limit, uint32_t first_clause);

static void add_unit(builder *b, unit part)
{
    if (b->parts.words.at[part.start].kind != KIND_OPENER) {
        add_chunk(b, part.start, part.end);
        return;
    }
    open_node node = begin_node(b);
    add_word(b, part.start);
    add_clauses(b, part.start + 1, part.end - 1, LATER_CLAUSE);
    add_word(b, part.end - 1);
    end_role(b, node, ROLE_ASIDE, 0);
}

/* A unit heads a phrase of its own unless it is an exception: then it goes into the rule of the
 * phrase around it, which so names the units on both sides of it. */
static bool heads_phrase(const builder *b, size_t first, size_t at, size_t end)
{
    const unit *units = b->units.at;
    uint32_t kinds = unit_kinds(b->plan);
    uint32_t outer = at > first ? units[at - 1].kind : STRETCH_EDGE;
    if (!b->regular[outer * kinds + units[at].kind])
        return false;
    return at + 1 < end || (at > first && b->regular[units[at].kind * kinds + STRETCH_EDGE]);
}

static void add_phrase(builder *b, size_t first, size_t at, size_t end);

/* The units from `at` up to the first, from `next` on, that heads a phrase; and that phrase. */
static void add_chain(builder *b, size_t first, size_t at, size_t next, size_t end)
{
    while (next < end && !heads_phrase(b, first, next, end))
        next++;
    bool left = b->plan->branch_left;
    if (left && next < end)
        add_phrase(b, first, next, end);
    for (size_t i = 0; i < next - at; i++)
        add_unit(b, b->units.at[left ? next - 1 - i : at + i]);
    if (!left && next < end)
        add_phrase(b, first, next, end);
}

static void add_phrase(builder *b, size_t first, size_t at, size_t end)
{
    open_node node = begin_node(b);
    add_chain(b, first, at, at + 1, end);
    end_role(b, node, ROLE_PHRASE, b->units.at[at].kind);
}

static void add_clause(builder *b, uint32_t start, uint32_t end, uint32_t which)
{
    size_t first = b->units.count;
    outline_units(b->memory, &b->parts, start, end, &b->units);
    open_node node = begin_node(b);
    add_chain(b, first, first, first, b->units.count);
    end_role(b, node, ROLE_CLAUSE, which);
    b->units.count = first;
}

static void add_marks(builder *b, uint32_t start, uint32_t end, uint32_t which)
{
    open_node node = begin_node(b);
    for (uint32_t at = start; at < end; at++)
        add_word(b, at);
    end_role(b, node, ROLE_MARKS, which);
}

static void add_clauses(builder *b, uint32_t start, uint32_t limit, uint32_t first_clause)
{
    uint32_t which = first_clause;
    for (uint32_t at = start, end; at < limit; at = end) {
        end = outline_run_end(&b->parts, at, limit);
        if (b->parts.words.at[at].kind == KIND_BREAK) {
            add_marks(b, at, end,
                      end == limit  ? FINAL_MARKS
                      : at == start ? LEADING_MARKS
                                    : INNER_MARKS);
        } else {
            add_clause(b, at, end, which);
            which = LATER_CLAUSE;
        }
    }
}

void derive_phrases(region *memory, layout *plan, model *m, const id_list *sentences,
                    const class_id *class_of)
{
    builder b = {.memory = region_child(memory),
                 .plan = plan,
                 .g = m->grammar,
                 .class_of = class_of,
                 .parts = {.plan = plan}};
    b.regular = links_regular(b.memory, plan, m, sentences, class_of);
    vec_resize(b.memory, &b.word_rules, b.g->symbols.count);
    vec_resize(b.memory, &b.broad_rules, plan->tight.count);
    for (size_t i = 0; i < sentences->count; i++) {
        if (i % SENTENCES_PER_REPORT == 0)
            region_progress(memory, "phrases", i, sentences->count);
        b.s = &m->sentences.at[sentences->at[i]];
        outline_sentence(b.memory, &b.parts, b.s, class_of);
        b.tree.count = b.body.count = 0;
        open_node root = begin_node(&b);
        add_clauses(&b, 0, b.s->length, FIRST_CLAUSE);
        end_node(&b, root, START_SYMBOL);
        model_derive(m, sentences->at[i], derivation_of(&b.tree));
    }
    region_close(b.memory);
}
