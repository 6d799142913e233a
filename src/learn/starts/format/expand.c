/* Writes a syntax out as rules over tokens: values become open types, strings and comments get
 * their insides, and each hidden gap goes back in as required, optional or absent. */
#include "base/table.h"
#include "grammar/pattern.h"
#include "learn/starts/format/builder.h"
#include "learn/starts/format/spacing.h"

/* With so many sites where its amount varies, white space is taken to be free at all that have it.
 */
enum { VARYING_SITES = 2 };
/* A rule seen with no more ways of spacing than this has just those, as "a=b" and "a = b". */
enum { MOST_SPACINGS = 2 };

typedef enum {
    OF_SYNTAX,
    OF_VALUES,
    OF_CASES,
    OF_GAPS,
    SPACED,
    DELIMITED,
    INSIDE,
    PIECES,
    AFTER_ESCAPE
} type_role;

typedef struct {
    uint32_t kinds; /* a bit for each gap_kind */
    uint32_t first; /* a lexeme, if some gap was seen */
    bool varies, opens_with_space;
    bool ends_comment; /* whose last spaces are one token with the line break */
} gap_site;

typedef struct {
    region *memory;
    const lexed_corpus *corpus;
    const grammar *syntax;
    grammar *grammar;
    site_map sites;
    placement *placed; /* by sample */
    id_list *members;  /* by site */
    uint32_t *uses;    /* by site */
    const char **shapes;
    gap_site *gaps; /* by site, the hidden ones; then by site, the seen ones; then the two ends */
    uint32_t *spacings;                 /* by rule: the number of ways in which it is spaced */
    bool *has_cases;                    /* by lexeme */
    uint32_t varying[GAP_KINDS], mixed; /* sites */
    table *types;
    const token_pattern **pieces; /* by delimiter */

    const rule_id *next_rule;
    const placed_lexeme *next_lexeme;
    tree_builder out;
} expander;

static const lexeme *lexeme_of(const expander *e, uint32_t id)
{
    return &e->corpus->lexemes.at[id];
}

static uint32_t end_site(const expander *e, bool last)
{
    return 2 * e->sites.count + last;
}

/* ---- What each site holds ---- */

static void note_gap(expander *e, uint32_t site, uint32_t id)
{
    gap_site *gap = &e->gaps[site];
    if (id != ID_NONE) {
        const char *text = lexeme_text(e->corpus, lexeme_of(e, id));
        int32_t first = exact_next(&text);
        gap->first = gap->kinds >> GAP_SPACE ? gap->first : id;
        gap->varies |= gap->first != id;
        gap->opens_with_space |= first != '\n' && first != '\r';
    }
    gap->kinds |= 1U << (id == ID_NONE ? GAP_NONE : lexeme_of(e, id)->gap);
}

static void note_spacings(expander *e, table *seen)
{
    rule_id id = *e->next_rule++;
    const rule *r = &e->syntax->rules.at[id];
    uint64_t spacing = id;
    for (uint32_t i = 0; i < r->length; i++) {
        spacing = mix_bits(2 * spacing + (i && e->next_lexeme->gap != ID_NONE) + 2);
        if (is_word(e->syntax, r->body[i]))
            e->next_lexeme++;
        else
            note_spacings(e, seen);
    }
    e->spacings[id] += !(*table_at(seen, spacing))++;
}

static void begin_sample(expander *e, size_t sample)
{
    syntax found = e->sites.found;
    e->next_rule = found.trial->sentences.at[found.view->sentence_of[sample]].tree.rules;
    e->next_lexeme = vec_reserve(e->memory, &e->placed[sample], 1);
    e->out.symbols.count = e->out.tree.count = 0;
}

static bool runs_to_line_end(const expander *e, uint32_t id)
{
    uint32_t kind = lexeme_of(e, id)->kind;
    return kind >= LEXEME_DELIMITED && !e->corpus->delimiters.at[kind - LEXEME_DELIMITED].closer;
}

static void note_sample(expander *e, size_t sample, table *seen)
{
    const id_list *text = &e->corpus->texts[sample];
    lexeme_range body = sample_body(e->corpus, sample);
    note_gap(e, end_site(e, false), body.first > text->at ? text->at[0] : ID_NONE);
    note_gap(e, end_site(e, true), body.end < text->at + text->count ? *body.end : ID_NONE);
    place_lexemes(&e->sites, sample, e->memory, &e->placed[sample]);
    for_each (at, &e->placed[sample]) {
        e->uses[at->site]++;
        if (at > e->placed[sample].at && runs_to_line_end(e, at[-1].lexeme))
            e->gaps[lexeme_of(e, at->lexeme)->gap ? e->sites.count + at->site : at->gap_site]
                .ends_comment = true;
        if (at->gap_site != ID_NONE)
            note_gap(e, at->gap_site, at->gap);
        if (lexeme_of(e, at->lexeme)->gap)
            note_gap(e, e->sites.count + at->site, at->lexeme);
        else if (!(*table_at(seen, pair_key(at->site, at->lexeme)))++)
            vec_push(e->memory, &e->members[at->site], at->lexeme);
    }
    e->gaps[end_site(e, true)].ends_comment |= runs_to_line_end(e, body.end[-1]);
    begin_sample(e, sample);
    note_spacings(e, seen);
}

static void survey_sites(expander *e)
{
    table *seen = table_new(e->memory);
    for (size_t i = 0; i < e->corpus->samples->sentences.count; i++)
        note_sample(e, i, seen);
    for (const gap_site *gap = e->gaps; gap < e->gaps + end_site(e, false); gap++) {
        bool has_break = gap->kinds >> GAP_BREAK;
        e->varying[has_break ? GAP_BREAK : GAP_SPACE] += gap->varies;
        e->mixed += has_break && gap->kinds >> GAP_SPACE & 1;
    }
    for_each (l, &e->corpus->lexemes)
        e->has_cases[l->same_as] |= lexeme_of(e, l->same_as) != l;
    e->shapes = find_shapes(e->memory, e->corpus, e->members, e->uses, e->sites.count);
}

/* ---- Derivations ---- */

/* The traits are those of a new type. */
static symbol_id type_for(expander *e, type_role role, uint64_t detail, type_traits traits)
{
    int64_t *type = table_at(e->types, hash_bytes(&detail, sizeof detail, role));
    if (!*type) {
        *type = grammar_new_type(e->grammar);
        traits.open = traits.pattern ? OPEN_TO_ANY : CLOSED;
        grammar_set_traits(e->grammar, (symbol_id)*type, traits);
    }
    return (symbol_id)*type;
}

static void add_member(expander *e, symbol_id type, const symbol_id *words, uint32_t length)
{
    open_rule member = begin_rule(&e->out, type);
    add_symbols(&e->out, words, length);
    end_rule(&e->out, member);
}

/* Spaces and line breaks keep types of their own, so that generated text is laid out as usual. */
static symbol_id gap_symbol(expander *e, uint32_t site)
{
    const gap_site *gap = &e->gaps[site];
    const lexeme *first = lexeme_of(e, gap->first);
    gap_kind kind = gap->kinds >> GAP_BREAK ? GAP_BREAK : GAP_SPACE;
    bool is_free = e->mixed >= VARYING_SITES || gap->ends_comment;
    if (!gap->varies && !is_free && e->varying[kind] < VARYING_SITES)
        return first->words[0];
    const char *pattern = is_free || (kind == GAP_BREAK && gap->opens_with_space) ? "[\\t\\n\\r ]+"
                          : kind == GAP_BREAK ? "[\\n\\r][\\t\\n\\r ]*"
                                              : "[\\t ]+";
    return type_for(e, OF_GAPS, hash_bytes(pattern, strlen(pattern), gap->kinds >> GAP_SPACE),
                    (type_traits){.helper = true, .pattern = pattern});
}

static void add_gap(expander *e, uint32_t site, uint32_t id)
{
    symbol_id gap = gap_symbol(e, site);
    if (is_word(e->grammar, gap))
        add_symbols(&e->out, &gap, 1);
    else
        add_member(e, gap, lexeme_of(e, id)->words, 1);
}

static const char *piece_pattern(region *memory, const delimiter *d)
{
    return region_format(memory, "[^%s%s%s%.1s]+", d->spans_lines ? "" : "\\n\\r",
                         d->has_escapes ? "\\\\" : "", d->closer ? "\\" : "",
                         d->closer ? d->closer : "");
}

/* Returns the number of words that it took. */
static uint32_t add_piece(expander *e, uint32_t which, const symbol_id *words)
{
    const delimiter *d = &e->corpus->delimiters.at[which];
    const char *text = e->grammar->symbols.at[*words].text;
    if (token_pattern_matches(e->pieces[which], text)) {
        add_member(e, type_for(e, PIECES, which, (type_traits){0}), words, 1);
        return 1;
    }
    uint32_t length = d->has_escapes && strcmp(text, "\\") == 0 ? 2 : 1;
    open_rule escape = begin_rule(&e->out, type_for(e, PIECES, which, (type_traits){0}));
    add_symbols(&e->out, words, 1);
    if (length == 2 && kind_of_word(e->grammar->symbols.at[words[1]].text) == WORD_OF_LETTERS) {
        type_traits traits = {.helper = true,
                              .pattern = token_pattern_text(e->memory, e->pieces[which])};
        add_member(e, type_for(e, AFTER_ESCAPE, which, traits), words + 1, 1);
    } else {
        add_symbols(&e->out, words + 1, length - 1);
    }
    end_rule(&e->out, escape);
    return length;
}

static void add_delimited(expander *e, const lexeme *l)
{
    uint32_t which = l->kind - LEXEME_DELIMITED;
    const delimiter *d = &e->corpus->delimiters.at[which];
    uint32_t at = (uint32_t)strlen(d->opener);
    uint32_t end = l->length - (d->closer ? (uint32_t)strlen(d->closer) : 0);
    open_rule whole = begin_rule(&e->out, type_for(e, DELIMITED, which, (type_traits){0}));
    add_symbols(&e->out, l->words, at);
    symbol_id inside = type_for(e, INSIDE, which, (type_traits){.helper = true});
    if (at < end) {
        open_rule link = begin_rule(&e->out, inside);
        while ((at += add_piece(e, which, l->words + at)) < end)
            link = chain_rule(&e->out, link, inside);
        end_rule(&e->out, link);
    }
    add_symbols(&e->out, l->words + end, l->length - end);
    end_rule(&e->out, whole);
}

static void add_lexeme(expander *e, const placed_lexeme *at)
{
    const lexeme *l = lexeme_of(e, at->lexeme);
    const char *shape = e->shapes[at->site];
    if (l->gap)
        add_gap(e, e->sites.count + at->site, at->lexeme);
    else if (shape)
        add_member(e,
                   type_for(e, OF_VALUES, (uintptr_t)shape,
                            (type_traits){.pattern = *shape ? shape : NULL}),
                   l->words, 1);
    else if (l->is_value)
        add_delimited(e, l);
    else if (e->has_cases[l->same_as])
        add_member(e, type_for(e, OF_CASES, l->same_as, (type_traits){0}), l->words, 1);
    else
        add_symbols(&e->out, l->words, l->length);
}

static void add_node(expander *e);

static void add_symbol(expander *e, symbol_id id)
{
    if (is_word(e->syntax, id))
        add_lexeme(e, e->next_lexeme++);
    else
        add_node(e);
}

static bool has_ends(const expander *e)
{
    return (e->gaps[end_site(e, false)].kinds | e->gaps[end_site(e, true)].kinds) >> GAP_SPACE;
}

/* No rule is empty, so an optional gap makes a helper with the symbol after it. */
static void add_spaced(expander *e, uint32_t site, symbol_id id, bool is_listed)
{
    uint32_t gap = e->next_lexeme->gap, kinds = e->gaps[site].kinds;
    bool wrapped = !is_listed && kinds & 1 << GAP_NONE && kinds >> GAP_SPACE;
    open_rule both = {0};
    if (wrapped) {
        uint64_t key =
            hash_bytes(&e->shapes[site], sizeof *e->shapes, pair_key(gap_symbol(e, site), id));
        both = begin_rule(&e->out, type_for(e, SPACED, key, (type_traits){.helper = true}));
    }
    if (gap != ID_NONE)
        add_gap(e, site, gap);
    add_symbol(e, id);
    if (wrapped)
        end_rule(&e->out, both);
}

static void add_node(expander *e)
{
    rule_id id = *e->next_rule++;
    const rule *r = &e->syntax->rules.at[id];
    symbol_id head = r->head == START_SYMBOL && !has_ends(e)
                         ? START_SYMBOL
                         : type_for(e, OF_SYNTAX, r->head, (type_traits){0});
    open_rule node = begin_rule(&e->out, head);
    add_symbol(e, r->body[0]);
    for (uint32_t i = 1; i < r->length; i++)
        add_spaced(e, e->sites.first_site[id] + i, r->body[i], e->spacings[id] <= MOST_SPACINGS);
    end_rule(&e->out, node);
}

static derivation derive_sample(expander *e, size_t sample)
{
    const id_list *text = &e->corpus->texts[sample];
    lexeme_range body = sample_body(e->corpus, sample);
    begin_sample(e, sample);
    if (!has_ends(e)) {
        add_node(e);
        return derivation_of(&e->out.tree);
    }
    open_rule root = begin_rule(&e->out, START_SYMBOL);
    if (body.first > text->at)
        add_gap(e, end_site(e, false), text->at[0]);
    add_node(e);
    if (body.end < text->at + text->count)
        add_gap(e, end_site(e, true), *body.end);
    end_rule(&e->out, root);
    return derivation_of(&e->out.tree);
}

void expand_syntax(region *scratch, syntax found, model *draft)
{
    const lexed_corpus *corpus = found.view->corpus;
    site_map sites = site_map_new(scratch, found);
    expander e = {scratch,
                  corpus,
                  found.trial->grammar,
                  draft->grammar,
                  sites,
                  NEW(scratch, placement, draft->sentences.count),
                  NEW(scratch, id_list, sites.count),
                  NEW(scratch, uint32_t, sites.count),
                  .gaps = NEW(scratch, gap_site, 2 * (size_t)sites.count + 2),
                  .spacings = NEW(scratch, uint32_t, found.trial->grammar->rules.count),
                  .has_cases = NEW(scratch, bool, corpus->lexemes.count),
                  .out = {scratch, .grammar = draft->grammar},
                  .types = table_new(scratch),
                  .pieces = NEW(scratch, const token_pattern *, corpus->delimiters.count)};
    for (uint32_t i = 0; i < corpus->delimiters.count; i++) {
        e.pieces[i] = token_pattern_new(scratch, piece_pattern(scratch, &corpus->delimiters.at[i]));
        type_for(
            &e, PIECES, i,
            (type_traits){.helper = true, .pattern = token_pattern_text(scratch, e.pieces[i])});
    }
    survey_sites(&e);
    draft->search_cut_short = found.trial->search_cut_short;
    for (sentence_id id = 0; id < draft->sentences.count; id++)
        model_derive(draft, id, derive_sample(&e, id));
}
