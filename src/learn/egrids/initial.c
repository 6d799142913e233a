/* The grammar from which the search starts: Table 5's for a first batch. */
#include "grammar/edit.h"
#include "grammar/parser.h"
#include "learn/egrids/egrids.h"
#include "learn/egrids/operators.h"

/* Each word's commonest lexical rule; a word that has none gets a type of its own. */
static rule_id *word_rules(region *memory, grammar *g)
{
    size_t symbols = g->symbols.count;
    rule_id *best = NEW(memory, rule_id, symbols);
    memset(best, 0xff, symbols * sizeof *best);
    for (rule_id id = 0; id < g->rules.count; id++) {
        const rule *r = &g->rules.at[id];
        if (!rule_is_live(r) || !rule_is_lexical(r) || r->head == START_SYMBOL)
            continue;
        rule_id *held = &best[r->body[0]];
        if (*held == ID_NONE || r->frequency > g->rules.at[*held].frequency)
            *held = id;
    }
    for (symbol_id id = 0; id < symbols; id++)
        if (is_word(g, id) && best[id] == ID_NONE)
            best[id] = grammar_rule(g, grammar_new_type(g), &id, 1);
    return best;
}

/* An imported grammar may break the paper's fourth assumption. */
static void lift_words(model *m, const rule_id *word_rule)
{
    grammar *g = m->grammar;
    for (rule_id id = 0; id < g->rules.count; id++) {
        const rule *r = &g->rules.at[id];
        if (!rule_is_live(r) || r->arity == r->length ||
            (rule_is_lexical(r) && r->head != START_SYMBOL))
            continue;
        const symbol_id *word = r->body;
        while (!is_word(g, *word))
            word++;
        edit_fold_in(g, id, word_rule[*word]); /* the loop comes to the new rule later */
    }
    model_refresh(m);
}

/* A rule for S under construction, and the derivation that begins with it. */
typedef struct {
    region *memory;
    id_list body, tree;
} sentence_rule;

static void add_subtree(sentence_rule *built, const grammar *g, derivation tree)
{
    const rule *top = &g->rules.at[tree.rules[0]];
    bool is_sentence = top->head == START_SYMBOL; /* no body may hold S, so it is spelled out */
    vec_append(built->memory, &built->body, is_sentence ? top->body : &top->head,
               is_sentence ? top->length : 1);
    vec_append(built->memory, &built->tree, tree.rules + is_sentence, tree.length - is_sentence);
}

/* By the largest parts that `reader`, which may be NULL, finds in the sentence. */
static void derive_sentence(model *m, sentence_id id, chart *reader, const rule_id *word_rule,
                            sentence_rule *built)
{
    grammar *g = m->grammar;
    const sentence *s = &m->sentences.at[id];
    built->body.count = 0;
    vec_resize(built->memory, &built->tree, 1);
    parse_result parsed =
        reader ? parse_best(reader, s->words, NULL, s->length) : (parse_result){0};
    uint32_t piece = 0;
    for (uint32_t position = 0; position < s->length; piece++) {
        if (piece < parsed.piece_count && parsed.pieces[piece].tree.length) {
            add_subtree(built, g, parsed.pieces[piece].tree);
            position = parsed.pieces[piece].end;
        } else {
            add_subtree(built, g, (derivation){&word_rule[s->words[position++]], 1});
        }
    }
    built->tree.at[0] = grammar_rule(g, START_SYMBOL, built->body.at, (uint32_t)built->body.count);
    model_derive(m, id, derivation_of(&built->tree));
}

/* A parser to which no word of the corpus is unknown. */
static chart *stored_grammar_reader(region *memory, grammar *g, const rule_id *word_rule)
{
    id_list lent = {0};
    for (symbol_id id = 0; id < g->symbols.count; id++)
        if (is_word(g, id) && !rule_is_live(&g->rules.at[word_rule[id]]))
            vec_push(memory, &lent, word_rule[id]);
    for_each (id, &lent)
        grammar_count(g, *id, 0, UNUSED_RULE_PRIOR);
    chart *reader = chart_new(memory, parser_new(memory, g));
    for_each (id, &lent)
        grammar_count(g, *id, 0, -UNUSED_RULE_PRIOR);
    return reader;
}

model *egrids_initial(region *memory, const revision *next)
{
    model *m = model_draft(memory, next->model, NULL, !next->rebuild);
    region *scratch = region_child(memory);
    const rule_id *word_rule = word_rules(scratch, m->grammar);
    lift_words(m, word_rule);
    chart *reader =
        m->grammar->totals.rules ? stored_grammar_reader(scratch, m->grammar, word_rule) : NULL;
    sentence_rule built = {.memory = scratch};
    for (sentence_id id = 0; id < m->sentences.count; id++)
        if (!m->sentences.at[id].tree.length) {
            region_progress(scratch, "parsing", id, m->sentences.count);
            derive_sentence(m, id, reader, word_rule, &built);
        }
    region_close(scratch);
    return m;
}
