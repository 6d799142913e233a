/* The start for logs: each sentence is a template whose fields are open types. */
#include "learn/starts/start.h"

#include "grammar/blank.h"
#include "learn/search/pieces.h"
#include "learn/starts/skeletons/skeleton.h"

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

static bool extend(region *scratch, revision *next, const start_task *task)
{
    id_list misfits = derive_fitting(scratch, next);
    if (!misfits.count || task->restart != RESTART_TOO_COSTLY)
        return !misfits.count;
    model *draft = model_draft(scratch, next->model, &misfits, false);
    symbol_id kind = find_templates(scratch, draft, task);
    draft->grammar->symbols.at[kind].origin = stored_kind(next->model->grammar);
    revision_adopt(next, draft);
    return true;
}

const start LOG_SKELETONS_START = {"templates and fields", "log", analyse_all, .extend = extend};
const start SKELETONS_START = {"templates and fields", NULL, analyse_all, .extend = extend};
