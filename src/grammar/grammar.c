#include "grammar/grammar.h"

static symbol_id add_symbol(grammar *g, const char *text, bool word)
{
    vec_push(g->memory, &g->symbols,
             (symbol){.text = text,
                      .is_word = word,
                      .origin = ID_NONE,
                      .first_rule = ID_NONE,
                      .first_mention = ID_NONE});
    return (symbol_id)g->symbols.count - 1;
}

grammar *grammar_new(region *memory)
{
    grammar *g = NEW(memory, grammar, 1);
    g->memory = memory;
    g->word_keys = interner_new(memory);
    g->rule_keys = interner_new(memory);
    add_symbol(g, "S", false);
    g->symbols.at[START_SYMBOL].origin = START_SYMBOL;
    return g;
}

symbol_id grammar_word(grammar *g, const char *text, size_t size)
{
    uint32_t key = interner_add(g->word_keys, text, size);
    if (key == g->word_of_key.count)
        vec_push(g->memory, &g->word_of_key,
                 add_symbol(g, interner_bytes(g->word_keys, key), true));
    return g->word_of_key.at[key];
}

symbol_id grammar_find_word(const grammar *g, const char *text, size_t size)
{
    uint32_t key = interner_find(g->word_keys, text, size);
    return key < g->word_of_key.count ? g->word_of_key.at[key] : ID_NONE;
}

symbol_id grammar_new_type(grammar *g)
{
    return add_symbol(g, NULL, false);
}

void grammar_set_traits(grammar *g, symbol_id type, type_traits traits)
{
    if (traits.pattern)
        traits.pattern = region_copy(g->memory, traits.pattern, strlen(traits.pattern));
    g->symbols.at[type].traits = traits;
}

bool traits_equal(const type_traits *a, const type_traits *b)
{
    return a->open == b->open && a->order == b->order && a->helper == b->helper &&
           a->kind == b->kind && a->category == b->category &&
           (a->pattern && b->pattern ? !strcmp(a->pattern, b->pattern) : a->pattern == b->pattern);
}

/* A rule's key is its head followed by its body. Returns the key's size in bytes. */
static size_t spell_key(grammar *g, symbol_id head, const symbol_id *body, uint32_t length)
{
    g->key.count = 0;
    vec_push(g->memory, &g->key, head);
    vec_append(g->memory, &g->key, body, length);
    return g->key.count * sizeof(symbol_id);
}

static rule_id add_rule(grammar *g, const symbol_id *key, uint32_t length)
{
    rule_id id = (rule_id)g->rules.count;
    symbol *head = &g->symbols.at[key[0]];
    rule added = {.head = key[0],
                  .length = length,
                  .body = key + 1,
                  .origin = ID_NONE,
                  .next_of_head = head->first_rule};
    for (uint32_t i = 0; i < length; i++) {
        symbol *part = &g->symbols.at[added.body[i]];
        added.arity += !part->is_word;
        if (part->first_mention != ID_NONE && g->mentions.at[part->first_mention].rule == id)
            continue;
        vec_push(g->memory, &g->mentions, (mention){id, part->first_mention});
        part->first_mention = (uint32_t)g->mentions.count - 1;
    }
    vec_push(g->memory, &g->rules, added);
    head->first_rule = id;
    return id;
}

static bool is_replaced(const grammar *g, rule_id id)
{
    return g->rules.at[id].replacement.length > 0;
}

rule_id grammar_rule(grammar *g, symbol_id head, const symbol_id *body, uint32_t length)
{
    size_t size = spell_key(g, head, body, length);
    uint32_t key = interner_add(g->rule_keys, g->key.at, size);
    if (key == g->rule_of_key.count)
        vec_push(g->memory, &g->rule_of_key, ID_NONE);
    /* Derivations may still hold a replaced rule's id, so its twin needs another. */
    if (g->rule_of_key.at[key] == ID_NONE || is_replaced(g, g->rule_of_key.at[key]))
        g->rule_of_key.at[key] = add_rule(g, interner_bytes(g->rule_keys, key), length);
    return g->rule_of_key.at[key];
}

rule_id grammar_find_rule(grammar *g, symbol_id head, const symbol_id *body, uint32_t length)
{
    size_t size = spell_key(g, head, body, length);
    uint32_t key = interner_find(g->rule_keys, g->key.at, size);
    if (key == ID_NONE)
        return ID_NONE;
    rule_id id = g->rule_of_key.at[key];
    return rule_is_live(&g->rules.at[id]) ? id : ID_NONE;
}

void grammar_count(grammar *g, rule_id id, int64_t frequency, double prior)
{
    rule *r = &g->rules.at[id];
    symbol_counts *head = &g->symbols.at[r->head].counts;
    bool was_live = rule_is_live(r);
    r->frequency += frequency;
    r->prior += prior;
    head->uses += frequency;
    head->prior += prior;
    if (rule_is_live(r) == was_live)
        return;
    int step = was_live ? -1 : 1;
    head->rules += step;
    g->totals.rules += step;
    g->totals.mentions += step * (int64_t)r->length;
    for (uint32_t i = 0; i < r->length; i++)
        g->symbols.at[r->body[i]].counts.mentions += step;
}

void grammar_rules_of(const grammar *g, symbol_id head, region *memory, id_list *found)
{
    found->count = 0;
    for_rules_of (id, g, head)
        vec_push(memory, found, id);
}

void grammar_rules_mentioning(grammar *g, symbol_id id, region *memory, id_list *found)
{
    found->count = 0;
    for (uint32_t *link = &g->symbols.at[id].first_mention; *link != ID_NONE;) {
        mention *place = &g->mentions.at[*link];
        if (is_replaced(g, place->rule)) {
            *link = place->next; /* it can never live again */
            continue;
        }
        if (rule_is_live(&g->rules.at[place->rule]))
            vec_push(memory, found, place->rule);
        link = &place->next;
    }
}

grammar *grammar_symbols_of(region *memory, const grammar *g)
{
    grammar *bare = grammar_new(memory);
    for (symbol_id id = START_SYMBOL + 1; id < g->symbols.count; id++)
        if (is_word(g, id))
            grammar_word(bare, g->symbols.at[id].text, strlen(g->symbols.at[id].text));
        else
            grammar_new_type(bare);
    return bare;
}

bool grammar_excludes(const grammar *g, symbol_id type, const symbol_id *words, size_t length)
{
    for_each (barred, &g->exclusions)
        if (barred->type == type && barred->length == length &&
            memcmp(barred->words, words, length * sizeof *words) == 0)
            return true;
    return false;
}
