/* Parses a treebank's sentences, and looks up its words, for the measures of agreement.h. */
#include "compare/eval/agreement.h"
#include "compare/eval/eval.h"
#include "compare/statistics.h"

/* A gold sentence in the store's tokens. */
typedef struct {
    id_list words;
    spelling_list spellings;
    id_list leaf_at; /* by gap between tokens: the leaves before it; ID_NONE inside a leaf */
} tokenised;

typedef struct {
    const symbol_id *next, *end; /* what is left of its rule's body */
    uint32_t start;
    bool is_helper;
} open_phrase;

static spelling_list *tokens_by_word(const evaluation *eval, const treebank *gold)
{
    spelling_list *tokens = NEW(eval->memory, spelling_list, interner_count(gold->words));
    for (uint32_t id = 0; id < interner_count(gold->words); id++) {
        tokens[id] = tokens_of_gold_word(eval, interner_bytes(gold->words, id));
        region_poll(eval->memory);
    }
    return tokens;
}

static tokenised tokenise(const evaluation *eval, region *memory, const gold_sentence *s,
                          const spelling_list *tokens)
{
    tokenised input = {0};
    vec_push(memory, &input.leaf_at, 0);
    for (uint32_t i = 0; i < s->leaves.count; i++) {
        for_each (token, &tokens[s->leaves.at[i].word]) {
            vec_push(memory, &input.words, learned_word(eval, *token));
            vec_push(memory, &input.spellings, *token);
            vec_push(memory, &input.leaf_at, ID_NONE);
        }
        vec_last(&input.leaf_at) = i + 1;
    }
    return input;
}

/* Adds each node of a piece as a bracket over tokens. A guessed rule covers one word. */
static void add_nodes(const grammar *g, const parse_piece *piece, region *memory,
                      bracket_list *nodes)
{
    VEC(open_phrase) open = {0};
    uint32_t position = piece->start;
    for (uint32_t i = 0; i < piece->tree.length; i++) {
        if (piece->tree.rules[i] == GUESSED_RULE) {
            position++;
        } else {
            const rule *r = &g->rules.at[piece->tree.rules[i]];
            vec_push(memory, &open,
                     (open_phrase){r->body, r->body + r->length, position,
                                   g->symbols.at[r->head].traits.helper});
        }
        while (open.count) {
            open_phrase *top = &vec_last(&open);
            if (top->next == top->end && top->is_helper)
                open.count--;
            else if (top->next == top->end)
                vec_push(memory, nodes, (bracket){open.at[--open.count].start, position});
            else if (is_word(g, *top->next++))
                position++;
            else
                break;
        }
    }
}

/* The brackets whose ends fall between the treebank's words. */
static bracket_list brackets_of(const grammar *g, parse_result analysis, const tokenised *input,
                                region *memory)
{
    bracket_list nodes = {0}, kept = {0};
    for (uint32_t i = 0; i < analysis.piece_count; i++)
        add_nodes(g, &analysis.pieces[i], memory, &nodes);
    for_each (node, &nodes) {
        bracket over_leaves = {input->leaf_at.at[node->start], input->leaf_at.at[node->end]};
        if (over_leaves.start != ID_NONE && over_leaves.end != ID_NONE)
            vec_push(memory, &kept, over_leaves);
    }
    return kept;
}

json_t *eval_trees(const evaluation *eval, const treebank *gold)
{
    const spelling_list *tokens = tokens_by_word(eval, gold);
    chart *cells = chart_new(eval->memory, parser_new(eval->memory, eval->learned));
    bracket_tally sum = {0};
    int64_t full = 0;
    for_each (s, &gold->sentences) {
        region_progress(eval->memory, "parsing", s - gold->sentences.at, gold->sentences.count);
        if (!brackets_apply(gold, s))
            continue;
        region *scratch = region_child(eval->memory);
        tokenised input = tokenise(eval, scratch, s, tokens);
        parse_result analysis =
            parse_best(cells, input.words.at, input.spellings.at, (uint32_t)input.words.count);
        bracket_list proposed = brackets_of(eval->learned, analysis, &input, scratch);
        brackets_add(scratch, &sum, gold, s, &proposed);
        full += analysis.full;
        region_close(scratch);
    }
    return json_pack("{sI sI sf sf sf sf sf}", "sentences", (json_int_t)sum.sentences, "too_long",
                     (json_int_t)gold->sentences.count - sum.sentences, "full",
                     share(full, sum.sentences), "precision", share(sum.hits, sum.proposed),
                     "recall", share(sum.hits, sum.wanted), "f1",
                     share(2 * sum.hits, sum.proposed + sum.wanted), "sentence_f1",
                     sum.sum_of_f1 / (double)MAX(1, sum.bracketed));
}

json_t *eval_tags(const evaluation *eval, const treebank *gold, const symbol_id *class_of)
{
    const spelling_list *tokens = tokens_by_word(eval, gold);
    id_list classes = {0};
    for (uint32_t id = 0; id < interner_count(gold->words); id++) {
        symbol_id word = tokens[id].count == 1 ? learned_word(eval, tokens[id].at[0]) : ID_NONE;
        vec_push(eval->memory, &classes, word == ID_NONE ? ID_NONE : class_of[word]);
    }
    class_scores scores = classes_score(eval->memory, gold, classes.at);
    return json_pack("{sI sI sf sf sf}", "tokens", (json_int_t)scores.tokens, "classes",
                     (json_int_t)scores.classes, "classless", scores.classless, "many_to_one",
                     scores.many_to_one, "v_measure", scores.v_measure);
}
