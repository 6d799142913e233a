/* Finds all of a block's spellings in one pass over the rules that hold their rarest symbols. */
#include "learn/emile/substitute.h"
#include "learn/emile/trie.h"

enum {
    /* These keep the search linear where spellings nest, as in "a", "a a", "a a a", … */
    LONGEST_SPELLING = 128,
    SITES_PER_START = 4,
    FILTER_SIZE = 1024
};

/* The spellings as a tree of symbols. */
typedef struct {
    region *memory;
    trie spellings;              /* ID_NONE where none ends */
    bool may_begin[FILTER_SIZE]; /* by symbol, modulo the size */
    table *anchors;              /* each spelling's rarest symbol */
    int64_t cost;                /* their mentions */
} spelling_tree;

static void add_spelling(spelling_tree *tree, const grammar *g, phrase body, uint32_t index)
{
    uint32_t node = 0;
    symbol_id rarest = body.symbols[0];
    for (uint32_t i = 0; i < body.length; i++) {
        node = trie_extend(&tree->spellings, node, body.symbols[i]);
        if (g->symbols.at[body.symbols[i]].counts.mentions < g->symbols.at[rarest].counts.mentions)
            rarest = body.symbols[i];
    }
    tree->spellings.values.at[node] = index;
    tree->may_begin[body.symbols[0] % FILTER_SIZE] = true;
    if (!(*table_at(tree->anchors, rarest))++)
        tree->cost += g->symbols.at[rarest].counts.mentions;
}

/* Adds the longest that start here. A whole body is left to the folding of types. */
static void match_at(const spelling_tree *tree, rule_id id, const rule *host, uint32_t start,
                     site_list *sites)
{
    site longest[SITES_PER_START];
    uint32_t found = 0, node = 0;
    for (uint32_t end = start + 1; end <= host->length && end - start < host->length; end++) {
        node = trie_child(&tree->spellings, node, host->body[end - 1]);
        if (!node)
            break;
        if (tree->spellings.values.at[node] != ID_NONE)
            longest[found++ % SITES_PER_START] =
                (site){id, start, end - start, tree->spellings.values.at[node]};
    }
    vec_append(tree->memory, sites, longest, MIN(found, SITES_PER_START));
}

static void search_rules(const spelling_tree *tree, grammar *g, site_list *sites)
{
    table *searched = table_new(tree->memory);
    id_list hosts = {0};
    size_t cursor = 0;
    for (const table_entry *anchor; (anchor = table_next(tree->anchors, &cursor));) {
        region_poll(tree->memory);
        grammar_rules_mentioning(g, (symbol_id)anchor->key, tree->memory, &hosts);
        for_each (id, &hosts) {
            const rule *host = &g->rules.at[*id];
            if ((*table_at(searched, *id))++)
                continue;
            for (uint32_t start = 0; start < host->length; start++)
                if (tree->may_begin[host->body[start] % FILTER_SIZE])
                    match_at(tree, *id, host, start, sites);
        }
    }
}

site_list find_sites(region *memory, grammar *g, const substitution *wanted)
{
    spelling_tree tree = {
        .memory = memory, .spellings = trie_new(memory, ID_NONE), .anchors = table_new(memory)};
    for (uint32_t i = 0; i < wanted->spellings.count; i++) {
        phrase body = wanted->spellings.at[i].body;
        bool is_the_type = body.length == 1 && body.symbols[0] == wanted->type;
        if (body.length <= LONGEST_SPELLING && !is_the_type)
            add_spelling(&tree, g, body, i);
    }
    site_list sites = {0};
    if (wanted->budget && *wanted->budget < tree.cost)
        return sites;
    if (wanted->budget)
        *wanted->budget -= tree.cost;
    search_rules(&tree, g, &sites);
    return sites;
}
