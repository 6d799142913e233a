#include "learn/starts/chunks/phrases.h"

#include "learn/starts/chunks/derive.h"

/* Placing a word again derives its stored sentences again: at most one for so many new ones. */
enum { NEW_PER_REVISITED = 12 };
/* Words seen once foretell the share of new ones (Good and Turing). A class is open from this share
 * on, if there are more of them than the strays that any class gathers. */
static const double OPEN_SHARE = 0.01, FEWEST_NEW_WORDS = 5;

/* Opens the classes that new words keep coming to: words that occur once, and that had no class
 * `before`, which may be NULL. */
static void open_growing_classes(region *memory, const layout *plan, grammar *g,
                                 const vocabulary *words, const class_id *class_of,
                                 const class_id *before)
{
    struct {
        double tokens, new_words;
    } *counts = region_alloc(memory, plan->tight.count, sizeof *counts);
    for_each (word, &words->by_frequency) {
        uint32_t tokens = occurrences_of(words, *word);
        counts[class_of[*word]].tokens += tokens;
        counts[class_of[*word]].new_words += tokens == 1 && (!before || before[*word] == NO_CLASS);
    }
    for (uint32_t cluster = plan->tight.first_of_kind[KIND_WORD]; cluster < plan->tight.count;
         cluster++)
        if (counts[cluster].new_words >= MAX(FEWEST_NEW_WORDS, OPEN_SHARE * counts[cluster].tokens))
            g->symbols.at[layout_find(plan, ROLE_TIGHT, cluster)].traits.open = OPEN_TO_UNSEEN;
}

layout *phrases_learn(region *memory, model *m)
{
    id_list sentences = {0};
    for (sentence_id id = 0; id < m->sentences.count; id++)
        vec_push(memory, &sentences, id);
    class_id *class_of = NEW(memory, class_id, m->grammar->symbols.count);
    region *scratch = region_child(memory);
    vocabulary words = vocabulary_of(scratch, m, &sentences);
    layout *plan = layout_learn(memory, m, &sentences, &words, class_of);
    derive_phrases(memory, plan, m, &sentences, class_of);
    open_growing_classes(scratch, plan, m->grammar, &words, class_of, NULL);
    region_close(scratch);
    return plan;
}

static id_list underived(region *memory, const revision *next)
{
    id_list fresh = {0};
    for_each (id, &next->batch)
        if (!next->model->sentences.at[*id].tree.length)
            vec_push(memory, &fresh, *id);
    return fresh;
}

/* The stored words that the batch has more often than the store did, while the allowance lasts.
 * Their stored sentences are loaded, and added to `sentences`. */
static id_list revisit_words(region *memory, revision *next, const vocabulary *words,
                             const class_id *class_of, id_list *sentences)
{
    grammar *g = next->model->grammar;
    int64_t allowance = 1 + (int64_t)(sentences->count / NEW_PER_REVISITED);
    id_list revisited = {0}, rules = {0};
    for_each (word, &words->by_frequency) {
        grammar_rules_mentioning(g, *word, memory, &rules);
        /* With several rules, it is in the sentences of another analysis too. */
        int64_t stored = rules.count == 1 && class_of[*word] != NO_CLASS
                             ? g->rules.at[rules.at[0]].stored_frequency
                             : 0;
        if (!stored || stored >= occurrences_of(words, *word) || stored > allowance)
            continue;
        allowance -= stored;
        next->stored.load_users(next->stored.source, rules.at[0], (size_t)stored, memory,
                                sentences);
        vec_push(memory, &revisited, *word);
    }
    return revisited;
}

static void keep_distinct(id_list *ids)
{
    vec_sort(ids, ids_ascending);
    size_t kept = 0;
    for_each (id, ids)
        if (!kept || ids->at[kept - 1] != *id)
            ids->at[kept++] = *id;
    ids->count = kept;
}

/* Of the listed sentences, those that have no derivation or hold a word that has moved. */
static void keep_outdated(const model *m, const class_id *before, const class_id *after,
                          id_list *sentences)
{
    size_t kept = 0;
    for_each (id, sentences) {
        const sentence *s = &m->sentences.at[*id];
        bool outdated = !s->tree.length;
        for (uint32_t i = 0; i < s->length && !outdated; i++)
            outdated = before[s->words[i]] != after[s->words[i]];
        if (outdated)
            sentences->at[kept++] = *id;
    }
    sentences->count = kept;
}

void phrases_extend(region *memory, layout *plan, revision *next)
{
    model *m = next->model;
    id_list sentences = underived(memory, next);
    vocabulary batch = vocabulary_of(memory, m, &sentences), words = batch;
    const class_id *before = layout_classes_in(memory, plan, m->grammar);
    class_id *class_of = region_copy(memory, before, m->grammar->symbols.count * sizeof *before);
    if (!layout_add_foreign(plan, m, &sentences, &batch, class_of)) {
        id_list revisited = revisit_words(memory, next, &batch, before, &sentences);
        keep_distinct(&sentences);
        if (revisited.count) { /* their sentences have brought more words */
            words = vocabulary_of(memory, m, &sentences);
            before = layout_classes_in(memory, plan, m->grammar);
            class_of = region_copy(memory, before, m->grammar->symbols.count * sizeof *before);
        }
        for_each (word, &revisited)
            class_of[*word] = NO_CLASS;
        classes_place(memory, &plan->tight, &words, class_of);
        keep_outdated(m, before, class_of, &sentences);
    }
    derive_phrases(memory, plan, m, &sentences, class_of);
    open_growing_classes(memory, plan, m->grammar, &words, class_of, before);
}
