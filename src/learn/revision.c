#include "learn/revision.h"

#include "grammar/score.h"

static void load_nothing(void *source)
{
    (void)source;
}

static void load_no_rule(void *source, rule_id added)
{
    (void)source, (void)added;
}

static void list_loaded_users(void *source, rule_id used, size_t limit, region *memory,
                              id_list *found)
{
    const model *m = source;
    for (sentence_id id = (sentence_id)m->sentences.count; id-- > 0 && limit;) {
        derivation tree = m->sentences.at[id].stored_tree;
        uint32_t i = 0;
        while (i < tree.length && tree.rules[i] != used)
            i++;
        if (i < tree.length) {
            vec_push(memory, found, id);
            limit--;
        }
    }
}

revision *revision_new(region *memory)
{
    revision *next = NEW(memory, revision, 1);
    next->model = model_new(memory);
    next->tokens = "words";
    next->stored = (lookup){next->model,       load_nothing, load_no_rule,
                            list_loaded_users, load_nothing, load_no_rule};
    return next;
}

void revision_settle(revision *next)
{
    grammar *g = next->model->grammar;
    g->stored_bits = score_adaptive(g);
    g->stored_totals = g->totals;
    for_each (s, &g->symbols) {
        s->stored = s->counts;
        s->origin = (uint32_t)(s - g->symbols.at);
    }
    for_each (r, &g->rules) {
        r->stored_frequency = r->frequency;
        r->stored_prior = r->prior;
        r->origin = (uint32_t)(r - g->rules.at);
    }
    next->stored_tokens = 0;
    for_each (s, &next->model->sentences) {
        s->stored_count = s->count;
        s->stored_tree = s->tree;
        s->origin = (uint32_t)(s - next->model->sentences.at);
        next->stored_tokens += s->count ? s->length : 0;
    }
    next->batch.count = next->lineage.count = 0;
    next->rebuild = false;
}

sentence_id revision_add(revision *next, const symbol_id *words, uint32_t length)
{
    sentence_id id = model_add_sentence(next->model, words, length, 1);
    const sentence *s = &next->model->sentences.at[id];
    if (s->count == s->stored_count + 1)
        vec_push(next->model->memory, &next->batch, id);
    return id;
}

int64_t revision_new_tokens(const revision *next, const id_list *ids)
{
    int64_t tokens = 0;
    for_each (id, ids) {
        const sentence *s = &next->model->sentences.at[*id];
        tokens += s->stored_count ? 0 : s->length;
    }
    return tokens;
}

int64_t revision_lost_tokens(const revision *next)
{
    int64_t tokens = 0;
    for_each (s, &next->model->sentences)
        tokens += s->stored_count && !s->count ? s->length : 0;
    return tokens;
}
