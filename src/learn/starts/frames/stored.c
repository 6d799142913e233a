#include "learn/starts/frames/stored.h"

#include "learn/starts/frames/phrases.h"

/* Counts are held in 32 bits, and sentences may repeat without limit. */
enum { MOST_USES = 1 << 12 };

static bool has_frames(const symbol *s)
{
    return s->traits.kind && s->traits.order && s->counts.rules;
}

static state_id state_for(stored_frames *stored, uint32_t kind, symbol_id part)
{
    bool word = is_word(stored->grammar, part);
    labelling *text = stored->text;
    bool crowded = word && text->state_count >= MOST_FIRST_STATES;
    uint64_t key = pair_key(word ? kind : ANY_KIND, part);
    if (crowded && !table_get(stored->states, key, 0))
        key = pair_key(kind, START_SYMBOL);
    int64_t *state = table_at(stored->states, key);
    if (!*state) {
        *state = text->state_count++;
        vec_push(stored->memory, &stored->types.of_state, word ? WORDING : part);
    }
    return (state_id)*state;
}

static void append_parts(stored_frames *stored, const rule *r, int depth)
{
    for (uint32_t i = 0; i < r->length; i++) {
        const rule *phrase = depth ? phrase_rule_of(stored->grammar, r->body[i]) : NULL;
        if (phrase)
            append_parts(stored, phrase, depth - 1);
        else
            vec_push(stored->memory, &stored->parts, r->body[i]);
    }
}

static const id_list *parts_of(stored_frames *stored, const rule *frame)
{
    stored->parts.count = 0;
    append_parts(stored, frame, DEEPEST_PHRASE);
    return &stored->parts;
}

static void add_stored_sentence(stored_frames *stored, const model *m, sentence_id id,
                                node_list *nodes)
{
    const grammar *g = m->grammar;
    derivation tree = m->sentences.at[id].tree;
    derivation_nodes(g, tree, stored->memory, nodes);
    const rule *frame = &g->rules.at[tree.rules[1]];
    utterance *u = labelling_add(stored->text, m, id);
    u->kind = stored->kind_of[frame->head];
    u->stored = true;
    const tree_node *node = nodes->at + 2;
    const id_list *parts = parts_of(stored, frame);
    uint32_t position = 0;
    for_each (part, parts) {
        uint32_t end = position + 1;
        if (!is_word(g, *part)) {
            while (node->start != position || g->rules.at[node->rule].head != *part)
                node++;
            end = node->end;
        }
        labelling_set(stored->text, u->first + position, end - position,
                      state_for(stored, u->kind, *part));
        position = end;
    }
    for_tokens (token, stored->text, u)
        token->fixed = true;
    for (uint32_t i = 0; i < tree.length; i++)
        stored->sampled_uses[tree.rules[i]] += m->sentences.at[id].stored_count;
}

static id_list load_newest(stored_frames *stored, revision *next, size_t new_sentences)
{
    grammar *g = next->model->grammar;
    for (symbol_id id = 0; id < g->symbols.count; id++)
        if (has_frames(&g->symbols.at[id]) && grammar_find_rule(g, START_SYMBOL, &id, 1) != ID_NONE)
            vec_push(stored->memory, &stored->types.of_kind, id);
    id_list sample = {0};
    size_t wanted = SAMPLE_OF_KIND + MIN(new_sentences, MOST_SEARCHED_SENTENCES) /
                                         MAX(stored->types.of_kind.count, 1);
    for_each (kind, &stored->types.of_kind)
        next->stored.load_users(next->stored.source, grammar_find_rule(g, START_SYMBOL, kind, 1),
                                wanted, stored->memory, &sample);
    return sample;
}

/* A rule's uses outside the loaded sentences. */
static int32_t unsampled_uses(const stored_frames *stored, const rule *r)
{
    int64_t uses = r->stored_frequency - stored->sampled_uses[r - stored->grammar->rules.at];
    return (int32_t)MIN(MAX(uses, 0), MOST_USES);
}

stored_frames *stored_frames_read(region *memory, revision *next, size_t new_sentences)
{
    const grammar *g = next->model->grammar;
    stored_frames *stored = NEW(memory, stored_frames, 1);
    *stored = (stored_frames){.memory = memory, .grammar = g, .states = table_new(memory)};
    vec_push(memory, &stored->types.of_state, WORDING); /* the edge's */
    id_list sample = load_newest(stored, next, new_sentences);
    stored->text = labelling_new(memory, g);
    stored->sampled_uses = NEW(memory, int64_t, g->rules.count);
    stored->kind_of = NEW(memory, uint32_t, g->symbols.count);
    memset(stored->kind_of, 0xff, g->symbols.count * sizeof *stored->kind_of);
    for_each (kind, &stored->types.of_kind)
        stored->kind_of[*kind] = stored->text->kind_count++;
    node_list nodes = {0};
    for_each (id, &sample) {
        derivation tree = next->model->sentences.at[*id].tree;
        if (tree.length > 1 && g->rules.at[tree.rules[0]].length == 1 &&
            stored->kind_of[g->rules.at[tree.rules[1]].head] != ID_NONE)
            add_stored_sentence(stored, next->model, *id, &nodes);
    }
    for_each (r, &g->rules) {
        if (stored->kind_of[r->head] == ID_NONE || !rule_is_live(r))
            continue;
        const id_list *parts = parts_of(stored, r);
        for_each (part, parts)
            state_for(stored, stored->kind_of[r->head], *part);
    }
    for_each (token, &stored->text->tokens)
        vec_push(memory, &stored->sampled_states, token->state);
    return stored;
}

/* ---- Counting ---- */

static void count_frame(stored_frames *stored, hsmm *h, const rule *frame, int32_t uses)
{
    uint32_t kind = stored->kind_of[frame->head];
    state_id last = EDGE_STATE;
    const id_list *parts = parts_of(stored, frame);
    for_each (part, parts) {
        state_id state = state_for(stored, kind, *part);
        hsmm_serve_kind(h, state, kind);
        hsmm_count_step(h, last, state, uses);
        if (is_word(stored->grammar, *part))
            hsmm_count_filler(h, state, *part, uses);
        last = state;
    }
    hsmm_count_step(h, last, EDGE_STATE, uses);
}

static void count_member(hsmm *h, state_id slot, const rule *member, int32_t uses)
{
    filler_id words = ID_NONE;
    for (uint32_t i = 0; i < member->length; i++)
        words = filler_extend(h->text, words, member->body[i]);
    hsmm_count_filler(h, slot, words, uses);
}

static bool has_name(const symbol *type)
{
    return type->text &&
           (type->text[0] != 'T' || type->text[1 + strspn(type->text + 1, "0123456789")]);
}

/* Only a slot whose every use is loaded can be merged into another. */
static void mark_states(const stored_frames *stored, hsmm *h)
{
    const grammar *g = stored->grammar;
    int64_t *sampled = NEW(stored->memory, int64_t, g->symbols.count);
    for_each (r, &g->rules)
        sampled[r->head] += stored->sampled_uses[r - g->rules.at];
    for (state_id id = EDGE_STATE + 1; id < stored->types.of_state.count; id++) {
        symbol_id slot = stored->types.of_state.at[id];
        hsmm_state *state = &h->states[id];
        state->kept = true;
        if (slot == WORDING)
            continue;
        const symbol *type = &g->symbols.at[slot];
        state->named = has_name(type);
        state->kept = state->named || sampled[slot] < type->counts.uses;
        state->unlisted_members =
            type->counts.rules - MIN(type->counts.rules, state->fillers.distinct);
    }
}

void stored_frames_count(stored_frames *stored, hsmm *h)
{
    for_each (r, &stored->grammar->rules) {
        int32_t uses = unsampled_uses(stored, r);
        state_id slot = (state_id)table_get(stored->states, pair_key(ANY_KIND, r->head), 0);
        if (uses && stored->kind_of[r->head] != ID_NONE)
            count_frame(stored, h, r, uses);
        else if (uses && slot && !r->arity)
            count_member(h, slot, r, uses);
    }
    mark_states(stored, h);
    h->first_spare = (state_id)stored->types.of_state.count;
}

/* ---- Deriving ---- */

static void record(revision *next, lineage_operator operator, symbol_id type, symbol_id source)
{
    if (type < WORDING && source < WORDING)
        vec_push(next->model->memory, &next->lineage, (lineage_event){operator, type, source});
}

void stored_frames_update(stored_frames *stored, hsmm *h, revision *next)
{
    labelling *text = stored->text;
    id_list *types = &stored->types.of_state;
    size_t stored_states = types->count;
    state_id *merged_into = NEW(stored->memory, state_id, stored_states);
    for_each (u, &text->utterances)
        for (uint32_t i = u->first; i < MIN(u->end, stored->sampled_states.count); i++)
            if (text->tokens.at[i].state != stored->sampled_states.at[i]) {
                merged_into[stored->sampled_states.at[i]] = text->tokens.at[i].state;
                u->stored = false;
            }
    derive_frames(h, &stored->types, next->model);
    for (state_id id = EDGE_STATE + 1; id < text->state_count; id++) {
        state_id source = h->states[id].split_from;
        if (id < stored_states && merged_into[id])
            record(next, LINEAGE_MERGE, types->at[merged_into[id]], types->at[id]);
        else if (id >= stored_states && source && source < stored_states &&
                 types->at[id] < WORDING && stored->grammar->symbols.at[types->at[id]].counts.rules)
            record(next, LINEAGE_SPLIT, types->at[id], types->at[source]);
    }
}
