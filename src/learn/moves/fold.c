/* Fold: a type takes the place of some phrases. Chunk, class and extend are folds too. */
#include "learn/moves/hosts.h"

/* Chains the phrases by first symbol, longest first. */
static void index_phrases(planner *p, const grammar *g, const move *m)
{
    if (p->first_phrase.count <= g->symbols.count)
        vec_resize(p->memory, &p->first_phrase, g->symbols.count + 1);
    vec_reserve(p->memory, &p->next_phrase, m->count);
    vec_reserve(p->memory, &p->planned_phrases, m->count);
    for (uint32_t i = 0; i < m->count; i++) {
        uint32_t *link = &p->first_phrase.at[m->phrases[i].symbols[0]];
        while (*link && m->phrases[*link - 1].length > m->phrases[i].length)
            link = &p->next_phrase.at[*link - 1];
        p->next_phrase.at[i] = *link;
        *link = i + 1;
        p->planned_phrases.at[i] = ID_NONE;
    }
}

/* The longest of the move's phrases that `text` begins with; ID_NONE if there is none. */
static inline uint32_t phrase_at(const planner *p, const move *m, const symbol_id *text,
                                 size_t length)
{
    for (uint32_t link = p->first_phrase.at[text[0]]; link; link = p->next_phrase.at[link - 1]) {
        phrase candidate = m->phrases[link - 1];
        uint32_t same = 1;
        while (same < MIN(candidate.length, length) && text[same] == candidate.symbols[same])
            same++;
        if (same == candidate.length)
            return link - 1;
    }
    return ID_NONE;
}

static bool holds_phrase(const planner *p, const move *m, const symbol_id *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (phrase_at(p, m, text + i, length - i) != ID_NONE)
            return true;
    return false;
}

static void swap_lists(id_list *a, id_list *b)
{
    id_list first = *a;
    *a = *b;
    *b = first;
}

/* One pass from the left. `spans` says how many entries of `subtrees` lie under each symbol. */
static void fold_once(planner *p, const move *m, symbol_id type)
{
    size_t length = p->body.count, symbols = 0, written = 0, read = 0;
    vec_reserve(p->memory, &p->next_body, length);
    vec_reserve(p->memory, &p->next_spans, length);
    vec_reserve(p->memory, &p->next_subtrees, p->subtrees.count + length);
    for (size_t i = 0; i < length; symbols++) {
        uint32_t match = phrase_at(p, m, p->body.at + i, length - i);
        size_t first = written, end = i + 1;
        p->next_body.at[symbols] = match == ID_NONE ? p->body.at[i] : type;
        if (match != ID_NONE) {
            phrase found = m->phrases[match];
            if (p->planned_phrases.at[match] == ID_NONE)
                p->planned_phrases.at[match] =
                    plan_rule(p->plan, type, found.symbols, found.length);
            p->next_subtrees.at[written++] = p->planned_phrases.at[match];
            end = i + found.length;
        }
        for (; i < end; i++)
            for (uint32_t k = p->spans.at[i]; k > 0; k--)
                p->next_subtrees.at[written++] = p->subtrees.at[read++];
        p->next_spans.at[symbols] = (uint32_t)(written - first);
    }
    p->next_body.count = symbols;
    p->next_subtrees.count = written;
    swap_lists(&p->body, &p->next_body);
    swap_lists(&p->spans, &p->next_spans);
    swap_lists(&p->subtrees, &p->next_subtrees);
    p->work += 2 * length + written;
}

/* Folds until no phrase is left, so that a recursive one takes a whole run, and so that the result
 * is not itself a host. */
static void fold_into(planner *p, const grammar *g, const move *m, symbol_id type, rule_id id)
{
    const rule *r = &g->rules.at[id];
    p->work += r->length;
    if (!holds_phrase(p, m, r->body, r->length))
        return;
    uint32_t leading = r->head == type ? phrase_at(p, m, r->body, r->length) : ID_NONE;
    if (leading != ID_NONE && m->phrases[leading].length == r->length)
        return;
    p->body.count = p->subtrees.count = 0;
    vec_append(p->memory, &p->body, r->body, r->length);
    push_holes(p, g, r->body, r->length);
    vec_reserve(p->memory, &p->spans, r->length);
    for (uint32_t i = 0; i < r->length; i++)
        p->spans.at[i] = !is_word(g, r->body[i]);
    do
        fold_once(p, m, type);
    while (holds_phrase(p, m, p->body.at, p->body.count));
    replace_host(p, id, r->head, r->length);
}

static symbol_id rarest_symbol(const grammar *g, phrase text)
{
    symbol_id rarest = text.symbols[0];
    for (uint32_t i = 1; i < text.length; i++)
        if (g->symbols.at[text.symbols[i]].counts.mentions < g->symbols.at[rarest].counts.mentions)
            rarest = text.symbols[i];
    return rarest;
}

void plan_fold(planner *p, grammar *g, const move *m)
{
    symbol_id type = m->type == ID_NONE ? plan_new_type(p->plan) : m->type;
    begin_hosts(p, g);
    for (uint32_t i = 0; i < m->count; i++) {
        grammar_rules_mentioning(g, rarest_symbol(g, m->phrases[i]), p->memory, &p->found);
        add_found_hosts(p, g);
    }
    index_phrases(p, g, m);
    for_each (id, &p->hosts)
        fold_into(p, g, m, type, *id);
    for (uint32_t i = 0; i < m->count; i++)
        p->first_phrase.at[m->phrases[i].symbols[0]] = 0;
}
