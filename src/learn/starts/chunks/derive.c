#include "learn/starts/chunks/derive.h"

#include "learn/starts/chunks/links.h"

enum { SENTENCES_PER_REPORT = 1024 };

/* Each add_ function appends one subtree to `tree`, and its root's type to `body`. A sentence that
 * is read from the right is built in postorder, which backwards is preorder from the left. */
typedef struct {
    region *memory;
    layout *plan;
    grammar *g;
    const class_id *class_of;
    const bool *regular;
    id_list word_rules;  /* by word: tight class -> word, plus one; 0 until needed */
    id_list broad_rules; /* by tight class, likewise */
    const sentence *s;
    outline outline;
    id_list tree;
    id_list body; /* the bodies of the open nodes, one after another */
} builder;

typedef struct {
    size_t place, first_child;
} open_node;

static void reverse(uint32_t *ids, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        uint32_t swapped = ids[i];
        ids[i] = ids[count - 1 - i];
        ids[count - 1 - i] = swapped;
    }
}

static open_node begin_node(builder *b)
{
    open_node node = {b->tree.count, b->body.count};
    if (!b->plan->syntax.from_right)
        vec_push(b->memory, &b->tree, ID_NONE);
    return node;
}

static void end_rule(builder *b, open_node node, rule_id used)
{
    if (b->plan->syntax.from_right)
        vec_push(b->memory, &b->tree, used);
    else
        b->tree.at[node.place] = used;
    b->body.count = node.first_child;
    vec_push(b->memory, &b->body, b->g->rules.at[used].head);
}

static void end_node(builder *b, open_node node, symbol_id head)
{
    uint32_t length = (uint32_t)(b->body.count - node.first_child);
    if (b->plan->syntax.from_right)
        reverse(b->body.at + node.first_child, length);
    end_rule(b, node, grammar_rule(b->g, head, b->body.at + node.first_child, length));
}

static void add_word(builder *b, const outline_node *node)
{
    symbol_id word = word_read(b->plan, b->s, node->start);
    class_id tight = b->class_of[word];
    type_traits traits = {.category = b->plan->syntax.part_of[node->broad]};
    uint32_t *lexical = &b->word_rules.at[word], *widening = &b->broad_rules.at[tight];
    if (!*lexical)
        *lexical =
            1 + grammar_rule(b->g, layout_type(b->plan, b->g, ROLE_TIGHT, tight, traits), &word, 1);
    if (b->plan->tight_count[node->broad] == 1) {
        end_rule(b, begin_node(b), *lexical - 1);
        return;
    }
    open_node broad = begin_node(b);
    end_rule(b, begin_node(b), *lexical - 1);
    if (!*widening)
        *widening =
            1 + grammar_rule(b->g, layout_type(b->plan, b->g, ROLE_BROAD, node->broad, traits),
                             &vec_last(&b->body), 1);
    end_rule(b, broad, *widening - 1);
}

static void add_children(builder *b, uint32_t form, const outline_node *first);

/* `odd_after` is the node before this one, if their link is irregular. */
static void add_node(builder *b, const outline_node *node, const outline_node *odd_after)
{
    const outline_node *child = outline_at(&b->outline, node->first_child);
    if (!child) {
        add_word(b, node);
        return;
    }
    open_node own = begin_node(b);
    type_traits traits = {.category = is_phrase(node) ? node->shape : NOUN_PHRASE};
    if (is_phrase(node))
        add_children(b, form_of(node), child);
    else
        for (; child; child = outline_at(&b->outline, child->next))
            add_node(b, child, NULL);
    end_node(b, own,
             odd_after && is_phrase(node)
                 ? layout_type(b->plan, b->g, ROLE_ODD_NODE,
                               sort_of(odd_after) * FORMS + form_of(node), traits)
                 : layout_type(b->plan, b->g, ROLE_NODE, sort_of(node), traits));
}

/* A rule holds two children at most, so that it recurs. A helper derives the second and later. */
static void add_children(builder *b, uint32_t form, const outline_node *first)
{
    add_node(b, first, NULL);
    const outline_node *second = outline_at(&b->outline, first->next);
    if (!second)
        return;
    bool regular = b->regular[link_between(b->plan, first, second)];
    if (second->next == ID_NONE) {
        add_node(b, second, regular ? NULL : first);
        return;
    }
    open_node rest = begin_node(b);
    add_children(b, form, second);
    end_node(b, rest,
             layout_type(b->plan, b->g, regular ? ROLE_REST : ROLE_ODD_REST,
                         sort_of(regular ? second : first) * FORMS + form,
                         (type_traits){.helper = true}));
}

void derive_phrases(region *memory, layout *plan, model *m, const id_list *sentences,
                    const class_id *class_of)
{
    region *scratch = region_child(memory);
    builder b = {.memory = scratch,
                 .plan = plan,
                 .g = m->grammar,
                 .class_of = class_of,
                 .regular = links_learn(scratch, plan, m, sentences, class_of),
                 .outline = {.memory = scratch, .plan = plan}};
    vec_resize(b.memory, &b.word_rules, b.g->symbols.count);
    vec_resize(b.memory, &b.broad_rules, plan->tight.count);
    for (size_t i = 0; i < sentences->count; i++) {
        if (i % SENTENCES_PER_REPORT == 0)
            region_progress(memory, "phrases", i, sentences->count);
        b.s = &m->sentences.at[sentences->at[i]];
        const outline_node *whole = outline_sentence(&b.outline, b.s, class_of);
        b.tree.count = b.body.count = 0;
        open_node root = begin_node(&b);
        add_children(&b, 0, outline_at(&b.outline, whole->first_child));
        end_node(&b, root, START_SYMBOL);
        if (plan->syntax.from_right)
            reverse(b.tree.at, b.tree.count);
        model_derive(m, sentences->at[i], derivation_of(&b.tree));
    }
    region_close(scratch);
}
