/* Tells keywords from names. Repetition alone is a poor test, since some names are common. A word
 * is a name if its neighbours and its looks are likelier for a name than for any word. Each
 * distinct pair of neighbours counts once for a word, so a name's own habits are no evidence
 * against it. */
#include <math.h>

#include "base/table.h"
#include "learn/starts/format/lexer.h"

enum {
    ROUNDS = 8,
    NAMES_PER_REPEAT = 20, /* a word is rare beside names that outnumber its samples so far */
    NAMES_IN_AN_OPEN_PLACE = 5,
    /* So many words that come in two cases show that case does not count. */
    CASELESS_WORDS = 3,
    SHORTEST_CASELESS = 3,
    /* So many words of one letter are names, however often they come. */
    LETTERS_AS_NAMES = 4
};

typedef enum {
    LOOKS_LETTER,
    LOOKS_SHORT,
    LOOKS_LONG,
    LOOKS_CAPITALS,
    LOOKS_CAPITALISED,
    LOOKS_MIXED,
    LOOKS
} looks;
/* A word is in 1 sample, in 2, in up to 4, 8 or 16, or in more. */
enum { SPREADS = 6 };

/* What is known of keywords and of names before the samples are read. */
static const double KEYWORD_LOOKS[LOOKS] = {0.04, 0.18, 0.48, 0.18, 0.06, 0.06};
static const double NAME_LOOKS[LOOKS] = {0.35, 0.15, 0.2, 0.05, 0.1, 0.15};
static const double KEYWORD_SPREAD[SPREADS] = {0.2, 0.2, 0.2, 0.15, 0.15, 0.1};
static const double NAME_SPREAD[SPREADS] = {0.7, 0.17, 0.08, 0.03, 0.013, 0.007};
static const double PRIOR_WORDS = 2; /* the weight of that knowledge */
static const double PRIOR_CHARACTERS = 20;
static const double KEYWORD_LOWER = 1.0 / 30, KEYWORD_CAPITAL = 1.0 / 60, KEYWORD_OTHER = 1.0 / 300;
static const double OPERAND_BITS = 4;      /* for a name, if its one use is as an operand */
static const double KEYWORDS_EXPECTED = 4; /* beyond those found */

/* Nearer than this to even odds, a rare keyword is taken for a name if the syntax allows one there.
 */
static const double DOUBT_BITS = 10;
/* Names are sorted by a feature if some neighbour goes with one side so often that chance would do
 * that once in two to the power of this. */
static const double SORTING_BITS = 10;

typedef struct {
    looks looks;
    uint32_t samples, last_sample;
    bool is_candidate, is_surely_name;
    id_list pairs; /* its distinct contexts */
} word_facts;

typedef struct {
    uint32_t kind, left, right;
} context;

/* Counts over the names of one kind of lexeme; a context counts once for each name in it. */
typedef struct {
    double names, keywords, contexts, distinct_contexts;
    double characters[256], all_characters;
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
    uint32_t *firsts = NEW(memory, uint32_t, corpus->lexemes.count), distinct = 0;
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
        if (id == distinct)
            firsts[distinct++] = l->same_as;
        same_as[l->same_as] = firsts[id];
        const char *first = lexeme_text(corpus, &corpus->lexemes.at[firsts[id]]);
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
    return !lower      ? LOOKS_CAPITALS
           : capitals  ? LOOKS_CAPITALISED
           : size == 2 ? LOOKS_SHORT
                       : LOOKS_LONG;
}

static uint32_t spread_of(const word_facts *word)
{
    return MIN((uint32_t)ceil(log2(word->samples)), SPREADS - 1);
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
    for (size_t id = 0; id < corpus->lexemes.count; id++) {
        lexeme *l = &corpus->lexemes.at[id];
        bool is_rare = facts[id].samples == 1;
        facts[id].is_surely_name =
            l->kind != LEXEME_WORD
                ? is_rare
                : facts[id].looks == LOOKS_LETTER && (is_rare || letters >= LETTERS_AS_NAMES);
        if (facts[id].is_candidate)
            l->is_value = is_rare || facts[id].is_surely_name;
    }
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
    for (const char *at = lexeme_text(c->corpus, l); *at; at++) {
        kind->characters[(uint8_t)*at] += step;
        kind->all_characters += step;
    }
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

/* Names thin out as they get commoner. So where few come twice, none comes often, whatever some
 * keywords that were taken for names may suggest. Single letters are too few for that. */
static double share_as_common(const kind_counts *kind, looks seen, uint32_t spread)
{
    double least = 1;
    for (uint32_t i = seen == LOOKS_LETTER ? spread : MIN(spread, 1); i <= spread; i++)
        least = MIN(least / 2 + (i <= 1 || seen == LOOKS_LETTER) / 2.0,
                    (kind->spreads[seen][i] + PRIOR_WORDS * NAME_SPREAD[i]) /
                        (kind->looks[seen] + PRIOR_WORDS));
    return least;
}

/* Between marks, and not outside a bracket as an operator or a command would be. */
static bool stands_as_operand(const census *c, const context *around)
{
    const lexeme *left = around->left < c->edge ? &c->corpus->lexemes.at[around->left] : NULL;
    const lexeme *right = around->right < c->edge ? &c->corpus->lexemes.at[around->right] : NULL;
    return left && left->kind == LEXEME_MARKS && left->nesting >= 0 &&
           (right ? right->kind == LEXEME_MARKS && right->nesting <= 0 : around->right == c->edge);
}

/* A string is a keyword only as the name of a field, in a place where no rare ones come. */
static bool may_name_a_field(const census *c, const word_facts *word)
{
    bool has_value = false;
    for_each (pair, &word->pairs) {
        if (c->names_in.at[*pair] >= NAMES_IN_AN_OPEN_PLACE)
            return false;
        uint32_t right = ((const context *)interner_bytes(c->contexts, *pair))->right;
        has_value |=
            right < c->edge && strchr(":=", *lexeme_text(c->corpus, &c->corpus->lexemes.at[right]));
    }
    return has_value;
}

/* Halved, since a word's characters are far from independent. */
static double character_odds(const kind_counts *kind, const char *word)
{
    double bits = 0;
    for (; *word; word++) {
        double any = *word >= 'a' && *word <= 'z'   ? KEYWORD_LOWER
                     : *word >= 'A' && *word <= 'Z' ? KEYWORD_CAPITAL
                                                    : KEYWORD_OTHER;
        bits += log2((kind->characters[(uint8_t)*word] / any + PRIOR_CHARACTERS) /
                     (kind->all_characters + PRIOR_CHARACTERS));
    }
    return bits / 2;
}

static double name_odds(const census *c, uint32_t id)
{
    const word_facts *word = &c->facts[id];
    const kind_counts *kind = &c->kinds[c->corpus->lexemes.at[id].kind];
    looks seen = word->looks;
    uint32_t found = spread_of(word);
    double alike =
        (kind->looks[seen] + PRIOR_WORDS * NAME_LOOKS[seen]) / (kind->names + PRIOR_WORDS);
    double as_common = share_as_common(kind, seen, found);
    double bits = log2((kind->names + 1) / (kind->keywords + KEYWORDS_EXPECTED)) +
                  log2(alike / KEYWORD_LOOKS[seen]) + log2(as_common / KEYWORD_SPREAD[found]);
    for_each (pair, &word->pairs)
        bits += context_odds(c, *pair);
    if (c->corpus->lexemes.at[id].kind == LEXEME_WORD)
        bits += character_odds(kind, lexeme_text(c->corpus, &c->corpus->lexemes.at[id]));
    if (word->is_surely_name ||
        (c->corpus->lexemes.at[id].kind != LEXEME_WORD && !may_name_a_field(c, word)))
        return INFINITY;
    if (word->samples == 1 && stands_as_operand(c, interner_bytes(c->contexts, word->pairs.at[0])))
        bits += OPERAND_BITS;
    return bits;
}

static bool has_feature(const char *word, int feature)
{
    return feature == 0   ? *word >= 'A' && *word <= 'Z'
           : feature == 1 ? *word == '_'
                          : strpbrk(word, "0123456789") != NULL;
}

/* The evidence, in bits, of the neighbour that most clearly shuns the names with or without it. */
static double feature_evidence(const census *c, int feature)
{
    table *beside[2] = {table_new(c->memory), table_new(c->memory)};
    double all[2] = {0}, best = 0;
    for (uint32_t id = 0; id < c->edge; id++) {
        const lexeme *l = &c->corpus->lexemes.at[id];
        bool has = has_feature(lexeme_text(c->corpus, l), feature);
        for (size_t i = 0; l->is_value && l->kind == LEXEME_WORD && i < c->facts[id].pairs.count;
             i++) {
            const context *around = interner_bytes(c->contexts, c->facts[id].pairs.at[i]);
            ++*table_at(beside[has], pair_key(0, around->left));
            ++*table_at(beside[has], pair_key(1, around->right));
            all[has]++;
        }
    }
    for (int has = 0; has < 2; has++) {
        size_t cursor = 0;
        for (const table_entry *e; (e = table_next(beside[has], &cursor));)
            if (!table_get(beside[!has], e->key, 0))
                best = MAX(best, (double)e->value * log2((all[0] + all[1]) / all[has]));
    }
    return best;
}

static void sort_names(const census *c)
{
    for_each (l, &c->corpus->lexemes)
        l->sort = 0;
    for (int feature = 0; feature < NAME_FEATURES; feature++)
        if (feature_evidence(c, feature) > SORTING_BITS)
            for_each (l, &c->corpus->lexemes)
                l->sort |= (uint32_t)(l->kind == LEXEME_WORD &&
                                      has_feature(lexeme_text(c->corpus,
                                                              &c->corpus->lexemes.at[l->same_as]),
                                                  feature))
                           << feature;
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
        double odds = name_odds(&c, id);
        bool is_name = odds > 0;
        corpus->lexemes.at[id].is_doubtful =
            !is_name && odds > -DOUBT_BITS &&
            facts[id].samples <= 2 + c.kinds[corpus->lexemes.at[id].kind].names / NAMES_PER_REPEAT;
        changed |= is_name != corpus->lexemes.at[id].is_value;
        corpus->lexemes.at[id].is_value = is_name;
        count_word(&c, id, 1);
    }
    sort_names(&c);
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
    for_each (l, &corpus->lexemes) {
        l->is_value = corpus->lexemes.at[l->same_as].is_value;
        l->is_doubtful = corpus->lexemes.at[l->same_as].is_doubtful;
    }
    region_close(scratch);
}
