#include "learn/starts/frames/phrases.h"

#include "learn/starts/frames/tuning.h"

/* The part of a frame that begins at a token. */
typedef struct {
    symbol_id symbol;
    uint32_t length;
    uint32_t rules; /* the first link to those that begin here, outermost first; 0 for none */
} frame_part;

typedef struct {
    rule_id rule;
    uint32_t next;
} rule_link;

/* Two slots, perhaps with a word between them. */
typedef struct {
    symbol_id symbols[3];
    uint32_t count, tokens;
} slot_pair;

typedef struct {
    uint32_t uses, kind;
    rule_id rule; /* ID_NONE unless it is a phrase */
    double binding;
    uint32_t key;
} pair_tally;

struct framing {
    region *memory;
    const labelling *text;
    grammar *g;
    frame_part *parts; /* by token */
    VEC(rule_link) links;
    interner *pairs;
    VEC(pair_tally) tallies; /* by pair */
    id_list symbol_uses, frame, tree;
};

framing *framing_new(region *memory, const labelling *text, grammar *g)
{
    framing *f = NEW(memory, framing, 1);
    *f = (framing){.memory = memory,
                   .text = text,
                   .g = g,
                   .parts = NEW(memory, frame_part, text->tokens.count),
                   .pairs = interner_new(memory)};
    vec_resize(memory, &f->links, 1);
    for (size_t i = 0; i < text->tokens.count; i++)
        f->parts[i] = (frame_part){text->tokens.at[i].word, 1, 0};
    return f;
}

void framing_join(framing *f, uint32_t first, uint32_t length, rule_id by)
{
    vec_push(f->memory, &f->links, (rule_link){by, f->parts[first].rules});
    f->parts[first] = (frame_part){f->g->rules.at[by].head, length, (uint32_t)f->links.count - 1};
}

const rule *phrase_rule_of(const grammar *g, symbol_id id)
{
    const symbol *type = &g->symbols.at[id];
    if (type->is_word || id == START_SYMBOL || type->traits.kind || type->traits.open ||
        type->counts.rules != 1)
        return NULL;
    for_rules_of (only, g, id)
        return g->rules.at[only].arity == 2 ? &g->rules.at[only] : NULL;
    return NULL;
}

/* Its count is 0 if none begins at `first`. */
static slot_pair pair_at(const framing *f, const utterance *u, uint32_t first)
{
    slot_pair pair = {0};
    while (pair.count < COUNT_OF(pair.symbols) && first + pair.tokens < u->end) {
        const frame_part *part = &f->parts[first + pair.tokens];
        pair.symbols[pair.count++] = part->symbol;
        pair.tokens += part->length;
        if (is_word(f->g, pair.symbols[0]))
            break;
        if (pair.count > 1 && !is_word(f->g, part->symbol))
            return pair;
    }
    return (slot_pair){0};
}

static pair_tally *tally_of(framing *f, const symbol_id *symbols, uint32_t count)
{
    uint32_t key = interner_add(f->pairs, symbols, count * sizeof *symbols);
    if (key == f->tallies.count)
        vec_push(f->memory, &f->tallies, (pair_tally){.rule = ID_NONE, .key = key});
    return &f->tallies.at[key];
}

static void count_pairs(framing *f)
{
    f->symbol_uses.count = 0;
    vec_resize(f->memory, &f->symbol_uses, f->g->symbols.count);
    for_each (tally, &f->tallies)
        tally->uses = 0;
    for_each (u, &f->text->utterances)
        for (uint32_t i = u->first; !u->stored && i < u->end; i += f->parts[i].length) {
            slot_pair pair = pair_at(f, u, i);
            f->symbol_uses.at[f->parts[i].symbol]++;
            if (!pair.count)
                continue;
            pair_tally *tally = tally_of(f, pair.symbols, pair.count);
            tally->uses++;
            tally->kind = u->kind;
        }
}

static int most_bound_first(const void *left, const void *right)
{
    const pair_tally *a = left, *b = right;
    return a->binding != b->binding ? ORDER(b->binding, a->binding) : ORDER(a->key, b->key);
}

/* What most sentences of a kind have stays in its frames, where it can be read. */
static void choose_phrases(framing *f, const uint32_t *kind_sizes)
{
    VEC(pair_tally) bound = {0};
    for_each (tally, &f->tallies) {
        const symbol_id *body = interner_bytes(f->pairs, tally->key);
        symbol_id first = body[0],
                  last = body[interner_size(f->pairs, tally->key) / sizeof *body - 1];
        if (tally->uses < SMALLEST_PHRASE ||
            tally->uses > LARGEST_PHRASE_SHARE * kind_sizes[tally->kind] ||
            f->g->symbols.at[first].stored.rules || f->g->symbols.at[last].stored.rules)
            continue;
        tally->binding =
            (double)tally->uses * tally->uses / f->symbol_uses.at[first] / f->symbol_uses.at[last];
        if (tally->binding >= BINDING)
            vec_push(f->memory, &bound, *tally);
    }
    vec_sort(&bound, most_bound_first);
    bool *taken = NEW(f->memory, bool, f->g->symbols.count);
    for_each (tally, &bound) {
        const symbol_id *body = interner_bytes(f->pairs, tally->key);
        uint32_t count = (uint32_t)(interner_size(f->pairs, tally->key) / sizeof *body);
        if (taken[body[0]] || taken[body[count - 1]] || tally->rule != ID_NONE)
            continue;
        taken[body[0]] = taken[body[count - 1]] = true;
        f->tallies.at[tally->key].rule = grammar_rule(f->g, grammar_new_type(f->g), body, count);
    }
}

static bool join_known(framing *f)
{
    bool joined = false;
    for_each (u, &f->text->utterances)
        for (uint32_t i = u->first; !u->stored && i < u->end; i += f->parts[i].length) {
            slot_pair pair = pair_at(f, u, i);
            rule_id phrase = pair.count ? tally_of(f, pair.symbols, pair.count)->rule : ID_NONE;
            if (phrase != ID_NONE)
                framing_join(f, i, pair.tokens, phrase);
            joined |= phrase != ID_NONE;
        }
    return joined;
}

void framing_join_phrases(framing *f)
{
    for (symbol_id id = 0; id < f->g->symbols.count; id++) {
        const rule *phrase = phrase_rule_of(f->g, id);
        if (phrase)
            tally_of(f, phrase->body, phrase->length)->rule = (rule_id)(phrase - f->g->rules.at);
    }
    uint32_t *kind_sizes = NEW(f->memory, uint32_t, f->text->kind_count);
    for_each (u, &f->text->utterances)
        kind_sizes[u->kind]++;
    for (int depth = 0; depth < DEEPEST_PHRASE; depth++) {
        count_pairs(f);
        choose_phrases(f, kind_sizes);
        if (!join_known(f))
            break;
    }
}

derivation framing_derivation(framing *f, const utterance *u, symbol_id kind)
{
    f->frame.count = f->tree.count = 0;
    for (uint32_t i = u->first; i < u->end; i += f->parts[i].length)
        vec_push(f->memory, &f->frame, f->parts[i].symbol);
    vec_push(f->memory, &f->tree, grammar_rule(f->g, START_SYMBOL, &kind, 1));
    vec_push(f->memory, &f->tree, grammar_rule(f->g, kind, f->frame.at, (uint32_t)f->frame.count));
    for (uint32_t i = u->first; i < u->end; i++)
        for (uint32_t link = f->parts[i].rules; link; link = f->links.at[link].next)
            vec_push(f->memory, &f->tree, f->links.at[link].rule);
    return derivation_of(&f->tree);
}
