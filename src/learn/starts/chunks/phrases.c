#include "learn/starts/chunks/phrases.h"

#include "learn/starts/chunks/derive.h"

/* Placing a word again derives its stored sentences again: at most one for so many new ones. */
enum { NEW_PER_REVISITED = 12 };

layout *phrases_learn(region *memory, model *m)
{
    id_list sentences = {0};
    for (sentence_id id = 0; id < m->sentences.count; id++)
        vec_push(memory, &sentences, id);
    class_id *class_of = NEW(memory, class_id, m->grammar->symbols.count);
    region *scratch = region_child(memory);
    vocabulary words = vocabulary_of(scratch, m, &sentences);
    layout *plan = layout_learn(memory, m, &words, class_of);
    region_close(scratch);
    derive_phrases(memory, plan, m, &sentences, class_of, NULL);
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
static id_list revisit_words(region *memory, revision *next, id_list *sentences)
{
    grammar *g = next->model->grammar;
    vocabulary words = vocabulary_of(memory, next->model, sentences);
    int64_t allowance = 1 + (int64_t)(sentences->count / NEW_PER_REVISITED);
    id_list revisited = {0}, rules = {0};
    for_each (word, &words.by_frequency) {
        grammar_rules_mentioning(g, *word, memory, &rules);
        int64_t stored = rules.count ? g->rules.at[rules.at[0]].stored_frequency : 0;
        if (!stored || stored >= occurrences_of(&words, *word) || stored > allowance)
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
    id_list revisited = revisit_words(memory, next, &sentences);
    keep_distinct(&sentences);
    vocabulary words = vocabulary_of(memory, m, &sentences);
    const class_id *before = layout_classes_in(memory, plan, m->grammar);
    class_id *class_of = region_copy(memory, before, m->grammar->symbols.count * sizeof *before);
    for_each (word, &revisited)
        class_of[*word] = NO_CLASS;
    classes_place(memory, &plan->tight, &words, class_of);
    keep_outdated(m, before, class_of, &sentences);
    derive_phrases(memory, plan, m, &sentences, class_of, &next->stored);
}
