#include "support/models.h"

#include "support/check.h"

id_list words_of(region *memory, grammar *g, const char *text)
{
    id_list words = {0};
    for (size_t size; (size = strcspn(text += strspn(text, " "), " \n")); text += size)
        vec_push(memory, &words, grammar_word(g, text, size));
    return words;
}

void add_lines(revision *next, const char *lines)
{
    for (; *(lines += strspn(lines, "\n")); lines += strcspn(lines, "\n")) {
        id_list words = words_of(next->model->memory, next->model->grammar, lines);
        revision_add(next, words.at, (uint32_t)words.count);
        vec_free(&words);
    }
}

void assert_consistent(region *memory, const model *m)
{
    const grammar *g = m->grammar;
    region *scratch = region_child(memory);
    int64_t *uses = NEW(scratch, int64_t, g->rules.count);
    for_each (s, &m->sentences) {
        assert_true(!s->count || derivation_yields(g, s->tree, s->words, s->length, scratch));
        for (uint32_t i = 0; i < s->tree.length; i++)
            uses[s->tree.rules[i]] += s->count;
    }
    symbol_counts *counts = NEW(scratch, symbol_counts, g->symbols.count);
    for_each (r, &g->rules) {
        assert_int_equal(r->frequency, uses[r - g->rules.at]);
        counts[r->head].uses += r->frequency;
        counts[r->head].rules += rule_is_live(r);
        for (uint32_t i = 0; i < r->length; i++)
            counts[r->body[i]].mentions += rule_is_live(r);
    }
    for (symbol_id id = 0; id < g->symbols.count; id++) {
        assert_int_equal(g->symbols.at[id].counts.uses, counts[id].uses);
        assert_int_equal(g->symbols.at[id].counts.rules, counts[id].rules);
        assert_int_equal(g->symbols.at[id].counts.mentions, counts[id].mentions);
    }
    region_close(scratch);
}
