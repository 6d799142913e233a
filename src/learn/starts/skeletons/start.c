/* The start for logs: each sentence is a template whose fields are open types. */
#include "learn/starts/start.h"

#include "grammar/blank.h"
#include "learn/search/pieces.h"
#include "learn/starts/skeletons/skeleton.h"

enum {
    /* A template with more sentences than this has its fields already, and is left as it is. */
    MOST_RELEARNED_USERS = 64,
    MOST_OTHER_WORDS = 3 /* in a template that a batch's sentences may be variants of */
};

static symbol_id find_templates(region *scratch, model *draft, const start_task *task)
{
    region *memory = region_child(scratch);
    skeleton_set set = skeletons_of(memory, draft, tokens_are_blanked(task->tokens));
    skeletons_merge(&set);
    symbol_id kind = skeletons_derive(&set, draft);
    region_close(memory);
    return kind;
}

static void analyse_all(region *scratch, model *draft, const start_task *task)
{
    find_templates(scratch, draft, task);
}

/* Derives the batch's new sentences that fit a template, and returns the others. */
static id_list derive_fitting(region *scratch, revision *next)
{
    model *m = next->model;
    id_list misfits = {0};
    VEC(const char *) spellings = {0};
    chart *c = NULL;
    for_each (id, &next->batch) {
        const sentence *s = &m->sentences.at[*id];
        if (s->tree.length)
            continue;
        region_poll(scratch);
        c = c ? c : chart_new(scratch, parser_new(scratch, m->grammar));
        vec_resize(scratch, &spellings, s->length);
        for (uint32_t i = 0; i < s->length; i++)
            spellings.at[i] = m->grammar->symbols.at[s->words[i]].text;
        parse_result fit = parse_in_language(c, s->words, spellings.at, s->length);
        if (fit.full)
            derive_from_analysis(m, *id, &fit, scratch);
        else
            vec_push(scratch, &misfits, *id);
    }
    return misfits;
}

static symbol_id stored_kind(const grammar *g)
{
    for (symbol_id id = 0; id < g->symbols.count; id++)
        if (g->symbols.at[id].traits.kind && !g->symbols.at[id].traits.order &&
            g->symbols.at[id].counts.rules)
            return id;
    return ID_NONE;
}

/* ---- A large store: only the templates near the misfits are learned anew ---- */

static bool is_near(const grammar *g, const rule *r, const bool *in_misfit)
{
    uint32_t shared = 0, others = 0;
    for (uint32_t i = 0; i < r->length; i++)
        if (is_word(g, r->body[i]))
            ++*(in_misfit[r->body[i]] ? &shared : &others);
    return others <= MIN(shared, MOST_OTHER_WORDS);
}

/* The misfits, then all the sentences of each small template near them. */
static id_list neighbourhood(region *memory, revision *next, symbol_id kind, const id_list *misfits)
{
    const model *m = next->model;
    id_list found = {0}, near = {0}, templates = {0}, users = {0};
    vec_append(memory, &found, misfits->at, misfits->count);
    if (kind == ID_NONE)
        return found;
    next->stored.load_rules_of(next->stored.source, kind);
    bool *in_misfit = NEW(memory, bool, m->grammar->symbols.count);
    for_each (id, misfits)
        for (uint32_t i = 0; i < m->sentences.at[*id].length; i++)
            in_misfit[m->sentences.at[*id].words[i]] = true;
    grammar_rules_of(m->grammar, kind, memory, &templates);
    for_each (id, &templates)
        if (is_near(m->grammar, &m->grammar->rules.at[*id], in_misfit))
            vec_push(memory, &near, *id);
    for_each (id, &near)
        next->stored.load_users(next->stored.source, *id, MOST_RELEARNED_USERS, memory, &users);

    int64_t *loaded = NEW(memory, int64_t, m->grammar->rules.count);
    bool *wanted = NEW(memory, bool, m->grammar->rules.count);
    for_each (s, &m->sentences)
        if (s->tree.length > 1)
            loaded[s->tree.rules[1]] += s->count;
    for_each (id, &near)
        wanted[*id] = loaded[*id] == m->grammar->rules.at[*id].frequency;
    for_each (s, &m->sentences)
        if (s->count && s->tree.length > 1 && wanted[s->tree.rules[1]])
            vec_push(memory, &found, (sentence_id)(s - m->sentences.at));
    return found;
}

/* The sentences whose stored template shares a new one with a misfit, and the misfits. */
static id_list concerned(region *memory, const model *m, const model *draft)
{
    bool *has_misfit = NEW(memory, bool, draft->grammar->rules.count);
    bool *joined = NEW(memory, bool, m->grammar->rules.count);
    for_each (s, &draft->sentences)
        has_misfit[s->tree.rules[1]] |= !m->sentences.at[s->origin].tree.length;
    for_each (s, &draft->sentences)
        if (m->sentences.at[s->origin].tree.length)
            joined[m->sentences.at[s->origin].tree.rules[1]] |= has_misfit[s->tree.rules[1]];
    id_list ids = {0};
    for_each (s, &draft->sentences) {
        derivation before = m->sentences.at[s->origin].tree;
        if (!before.length || joined[before.rules[1]])
            vec_push(memory, &ids, s->origin);
    }
    return ids;
}

/* A field that covers what one did before keeps its type, and so its name. */
static void keep_field_types(region *memory, const model *m, model *draft)
{
    node_list now = {0}, before = {0};
    for_each (s, &draft->sentences) {
        if (!m->sentences.at[s->origin].tree.length)
            continue;
        derivation_nodes(draft->grammar, s->tree, memory, &now);
        derivation_nodes(m->grammar, m->sentences.at[s->origin].tree, memory, &before);
        for_each (field, &now)
            for_each (old, &before)
                if (field->parent == 1 && old->parent == 1 && field->start == old->start &&
                    field->end == old->end)
                    draft->grammar->symbols.at[draft->grammar->rules.at[field->rule].head].origin =
                        m->grammar->rules.at[old->rule].head;
    }
}

static void learn_misfits(region *scratch, revision *next, const id_list *misfits,
                          const start_task *task)
{
    symbol_id kind = stored_kind(next->model->grammar);
    id_list ids = neighbourhood(scratch, next, kind, misfits);
    model *draft = model_draft(scratch, next->model, &ids, false);
    find_templates(scratch, draft, task);
    ids = concerned(scratch, next->model, draft);
    draft = model_draft(scratch, next->model, &ids, false);
    symbol_id drafted_kind = find_templates(scratch, draft, task);
    draft->grammar->symbols.at[drafted_kind].origin = kind;
    keep_field_types(scratch, next->model, draft);
    revision_adopt(next, draft);
}

static bool extend(region *scratch, revision *next, const start_task *task)
{
    id_list misfits = derive_fitting(scratch, next);
    if (misfits.count && task->restart != RESTART_TOO_COSTLY)
        return false;
    if (misfits.count)
        learn_misfits(scratch, next, &misfits, task);
    return true;
}

const start LOG_SKELETONS_START = {"templates and fields", "log", analyse_all, .extend = extend};
const start SKELETONS_START = {"templates and fields", NULL, analyse_all, .extend = extend};
