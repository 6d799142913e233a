#include "grammar/render.h"

#include <unicode/uchar.h>

#include "base/table.h"
#include "grammar/exact.h"
#include "grammar/pattern.h"
#include "grammar/spelling.h"

enum {
    TRIES_FOR_A_VALUE = 20,
    FEWEST_TO_IMITATE = 8 /* members that were seen once; fewer may all be keywords */
};

typedef struct {
    symbol_id symbol, under;
} pending_symbol;

struct renderer {
    region *memory;
    const grammar *grammar;
    bool exact;
    const token_pattern **patterns; /* by symbol; NULL if it gets no fresh values */
    size_t *shared;                 /* by symbol: the size of the start that all members have */
    table *outlines;
    spelling *spelling;
    VEC(pending_symbol) pending;
    text_buffer fresh;
};

/* Its length, and where it has digits, capitals and other letters. A fresh value must have the
 * outline of some member, since the spelling knows only neighbouring characters. */
static uint64_t outline_of_word(symbol_id type, const char *word)
{
    uint64_t outline = type;
    for (int32_t character; (character = exact_next(&word));)
        outline = mix_bits(outline + 1) + (uint64_t)u_charType(character);
    return outline;
}

static void add_member(renderer *r, symbol_id type, const char *word, const char **first)
{
    size_t same = 0, most = *first ? r->shared[type] : SIZE_MAX;
    *first = *first ? *first : word;
    while (same < most && word[same] && word[same] == (*first)[same])
        same++;
    r->shared[type] = same;
    *table_at(r->outlines, outline_of_word(type, word)) = 1;
    spelling_add(r->spelling, type, word);
}

renderer *renderer_new(region *memory, const grammar *g, bool exact)
{
    renderer *made = NEW(memory, renderer, 1);
    *made = (renderer){memory,
                       g,
                       exact,
                       NEW(memory, const token_pattern *, g->symbols.count),
                       NEW(memory, size_t, g->symbols.count),
                       table_new(memory),
                       .spelling = spelling_new(memory)};
    const char **firsts = NEW(memory, const char *, g->symbols.count);
    uint32_t *seen_once = NEW(memory, uint32_t, g->symbols.count);
    for_each (r, &g->rules) {
        const char *pattern = g->symbols.at[r->head].traits.pattern;
        if (!exact || !pattern || !rule_is_live(r) || !rule_is_lexical(r))
            continue;
        const char *word = g->symbols.at[r->body[0]].text;
        if (kind_of_word(word) != WORD_OF_LETTERS)
            continue;
        if (r->frequency <= 1 && ++seen_once[r->head] == FEWEST_TO_IMITATE)
            made->patterns[r->head] = token_pattern_new(memory, pattern);
        add_member(made, r->head, word, &firsts[r->head]);
    }
    return made;
}

/* Only a word that was seen once gives way, which is Good and Turing's estimate of new ones. */
static const char *member_text(renderer *r, const rule *member, random_source *random)
{
    const char *seen = r->grammar->symbols.at[member->body[0]].text;
    if (member->frequency > 1 || kind_of_word(seen) != WORD_OF_LETTERS)
        return seen;
    for (int tries = 0; tries < TRIES_FOR_A_VALUE; tries++) {
        r->fresh.count = 0;
        spelling_draw(r->spelling, member->head, false, random, r->memory, &r->fresh);
        vec_push(r->memory, &r->fresh, '\0');
        if (table_get(r->outlines, outline_of_word(member->head, r->fresh.at), 0) &&
            strncmp(r->fresh.at, seen, r->shared[member->head]) == 0 &&
            token_pattern_matches(r->patterns[member->head], r->fresh.at))
            return r->fresh.at;
    }
    return seen;
}

/* Inside a string, where anything may stand, it does no harm that words run together. */
static bool takes_any_kind(const renderer *r, symbol_id type)
{
    const char *pattern = r->grammar->symbols.at[type].traits.pattern;
    return pattern && pattern[1] == '^';
}

bool render(renderer *r, derivation tree, random_source *random, region *memory, text_buffer *text)
{
    const grammar *g = r->grammar;
    const rule *last = &g->rules.at[*tree.rules];
    word_kind before = WORD_OF_A_MARK;
    bool apart = true;
    text->count = 0;
    vec_push(r->memory, &r->pending, (pending_symbol){last->head, ID_NONE});
    while (r->pending.count) {
        pending_symbol next = r->pending.at[--r->pending.count];
        if (!is_word(g, next.symbol)) {
            last = &g->rules.at[*tree.rules++];
            for (uint32_t i = last->length; i-- > 0;)
                vec_push(r->memory, &r->pending, (pending_symbol){last->body[i], last->head});
            continue;
        }
        const char *word = g->symbols.at[next.symbol].text;
        if (!r->exact) {
            vec_append(memory, text, " ", text->count > 0);
            vec_append(memory, text, word, strlen(word));
            continue;
        }
        if (last->head == next.under && r->patterns[next.under] && rule_is_lexical(last))
            word = member_text(r, last, random);
        word_kind kind = kind_of_word(word);
        apart &= kind != before || kind == WORD_OF_A_MARK || takes_any_kind(r, next.under);
        before = kind;
        append_exact_text(memory, word, text);
    }
    return apart;
}
