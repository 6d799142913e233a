/* New members of several words. Any words in any order would let scrambled sentences in, so a new
 * member must hold an unseen word, or, among the types of one category, be another's member or
 * join a word that begins members to one that ends them. */
#include "base/table.h"
#include "grammar/language/helpers.h"

/* For each member that a type has. Small enough to leave the odds of the rest as they were. */
static const double NEW_MEMBER_WEIGHT = 0x1p-16;

/* For each use in a member: a word with more in frames is wording. */
enum { MOST_FRAME_USES = 4 };
/* A word links the parts of members, as "of" does, if it is inside this many, and in frames at most
 * so many times as often. */
enum { FEWEST_LINKED = 3, LINK_FRAME_USES = 3 };

/* A word's uses in members of several words, and in the rules of kinds. */
typedef struct {
    uint32_t in_members, in_frames;
    uint32_t first, last; /* in types that have a category */
} word_uses;

typedef struct {
    grammar *g;
    symbol_id word_count; /* the symbols that there were */
    word_uses *words;
    uint32_t *phrase_counts; /* by type: its members of several words */
} speller;

static void count_words(speller *s)
{
    const grammar *g = s->g;
    for_each (r, &g->rules) {
        const type_traits *head = &g->symbols.at[r->head].traits;
        bool member = head->open && head->order && !r->arity && r->length > 1;
        if (!rule_is_live(r) || !(member || head->kind))
            continue;
        for (uint32_t i = 0; i < r->length; i++) {
            s->words[r->body[i]].in_members += member;
            s->words[r->body[i]].in_frames += head->kind;
        }
        s->phrase_counts[r->head] += member;
        s->words[r->body[0]].first += member && head->category;
        s->words[r->body[r->length - 1]].last += member && head->category;
    }
}

/* The parser guesses only for a type that has rules, so it is said to have one that is not loaded.
 */
static symbol_id add_open_helper(grammar *g, const char *name, openness open)
{
    symbol_id helper = add_helper(g, name, open);
    g->symbols.at[helper].counts = (symbol_counts){.prior = 1, .rules = 1};
    return helper;
}

/* Returns a helper for two or more words of values, of which one is unseen. */
static symbol_id spell_unseen_phrases(const speller *s)
{
    grammar *g = s->g;
    symbol_id unseen = add_open_helper(g, "_unseen", OPEN_TO_UNSEEN);
    symbol_id value = add_open_helper(g, "_value", OPEN_TO_VALUES);
    symbol_id values = add_helper(g, "_values", CLOSED);
    symbol_id phrase = add_helper(g, "_phrase", CLOSED);
    /* Such as "of": frames have them too, so they would not pass for values. */
    for (symbol_id word = 0; word < s->word_count; word++)
        if (s->words[word].in_members > 1)
            add_helper_rule(g, value, word, ID_NONE, s->words[word].in_members);
        else if (s->words[word].in_members && s->words[word].in_frames)
            add_helper_rule(g, value, word, ID_NONE, 1);
    add_helper_rule(g, values, value, ID_NONE, 1);
    add_helper_rule(g, values, value, values, 1);
    add_helper_rule(g, phrase, unseen, values, 1);
    add_helper_rule(g, phrase, value, unseen, 1);
    add_helper_rule(g, phrase, value, phrase, 1);
    return phrase;
}

static bool stands_at_edges(const word_uses *uses)
{
    return MOST_FRAME_USES * uses->in_members >= uses->in_frames &&
           uses->in_members < 2 * (uses->first + uses->last);
}

static bool is_link(const word_uses *uses)
{
    uint32_t inside = uses->in_members - uses->first - uses->last;
    return inside >= FEWEST_LINKED && LINK_FRAME_USES * inside >= uses->in_frames &&
           uses->first + uses->last > 0 && !stands_at_edges(uses);
}

/* Two words, such as a first name and a surname, perhaps with a link between. No word is in two
 * lists, so swapping two neighbours never gives another such member. */
static void spell_pairs(const speller *s, const id_list *lenders)
{
    grammar *g = s->g;
    /* They are open only so that their words still pass for values. */
    symbol_id first = add_helper(g, "_first", OPEN_TO_UNSEEN);
    symbol_id last = add_helper(g, "_last", OPEN_TO_UNSEEN);
    symbol_id link = add_helper(g, "_link", OPEN_TO_UNSEEN), name = add_helper(g, "_name", CLOSED);
    for (symbol_id word = 0; word < s->word_count; word++) {
        const word_uses *uses = &s->words[word];
        if (is_link(uses))
            add_helper_rule(g, link, word, ID_NONE, uses->in_members);
        else if (uses->first != uses->last && stands_at_edges(uses))
            add_helper_rule(g, uses->first > uses->last ? first : last, word, ID_NONE,
                            MAX(uses->first, uses->last));
    }
    add_helper_rule(g, name, first, ID_NONE, 1);
    add_helper_rule(g, name, last, ID_NONE, 1);
    const symbol_id linked[] = {name, link, name};
    for_each (lender, lenders) {
        double members = g->symbols.at[*lender].counts.prior;
        add_helper_rule(g, *lender, first, last, members);
        grammar_count(g, grammar_rule(g, *lender, linked, COUNT_OF(linked)), 0, members);
    }
}

static symbol_id lender_for(grammar *g, uint32_t category, id_list *lenders, region *scratch)
{
    for_each (lender, lenders)
        if (g->symbols.at[*lender].traits.category == category)
            return *lender;
    symbol_id lender = add_helper(g, region_format(g->memory, "_category_%u", category), CLOSED);
    g->symbols.at[lender].traits.category = category;
    vec_push(scratch, lenders, lender);
    return lender;
}

void expand_members(grammar *g, const id_list *types, region *scratch)
{
    speller s = {g, (symbol_id)g->symbols.count, NEW(scratch, word_uses, g->symbols.count),
                 NEW(scratch, uint32_t, g->symbols.count)};
    count_words(&s);
    symbol_id phrase = spell_unseen_phrases(&s);
    id_list lenders = {0};
    for_each (type, types) {
        uint32_t category = g->symbols.at[*type].traits.category;
        double members = g->symbols.at[*type].counts.rules;
        if (category || s.phrase_counts[*type])
            add_helper_rule(g, *type, phrase, ID_NONE,
                            NEW_MEMBER_WEIGHT * (s.phrase_counts[*type] + NEW_MEMBER_WEIGHT));
        if (!category)
            continue;
        symbol_id lender = lender_for(g, category, &lenders, scratch);
        add_helper_rule(g, lender, *type, ID_NONE, members);
        add_helper_rule(g, *type, lender, ID_NONE, NEW_MEMBER_WEIGHT * members);
    }
    spell_pairs(&s, &lenders);
}
