#include "learn/constraints/constraints.h"
#include "learn/constraints/followers.h"
#include "learn/constraints/narrow.h"

/* A member that the user gives weighs as much as one that was seen once. */
static const double TAUGHT_PRIOR = 1;

typedef struct {
    region *memory;
    revision *next;
    grammar *grammar;
    constraints *taught;
    mender mender;
    interner *moves; /* numbers the moved members */
    id_list key;
} enforcement;

/* ---- Rules ---- */

static void grant(grammar *g, rule_id id)
{
    grammar_count(g, id, 0, g->rules.at[id].prior > 0 ? 0 : TAUGHT_PRIOR);
}

/* The rule as the store has it, though the working set may not have held it. */
static rule_id member_rule(enforcement *e, symbol_id type, const correction *c)
{
    rule_id id = grammar_rule(e->grammar, type, c->words, c->length);
    e->next->stored.load_rule(e->next->stored.source, id);
    return id;
}

static void rename_written_rules(enforcement *e, const correction *merge)
{
    grammar *g = e->grammar;
    for (rule_id id = 0, count = (rule_id)g->rules.count; id < count; id++) {
        rule old = g->rules.at[id];
        if (old.prior <= 0)
            continue;
        e->key.count = 0;
        for (uint32_t i = 0; i < old.length; i++)
            vec_push(e->memory, &e->key, old.body[i] == merge->other ? merge->type : old.body[i]);
        symbol_id head = old.head == merge->other ? merge->type : old.head;
        rule_id renamed = grammar_rule(g, head, e->key.at, old.length);
        if (renamed == id)
            continue;
        release_rule(e->next, id, merge);
        if (old.length > 1 || g->rules.at[renamed].body[0] != head)
            grammar_count(g, renamed, 0, old.prior);
    }
}

/* An example whose sentence has left the corpus lives on as a frame with its values. */
static void keep_example(enforcement *e, const correction *example)
{
    model *m = e->next->model;
    sentence_id id = model_find_sentence(m, example->words, example->length);
    if (id == ID_NONE ? !e->next->rebuild : m->sentences.at[id].count > 0)
        return;
    bracketing *b = &e->mender.brackets;
    b->spans.count = 0;
    vec_push(b->memory, &b->spans, (typed_span){START_SYMBOL, 0, example->length});
    vec_append(b->memory, &b->spans, example->slots.at, example->slots.count);
    bracketing_derivation(b, example->words);
    for_each (used, &b->rules) {
        e->next->stored.load_rule(e->next->stored.source, *used);
        grant(e->grammar, *used);
    }
}

static void settle_priors(enforcement *e, const correction *c)
{
    if (c->kind == CORRECTION_EXAMPLE)
        keep_example(e, c);
    if (!c->pending && !e->next->rebuild)
        return;
    if (c->kind == CORRECTION_MERGE)
        rename_written_rules(e, c);
    if (correction_holder(c) != ID_NONE)
        grant(e->grammar, member_rule(e, correction_holder(c), c));
    if (correction_bars(c) && !reject_is_overruled(e->next->model, c))
        release_rule(e->next, member_rule(e, c->type, c), c);
}

/* A type that has lost its last rule takes with it the written rules that use it. */
static void release_dead_ends(enforcement *e, const correction *cause)
{
    const grammar *g = e->grammar;
    for (size_t before = SIZE_MAX; before != e->taught->released.count;) {
        before = e->taught->released.count;
        for_each (r, &g->rules)
            for (uint32_t i = 0; r->prior > 0 && i < r->length; i++)
                if (!is_word(g, r->body[i]) && !g->symbols.at[r->body[i]].counts.rules)
                    release_rule(e->next, (rule_id)(r - g->rules.at), cause);
    }
}

/* ---- Derivations ---- */

static void note_move(enforcement *e, sentence_id id, typed_span now, symbol_id from, bool followed)
{
    const sentence *s = &e->next->model->sentences.at[id];
    moved_member move = {s->words + now.start, now.end - now.start, from, now.type, 0, followed};
    e->key.count = 0;
    vec_push(e->memory, &e->key, move.from);
    vec_push(e->memory, &e->key, move.to);
    vec_append(e->memory, &e->key, move.words, move.length);
    uint32_t index = interner_add(e->moves, e->key.at, e->key.count * sizeof(symbol_id));
    if (index == e->taught->moved.count)
        vec_push(e->grammar->memory, &e->taught->moved, move);
    e->taught->moved.at[index].uses += s->count;
}

static void mend_sentences(enforcement *e, bool all)
{
    const model *m = e->next->model;
    for (sentence_id id = 0; id < m->sentences.count; id++) {
        const sentence *s = &m->sentences.at[id];
        if (!s->count || (!all && derivations_equal(s->tree, s->stored_tree)))
            continue;
        region_poll(e->memory);
        mend_sentence(&e->mender, id);
        if (e->mender.edits.count)
            bracketing_write(&e->mender.brackets, id);
        for_each (edit, &e->mender.edits)
            if (edit->cause->pending && edit->cause->kind != CORRECTION_EXAMPLE)
                note_move(e, id, edit->span, edit->from, false);
    }
}

/* The type that gave the holder most uses; ID_NONE if none gave any. */
static symbol_id find_sources(const enforcement *e, symbol_id holder, bool *sources)
{
    int64_t *given = NEW(e->memory, int64_t, e->grammar->symbols.count);
    symbol_id chief = ID_NONE;
    for_each (move, &e->taught->moved) {
        if (move->to != holder || move->from == ID_NONE)
            continue;
        sources[move->from] = true;
        given[move->from] += move->uses;
        chief = chief == ID_NONE || given[move->from] > given[chief] ? move->from : chief;
    }
    return chief;
}

static void move_use(enforcement *e, member_use use, const correction *cause)
{
    bracketing *b = &e->mender.brackets;
    typed_span wanted = {correction_holder(cause), use.span.start, use.span.end};
    bracketing_read(b, e->next->model->sentences.at[use.sentence].tree);
    if (use.span.type == ID_NONE)
        bracketing_impose(b, wanted, true);
    for_each (span, &b->spans)
        if (span->type == use.span.type && spans_coincide(*span, wanted))
            *span = wanted;
    bracketing_write(b, use.sentence);
    note_move(e, use.sentence, wanted, use.span.type, true);
}

/* A new type is of the same sort as the one that it came out of. */
static void generalise(enforcement *e, const correction *cause)
{
    grammar *g = e->grammar;
    symbol_id holder = correction_holder(cause);
    bool *sources = NEW(e->memory, bool, g->symbols.count);
    symbol_id chief = find_sources(e, holder, sources);
    use_list followers = find_followers(&e->mender, cause, sources);
    for_each (use, &followers)
        move_use(e, *use, cause);
    if (chief == ID_NONE || g->symbols.at[holder].stored.rules ||
        role_of(&e->mender, holder).is_slot)
        return;
    type_traits traits = g->symbols.at[chief].traits;
    traits.helper = false;
    grammar_set_traits(g, holder, traits);
    vec_push(g->memory, &e->next->lineage, (lineage_event){LINEAGE_SPLIT, holder, chief});
}

static void generalise_pending(enforcement *e)
{
    bool *done = NEW(e->memory, bool, e->grammar->symbols.count);
    for_each (c, &e->taught->corrections) {
        symbol_id holder = correction_holder(c);
        if (c->pending && c->kind == CORRECTION_MERGE && !c->number)
            vec_push(e->grammar->memory, &e->next->lineage,
                     (lineage_event){LINEAGE_MERGE, c->type, c->other});
        if (c->pending && holder != ID_NONE && !done[holder]) {
            done[holder] = true;
            generalise(e, c);
        }
    }
}

/* Learning may have merged away a type that has since been brought back. */
static void drop_undone_merges(revision *next)
{
    size_t kept = 0;
    for_each (event, &next->lineage)
        if (event->operator!= LINEAGE_MERGE || !next->model->grammar->symbols.at[event->source]
                .counts.rules)
            next->lineage.at[kept++] = *event;
    next->lineage.count = kept;
}

void constraints_enforce(region *scratch, revision *next)
{
    constraints *taught = &next->constraints;
    if (!taught->corrections.count)
        return;
    bool pending = false;
    for_each (c, &taught->corrections)
        pending |= c->pending;
    if (pending)
        next->stored.load_all(next->stored.source);
    region *memory = region_child(scratch);
    enforcement e = {memory,
                     next,
                     next->model->grammar,
                     taught,
                     mender_begin(memory, next->model, taught),
                     .moves = interner_new(memory)};
    for_each (c, &taught->corrections)
        settle_priors(&e, c);
    mend_sentences(&e, pending);
    generalise_pending(&e);
    if (pending)
        mend_sentences(&e, false);
    narrow_language(memory, next, pending);
    if (taught->released.count)
        release_dead_ends(&e, &taught->corrections.at[vec_last(&taught->released).cause]);
    drop_undone_merges(next);
    region_close(memory);
}

id_list constraints_broken(region *memory, model *m, const constraints *taught)
{
    const correction *first = taught->corrections.at;
    bool *breaks = NEW(memory, bool, taught->corrections.count);
    mender checker = mender_begin(memory, m, taught);
    for (sentence_id id = 0; id < m->sentences.count; id++) {
        if (!m->sentences.at[id].count)
            continue;
        mend_sentence(&checker, id);
        for_each (edit, &checker.edits)
            breaks[edit->cause - first] = true;
    }
    id_list broken = {0};
    grammar *g = m->grammar;
    for_each (c, &taught->corrections) {
        symbol_id holder = correction_holder(c);
        bool lacks =
            holder != ID_NONE && grammar_find_rule(g, holder, c->words, c->length) == ID_NONE;
        bool has = correction_bars(c) && !reject_is_overruled(m, c) &&
                   grammar_find_rule(g, c->type, c->words, c->length) != ID_NONE;
        bool apart = c->kind == CORRECTION_MERGE && g->symbols.at[c->other].counts.rules;
        if (breaks[c - first] || lacks || has || apart)
            vec_push(memory, &broken, (uint32_t)(c - first));
    }
    return broken;
}

bool reject_is_overruled(const model *m, const correction *reject)
{
    if (reject->kind != CORRECTION_REJECT)
        return false;
    sentence_id id = model_find_sentence(m, reject->words, reject->length);
    return id == ID_NONE ? reject->in_corpus : m->sentences.at[id].count > 0;
}
