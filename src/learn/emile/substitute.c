#include "learn/emile/substitute.h"

#include "base/table.h"
#include "grammar/edit.h"

/* What was seen between two neighbours. */
typedef struct {
    int64_t weight;
    uint32_t spellings;
} frame;

typedef struct {
    region *memory;
    grammar *grammar;
    substitution *wanted;
    site_list sites;
    table *frame_numbers; /* from 1 */
    VEC(frame) frames;
    id_list body, fragment;
} rewriter;

/* The edge of a rule is a neighbour too, a different one for each head. */
static frame *frame_of(rewriter *w, site where)
{
    const rule *r = &w->grammar->rules.at[where.host];
    uint32_t end = where.start + where.length;
    symbol_id left = where.start ? r->body[where.start - 1] : ~r->head;
    symbol_id right = end < r->length ? r->body[end] : ~r->head;
    int64_t *number = table_at(w->frame_numbers, pair_key(left, right));
    if (!*number) {
        vec_push(w->memory, &w->frames, (frame){0});
        *number = (int64_t)w->frames.count;
    }
    return &w->frames.at[*number - 1];
}

static void weigh_frames(rewriter *w)
{
    table *counted = table_new(w->memory);
    for_each (where, &w->sites) {
        frame *around = frame_of(w, *where);
        if ((*table_at(counted, pair_key((uint32_t)(around - w->frames.at), where->spelling)))++)
            continue;
        around->weight += w->wanted->spellings.at[where->spelling].weight;
        around->spellings++;
    }
}

static bool is_licensed(rewriter *w, site where)
{
    const spelling *own = &w->wanted->spellings.at[where.spelling];
    if (own->weight && !own->shared)
        return true;
    const frame *around = frame_of(w, where);
    return around->spellings > 1 && 100 * around->weight >= w->wanted->support * w->wanted->weight;
}

static int leftmost_longest_first(const void *left, const void *right)
{
    const site *a = left, *b = right;
    if (a->host != b->host || a->start != b->start)
        return ORDER(pair_key(a->host, a->start), pair_key(b->host, b->start));
    return ORDER(b->length, a->length);
}

static void choose_sites(rewriter *w)
{
    size_t kept = 0;
    for_each (where, &w->sites)
        if (is_licensed(w, *where))
            w->sites.at[kept++] = *where;
    w->sites.count = kept;
    vec_sort(&w->sites, leftmost_longest_first);
    kept = 0;
    for_each (where, &w->sites) {
        const site *last = kept ? &w->sites.at[kept - 1] : NULL;
        if (!last || last->host != where->host || last->start + last->length <= where->start)
            w->sites.at[kept++] = *where;
    }
    w->sites.count = kept;
}

/* Spells in `body` the host of the site `first` as it would become. Returns its number of sites. */
static size_t spell_host(rewriter *w, size_t first)
{
    rule_id host = w->sites.at[first].host;
    const rule *r = &w->grammar->rules.at[host];
    size_t next = first;
    w->body.count = 0;
    for (uint32_t i = 0; i < r->length;) {
        bool replaced =
            next < w->sites.count && w->sites.at[next].host == host && w->sites.at[next].start == i;
        vec_push(w->memory, &w->body, replaced ? w->wanted->type : r->body[i]);
        i += replaced ? w->sites.at[next++].length : 1;
    }
    return next - first;
}

/* The symbols that a rule would add to the grammar, its head among them: none if it is there. */
static int64_t cost_of_rule(rewriter *w, table *added, symbol_id head, phrase body)
{
    uint64_t hash = hash_bytes(body.symbols, body.length * sizeof(symbol_id), head);
    bool is_new = !(*table_at(added, hash))++ &&
                  grammar_find_rule(w->grammar, head, body.symbols, body.length) == ID_NONE;
    return is_new ? body.length + 1 : 0;
}

static int64_t symbols_saved(rewriter *w)
{
    table *added = table_new(w->memory);
    int64_t saved = 0;
    for (size_t first = 0; first < w->sites.count;) {
        const rule *host = &w->grammar->rules.at[w->sites.at[first].host];
        first += spell_host(w, first);
        saved += host->length + 1 -
                 cost_of_rule(w, added, host->head, (phrase){w->body.at, (uint32_t)w->body.count});
    }
    for_each (where, &w->sites)
        saved -=
            cost_of_rule(w, added, w->wanted->type, w->wanted->spellings.at[where->spelling].body);
    return saved;
}

static void replace_host(rewriter *w, const site *sites, size_t count, rule_id result)
{
    grammar *g = w->grammar;
    const rule old = g->rules.at[sites[0].host];
    w->fragment.count = 0;
    vec_push(w->memory, &w->fragment, result);
    for (uint32_t i = 0, next = 0; i < old.length; i++) {
        if (next < count && sites[next].start == i)
            vec_push(w->memory, &w->fragment,
                     grammar_rule(g, w->wanted->type, old.body + i, sites[next++].length));
        if (!is_word(g, old.body[i]))
            vec_push(w->memory, &w->fragment, HOLE);
    }
    edit_replace(g, sites[0].host, derivation_of(&w->fragment));
}

static void rewrite_hosts(rewriter *w, forms *sentences)
{
    grammar *g = w->grammar;
    if (w->wanted->type == ID_NONE)
        w->wanted->type = grammar_new_type(g);
    for (size_t first = 0, count; first < w->sites.count; first += count) {
        const site *sites = w->sites.at + first;
        count = spell_host(w, first);
        rule_id result =
            grammar_rule(g, g->rules.at[sites->host].head, w->body.at, (uint32_t)w->body.count);
        replace_host(w, sites, count, result);
        forms_follow(sentences, sites, count, result);
    }
}

bool substitute(region *memory, grammar *g, forms *sentences, substitution *wanted)
{
    region *scratch = region_child(memory);
    rewriter w = {
        .memory = scratch, .grammar = g, .wanted = wanted, .frame_numbers = table_new(scratch)};
    w.sites = find_sites(scratch, g, wanted);
    weigh_frames(&w);
    choose_sites(&w);
    bool pays = w.sites.count && symbols_saved(&w) >= 0;
    if (pays)
        rewrite_hosts(&w, sentences);
    region_close(scratch);
    return pays;
}
