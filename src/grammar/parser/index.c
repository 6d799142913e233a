#include "grammar/parser/index.h"

#include "base/random.h"
#include "grammar/parser/contexts.h"
#include "grammar/parser/cues.h"

static double rule_weight(const rule *r)
{
    return (double)r->frequency + r->prior;
}

static bool is_phrase(const rule *r)
{
    return rule_is_live(r) && !rule_is_lexical(r);
}

static bool is_reading(const rule *r)
{
    return rule_is_live(r) && rule_is_lexical(r);
}

static void add_entries(parser *p, const grammar *g)
{
    vec_reserve(p->memory, &p->entries, g->symbols.count);
    while (p->entries.count < g->symbols.count)
        p->entries.at[p->entries.count++] = (symbol_entry){.node = ID_NONE};
}

static node_id node_of(parser *p, symbol_id id)
{
    if (p->entries.at[id].node == ID_NONE) {
        p->entries.at[id].node = (node_id)p->symbols.count;
        vec_push(p->memory, &p->symbols, (symbol_node){.symbol = id});
    }
    return p->entries.at[id].node;
}

/* Counts give a type's use as a word class, since a working set may lack its words. */
static void number_types(parser *p, const grammar *g)
{
    for (symbol_id id = 0; id < g->symbols.count; id++) {
        const symbol *s = &g->symbols.at[id];
        if (s->is_word || (id != START_SYMBOL && !s->counts.rules && !s->counts.mentions))
            continue;
        node_id node = node_of(p, id);
        p->symbols.at[node].weight = (double)s->counts.uses + s->counts.prior;
        p->symbols.at[node].word_weight = p->symbols.at[node].weight;
        p->symbols.at[node].word_count = s->counts.rules;
        p->symbols.at[node].open = s->traits.open;
        if (s->traits.pattern)
            p->symbols.at[node].pattern = token_pattern_new(p->memory, s->traits.pattern);
        if (s->traits.open && s->counts.rules) {
            vec_push(p->memory, &p->open_types, node);
            p->most_open = MAX(p->most_open, s->traits.open);
        }
    }
    p->type_count = (uint32_t)p->symbols.count;
}

static void add_phrase(parser *p, const rule *r)
{
    phrase_rule added = {node_of(p, r->head), (uint32_t)p->bodies.count, r->length, rule_weight(r)};
    vec_push(p->memory, &p->phrases, added);
    p->symbols.at[added.head].word_weight -= added.weight;
    p->symbols.at[added.head].word_count--;
    for (uint32_t i = 0; i < r->length; i++) {
        node_id part = node_of(p, r->body[i]);
        vec_push(p->memory, &p->bodies, part);
        p->entries.at[r->body[i]].reserved |= !p->symbols.at[added.head].open;
        if (part >= p->type_count)
            p->symbols.at[part].word_weight = p->symbols.at[part].weight += added.weight;
    }
}

static void list_phrases(parser *p, const grammar *g)
{
    for_each (r, &g->rules)
        if (is_phrase(r))
            add_phrase(p, r);
    for (symbol_node *s = p->symbols.at; s < p->symbols.at + p->type_count; s++)
        s->word_weight = s->word_count || s->open ? MAX(s->word_weight, s->weight * 0x1p-40) : 0;
    for_each (s, &p->symbols)
        p->total_weight += s->weight;
}

static void list_rare_words(parser *p, const grammar *g)
{
    for (size_t id = g->rules.count; id-- && p->rare_words.count < RARE_WORDS;) {
        const rule *r = &g->rules.at[id];
        if (is_reading(r) && r->frequency <= RARE_FREQUENCY)
            vec_push(p->memory, &p->rare_words,
                     (rare_word){g->symbols.at[r->body[0]].text, p->entries.at[r->head].node});
    }
}

static void build_trie(parser *p)
{
    size_t node_count = p->symbols.count;
    p->edges = table_new(p->memory);
    vec_resize(p->memory, &p->prefixes, p->bodies.count);
    for_each (r, &p->phrases) {
        const node_id *body = p->bodies.at + r->first;
        node_id *prefix = p->prefixes.at + r->first;
        prefix[0] = body[0];
        for (uint32_t i = 1; i < r->length; i++) {
            int64_t *child = table_at(p->edges, pair_key(prefix[i - 1], body[i]));
            if (!*child)
                *child = (int64_t)node_count++;
            prefix[i] = (node_id)*child;
        }
    }
    vec_resize(p->memory, &p->nodes, node_count + 1);
    for_each (r, &p->phrases)
        for (uint32_t i = r->first + 1; i < r->first + r->length; i++)
            p->nodes.at[p->prefixes.at[i - 1]].children |= child_bit(p->bodies.at[i]);
}

static reduction reduction_of(const parser *p, const grammar *g, const rule *r)
{
    uint64_t tie = (uint64_t)r->frequency;
    for (uint32_t i = 0; i < r->length; i++) {
        const symbol_counts *part = &g->symbols.at[r->body[i]].counts;
        tie = mix_bits(tie + pair_key(part->rules, (uint32_t)part->uses) + 1);
    }
    return (reduction){cost_of(MIN(rule_probability(g, r), 1)), p->entries.at[r->head].node,
                       (rule_id)(r - g->rules.at), (uint32_t)tie};
}

static trie_node *end_of_body(const parser *p, const phrase_rule *r)
{
    return &p->nodes.at[p->prefixes.at[r->first + r->length - 1]];
}

/* A counting sort by the trie's node. */
static void file_phrases(parser *p, const grammar *g)
{
    for_each (r, &p->phrases)
        end_of_body(p, r)->first_reduction++;
    for (size_t i = 1; i < p->nodes.count; i++)
        p->nodes.at[i].first_reduction += p->nodes.at[i - 1].first_reduction;
    p->reductions = NEW(p->memory, reduction, p->phrases.count);
    const phrase_rule *phrase = p->phrases.at;
    for_each (r, &g->rules)
        if (is_phrase(r))
            p->reductions[--end_of_body(p, phrase++)->first_reduction] = reduction_of(p, g, r);
}

/* Moves a word's readings to the end, with room for those that it is about to gain. */
static void make_room(parser *p, symbol_entry *word)
{
    uint32_t first = (uint32_t)p->readings.count;
    vec_resize(p->memory, &p->readings, (size_t)first + word->reading_count + word->unfiled);
    memcpy(p->readings.at + first, p->readings.at + word->first_reading,
           word->reading_count * sizeof(reduction));
    word->first_reading = first;
    word->unfiled = 0;
}

void parser_add_words(parser *p, const grammar *g)
{
    add_entries(p, g);
    for (rule_id id = p->rules_seen; id < g->rules.count; id++)
        if (is_reading(&g->rules.at[id]))
            p->entries.at[g->rules.at[id].body[0]].unfiled++;
    for (; p->rules_seen < g->rules.count; p->rules_seen++) {
        const rule *r = &g->rules.at[p->rules_seen];
        if (!is_reading(r))
            continue;
        symbol_entry *word = &p->entries.at[r->body[0]];
        word->reserved |= !is_open(g, r->head);
        if (word->unfiled)
            make_room(p, word);
        p->readings.at[word->first_reading + word->reading_count++] = reduction_of(p, g, r);
    }
}

parser *parser_new(region *memory, const grammar *g)
{
    parser *p = NEW(memory, parser, 1);
    p->memory = memory;
    p->exclusions = g->exclusions;
    add_entries(p, g);
    number_types(p, g);
    list_phrases(p, g);
    list_rare_words(p, g);
    build_trie(p);
    file_phrases(p, g);
    vec_reserve(memory, &p->readings, g->rules.count - p->phrases.count);
    parser_add_words(p, g);
    contexts_build(p);
    cues_build(p);
    return p;
}

bool parser_knows(const parser *p, symbol_id word)
{
    return word < p->entries.count &&
           (p->entries.at[word].node != ID_NONE || p->entries.at[word].reading_count);
}
