/* Tells keywords from names. Repetition alone is a poor test, since some names are common. A word
 * is a name if its neighbours and its looks are likelier for a name than for any word. Each
 * distinct pair of neighbours counts once for a word, so a name's own habits are no evidence
 * against it. */
#include <math.h>

#include "base/table.h"
#include "learn/starts/format/lexer.h"

enum {
    ROUNDS = 8,
    /* So many words that come in two cases show that case does not count. */
    CASELESS_WORDS = 3,
    SHORTEST_CASELESS = 3,
    /* So many words of one letter are taken for names at first, however often they come. */
    LETTERS_AS_NAMES = 3
};

typedef enum { LOOKS_LETTER, LOOKS_SHORT, LOOKS_LONG, LOOKS_CAPITALS, LOOKS_MIXED, LOOKS } looks;
typedef enum { IN_ONE_SAMPLE, IN_TWO, IN_A_FEW, IN_MANY, SPREADS } spread;

/* What is known of keywords and of names before the samples are read. */
static const double KEYWORD_LOOKS[LOOKS] = {0.04, 0.2, 0.5, 0.2, 0.06};
static const double NAME_LOOKS[LOOKS] = {0.35, 0.15, 0.25, 0.05, 0.2};
static const double KEYWORD_SPREAD[SPREADS] = {0.2, 0.2, 0.25, 0.35};
static const double NAME_SPREAD[SPREADS] = {0.7, 0.17, 0.09, 0.04};
static const double PRIOR_WORDS = 2;       /* the weight of that knowledge */
static const double KEYWORDS_EXPECTED = 4; /* beyond those found */

typedef struct {
    looks looks;
    uint32_t samples, last_sample;
    bool is_candidate;
    id_list pairs; /* its distinct contexts */
} word_facts;

typedef struct {
    uint32_t kind, left, right;
} context;

/* Counts over the names of one kind of lexeme; a context counts once for each name in it. */
typedef struct {
    double names, keywords, contexts, distinct_contexts;
    double spreads[LOOKS][SPREADS], looks[LOOKS];
} kind_counts;

typedef struct {
    region *memory;
    lexed_corpus *corpus;
    word_facts *facts; /* by lexeme */
    uint32_t edge;     /* the class of a text's ends; then come those of the kinds of value */
    interner *contexts;
    double *class_uses, all_uses;
    kind_counts *kinds;
    id_list names_in;      /* by context */
    table *lefts, *rights; /* (kind, class) -> count */
} census;

static void join_cases(region *memory, lexed_corpus *corpus)
{
    interner *folded = interner_new(memory);
    id_list firsts = {0};
    uint32_t *same_as = NEW(memory, uint32_t, corpus->lexemes.count), twins = 0;
    for_each (l, &corpus->lexemes) {
        same_as[l->same_as] = l->same_as;
        if (l->kind != LEXEME_WORD)
            continue;
        char *text = region_format(memory, "%s", lexeme_text(corpus, l));
        bool capitals = !strpbrk(text, "abcdefghijklmnopqrstuvwxyz");
        for (char *c = text; *c; c++)
            *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
        uint32_t id = interner_add(folded, text, strlen(text));
        if (id == firsts.count)
            vec_push(memory, &firsts, l->same_as);
        same_as[l->same_as] = firsts.at[id];
        const char *first = lexeme_text(corpus, &corpus->lexemes.at[firsts.at[id]]);
        twins += strlen(text) >= SHORTEST_CASELESS &&
                 capitals == (strpbrk(first, "abcdefghijklmnopqrstuvwxyz") != NULL);
    }
    for (size_t id = 0; id < corpus->lexemes.count && twins >= CASELESS_WORDS; id++)
        corpus->lexemes.at[id].same_as = same_as[id];
}

static looks looks_of(const lexed_corpus *corpus, const lexeme *l)
{
    if (l->length > 1 && l->length != 3)
        return LOOKS_MIXED;
    const char *text = corpus->samples->grammar->symbols.at[l->words[l->length / 2]].text;
    size_t size = strlen(text), capitals = 0, lower = 0;
    for (const char *c = text; *c; c++) {
        capitals += *c >= 'A' && *c <= 'Z';
        lower += *c >= 'a' && *c <= 'z';
    }
    if (size == 1 || capitals + lower < size)
        return size == 1 ? LOOKS_LETTER : LOOKS_MIXED;
    return !lower ? LOOKS_CAPITALS : size == 2 ? LOOKS_SHORT : LOOKS_LONG;
}

static spread spread_of(const word_facts *word)
{
    return word->samples > 4 ? IN_MANY : word->samples > 2 ? IN_A_FEW : word->samples - 1;
}

static bool may_be_keyword(const lexed_corpus *corpus, const lexeme *l)
{
    return l->kind == LEXEME_WORD || (l->kind >= LEXEME_DELIMITED &&
                                      corpus->delimiters.at[l->kind - LEXEME_DELIMITED].is_quote);
}

static word_facts *first_guess(region *memory, lexed_corpus *corpus)
{
    word_facts *facts = NEW(memory, word_facts, corpus->lexemes.count);
    for (uint32_t i = 0; i < corpus->samples->sentences.count; i++)
        for_each (id, &corpus->texts[i]) {
            word_facts *word = &facts[corpus->lexemes.at[*id].same_as];
            word->samples += word->last_sample != i + 1;
            word->last_sample = i + 1;
        }
    uint32_t letters = 0;
    for (size_t id = 0; id < corpus->lexemes.count; id++) {
        const lexeme *l = &corpus->lexemes.at[id];
        facts[id].is_candidate = facts[id].samples && may_be_keyword(corpus, l);
        facts[id].looks = looks_of(corpus, l);
        letters += facts[id].is_candidate && facts[id].looks == LOOKS_LETTER;
    }
    for (size_t id = 0; id < corpus->lexemes.count; id++)
        if (facts[id].is_candidate)
            corpus->lexemes.at[id].is_value =
                facts[id].samples == 1 ||
                (facts[id].looks == LOOKS_LETTER && letters >= LETTERS_AS_NAMES);
    return facts;
}

static uint32_t class_of(const census *c, uint32_t id)
{
    if (id == ID_NONE)
        return c->edge;
    const lexeme *l = &c->corpus->lexemes.at[c->corpus->lexemes.at[id].same_as];
    return l->kind == LEXEME_GAP ? c->edge : l->is_value ? c->edge + 1 + l->kind : l->same_as;
}

static void note_use(census *c, table *seen, const uint32_t window[3])
{
    c->class_uses[class_of(c, window[1])]++;
    c->all_uses++;
    if (window[1] == ID_NONE)
        return;
    const lexeme *l = &c->corpus->lexemes.at[window[1]];
    if (!c->facts[l->same_as].is_candidate)
        return;
    context around = {l->kind, class_of(c, window[0]), class_of(c, window[2])};
    uint32_t id = interner_add(c->contexts, &around, sizeof around);
    if (!(*table_at(seen, pair_key(l->same_as, id)))++)
        vec_push(c->memory, &c->facts[l->same_as].pairs, id);
}

static void find_contexts(census *c)
{
    table *seen = table_new(c->memory);
    for (size_t id = 0; id < c->edge; id++)
        c->facts[id].pairs = (id_list){0};
    for (size_t i = 0; i < c->corpus->samples->sentences.count; i++) {
        const id_list *text = &c->corpus->texts[i];
        uint32_t window[3] = {ID_NONE, ID_NONE, ID_NONE};
        for (size_t k = 0; k <= text->count; k++) {
            if (k < text->count && c->corpus->lexemes.at[text->at[k]].gap == GAP_SPACE)
                continue;
            memmove(window, window + 1, 2 * sizeof *window);
            window[2] = k < text->count ? text->at[k] : ID_NONE;
            note_use(c, seen, window);
        }
    }
    vec_resize(c->memory, &c->names_in, interner_count(c->contexts));
}

/* Adds a word to the counts, or takes it out. */
static void count_word(census *c, uint32_t id, int step)
{
    const word_facts *word = &c->facts[id];
    const lexeme *l = &c->corpus->lexemes.at[id];
    kind_counts *kind = &c->kinds[l->kind];
    *(l->is_value ? &kind->names : &kind->keywords) += step;
    if (!l->is_value)
        return;
    kind->looks[word->looks] += step;
    kind->spreads[word->looks][spread_of(word)] += step;
    for_each (pair, &word->pairs) {
        const context *around = interner_bytes(c->contexts, *pair);
        kind->contexts += step;
        kind->distinct_contexts -= c->names_in.at[*pair] > 0;
        kind->distinct_contexts += (c->names_in.at[*pair] += step) > 0;
        *table_at(c->lefts, pair_key(l->kind, around->left)) += step;
        *table_at(c->rights, pair_key(l->kind, around->right)) += step;
    }
}

/* In bits, for a name against a keyword, by the other names' contexts with Witten-Bell back-off. */
static double context_odds(const census *c, uint32_t pair)
{
    const context *around = interner_bytes(c->contexts, pair);
    const kind_counts *kind = &c->kinds[around->kind];
    double any_left = c->class_uses[around->left] / c->all_uses;
    double any_right = c->class_uses[around->right] / c->all_uses;
    double spare = 1 + kind->distinct_contexts, side_spare = sqrt(spare);
    double left = (double)table_get(c->lefts, pair_key(around->kind, around->left), 0);
    double right = (double)table_get(c->rights, pair_key(around->kind, around->right), 0);
    double apart = (left + side_spare * any_left) * (right + side_spare * any_right) /
                   pow(kind->contexts + side_spare, 2);
    return log2((c->names_in.at[pair] + spare * apart) / (kind->contexts + spare) /
                (any_left * any_right));
}

static double name_odds(const census *c, uint32_t id)
{
    const word_facts *word = &c->facts[id];
    const kind_counts *kind = &c->kinds[c->corpus->lexemes.at[id].kind];
    looks seen = word->looks;
    spread found = spread_of(word);
    double alike =
        (kind->looks[seen] + PRIOR_WORDS * NAME_LOOKS[seen]) / (kind->names + PRIOR_WORDS);
    double as_common = (kind->spreads[seen][found] + PRIOR_WORDS * NAME_SPREAD[found]) /
                       (kind->looks[seen] + PRIOR_WORDS);
    double bits = log2((kind->names + 1) / (kind->keywords + KEYWORDS_EXPECTED)) +
                  log2(alike / KEYWORD_LOOKS[seen]) + log2(as_common / KEYWORD_SPREAD[found]);
    for_each (pair, &word->pairs)
        bits += context_odds(c, *pair);
    return bits;
}

/* Returns whether any word changed sides. */
static bool classify(region *memory, lexed_corpus *corpus, word_facts *facts)
{
    region *scratch = region_child(memory);
    uint32_t words = (uint32_t)corpus->lexemes.count;
    size_t kinds = LEXEME_DELIMITED + corpus->delimiters.count;
    census c = {scratch,
                corpus,
                facts,
                words,
                interner_new(scratch),
                NEW(scratch, double, words + 1 + kinds),
                .kinds = NEW(scratch, kind_counts, kinds),
                .lefts = table_new(scratch),
                .rights = table_new(scratch)};
    find_contexts(&c);
    for (uint32_t id = 0; id < words; id++)
        if (facts[id].is_candidate)
            count_word(&c, id, 1);
    bool changed = false;
    for (uint32_t id = 0; id < words; id++) {
        if (!facts[id].is_candidate)
            continue;
        count_word(&c, id, -1);
        bool is_name = name_odds(&c, id) > 0;
        changed |= is_name != corpus->lexemes.at[id].is_value;
        corpus->lexemes.at[id].is_value = is_name;
        count_word(&c, id, 1);
    }
    region_close(scratch);
    return changed;
}

void find_keywords(region *memory, lexed_corpus *corpus)
{
    region *scratch = region_child(memory);
    join_cases(scratch, corpus);
    word_facts *facts = first_guess(scratch, corpus);
    for (int round = 0; round < ROUNDS && classify(scratch, corpus, facts); round++)
        region_poll(scratch);
    for_each (l, &corpus->lexemes)
        l->is_value = corpus->lexemes.at[l->same_as].is_value;
    region_close(scratch);
}
