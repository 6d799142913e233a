#include "api/written.h"

#include "api/settings.h"
#include "base/parallel.h"
#include "grammar/parser.h"
#include "store/codec.h"
#include "store/commit.h"
#include "store/labels.h"
#include "store/names.h"
#include "store/transaction.h"

/* A written id above this is not kept: later types count on from the highest. */
enum { HIGHEST_WRITTEN_ID = 1 << 28 };

typedef struct {
    gs_store *store;
    const grammar *written;
    const token_settings *tokens;
    gs_version_label label;
} import_call;

/* ---- Types ---- */

static uint32_t claimed_id(gs_store *store, region *scratch, const symbol *s)
{
    uint32_t id = s->origin;
    if (id == ID_NONE && s->text)
        id = type_id_of(s->text, strlen(s->text));
    if (id <= HIGHEST_WRITTEN_ID)
        return id;
    return s->text ? name_holder(store, scratch, s->text) : ID_NONE;
}

static void identify_types(working_set *set, transfer *t)
{
    table *claimed = table_new(t->memory);
    *table_at(claimed, START_SYMBOL) = 1;
    for (symbol_id id = START_SYMBOL + 1; id < t->from->symbols.count; id++) {
        const symbol *s = &t->from->symbols.at[id];
        if (s->is_word || !s->counts.rules)
            continue;
        uint32_t stored = claimed_id(set->in.store, t->memory, s);
        if (stored != ID_NONE && (*table_at(claimed, stored))++ == 0)
            t->symbols[id] = working_set_type(set, stored);
        symbol_id twin = transfer_symbol(t, id);
        if (!t->to->symbols.at[twin].text)
            vec_push(t->to->memory, &set->next->lineage,
                     (lineage_event){LINEAGE_CREATE, twin, ID_NONE});
    }
}

/* Only the commit gives new types their ids. */
static void name_types(gs_store *store, const transfer *t)
{
    for (symbol_id id = 0; id < t->from->symbols.count; id++) {
        const symbol *s = &t->from->symbols.at[id];
        if (!s->is_word && s->counts.rules && s->text && label_can_name_type(s->text))
            name_give(store, t->memory, t->to->symbols.at[t->symbols[id]].origin, s->text);
    }
}

static void grant_priors(transfer *t)
{
    for (rule_id id = 0; id < t->from->rules.count; id++) {
        const rule *r = &t->from->rules.at[id];
        if (rule_is_live(r))
            grammar_count(t->to, transfer_rule(t, id), 0, r->prior + (double)r->frequency);
    }
}

/* ---- Stored sentences ---- */

typedef struct {
    const model *model;
    const parser *written;
    chart **charts;    /* by worker */
    derivation *trees; /* by sentence; empty where there is none */
} reparse;

/* The budget of the parser must not cost a sentence a derivation that it already has. */
static bool uses_only_written_rules(const grammar *g, derivation tree)
{
    for (uint32_t i = 0; i < tree.length; i++)
        if (g->rules.at[tree.rules[i]].prior <= 0)
            return false;
    return true;
}

static void parse_sentence(region *own, unsigned worker, size_t index, void *context)
{
    const reparse *work = context;
    const sentence *s = &work->model->sentences.at[index];
    region_progress(own, "parsing the stored sentences", index, work->model->sentences.count);
    if (uses_only_written_rules(work->model->grammar, s->stored_tree)) {
        work->trees[index] = s->stored_tree;
        return;
    }
    if (!work->charts[worker])
        work->charts[worker] = chart_new(own, work->written);
    parse_result result =
        parse_whole(work->charts[worker], START_SYMBOL, s->words, s->length, ID_NONE);
    if (result.full) {
        derivation tree = result.pieces[0].tree;
        tree.rules = region_copy(own, tree.rules, tree.length * sizeof(rule_id));
        work->trees[index] = tree;
    }
}

static void derive_corpus(region *scratch, model *m)
{
    if (!m->sentences.count)
        return;
    for (sentence_id id = 0; id < m->sentences.count; id++)
        model_derive(m, id, (derivation){0});
    reparse work = {m, parser_new(scratch, m->grammar), NEW(scratch, chart *, parallel_threads(0)),
                    NEW(scratch, derivation, m->sentences.count)};
    parallel_for(scratch, 0, m->sentences.count, parse_sentence, &work);
    for (sentence_id id = 0; id < m->sentences.count; id++)
        if (work.trees[id].length)
            model_derive(m, id, work.trees[id]);
        else
            model_derive_flat(m, id);
}

static bool import(region *scratch, void *context)
{
    const import_call *call = context;
    settings_settle(call->store, scratch, call->tokens, 0);
    label_require_free(call->store, scratch, call->label.tag);
    working_set *set = working_set_open(call->store, scratch);
    transfer t = working_set_replace(set, scratch, call->written);
    identify_types(set, &t);
    grant_priors(&t);
    derive_corpus(scratch, set->next->model);
    set->next->notes = (method_notes){0};
    store_commit(set, &(version_facts){.action = "import",
                                       .learner = method_named(scratch, set->before.method),
                                       .label = call->label});
    name_types(call->store, &t);
    return true;
}

void commit_written_grammar(gs_store *store, region *memory, const grammar *written,
                            const token_settings *tokens, const gs_version_label *label)
{
    import_call call = {store, written, tokens, label_checked(memory, label)};
    store_write(store, memory, import, &call);
}
