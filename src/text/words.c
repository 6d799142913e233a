/* ICU proposes the boundaries. Those inside something that people read as one token are dropped. */
#include "text/words.h"

#include <strings.h>

#include "text/breaker.h"

/* Scripts whose words follow an address with no space between. */
#define UNSPACED "[\\p{scx=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{scx=Hang}\\p{Line_Break=SA}]"
#define IN_WORD "[\\p{L}\\p{M}\\p{N}]"
#define URL_CHARACTER "[" IN_WORD "_~/#@$\\&*+=%|^\\-]"
#define URL_RUN "(?:[" URL_CHARACTER "--" UNSPACED "]++|(?<![A-Za-z0-9,;:!?')\\]])" IN_WORD "++)"
#define MAILBOX_CHARACTER "[[" IN_WORD "_%+\\-]--" UNSPACED "]"

/* An atom is a URL, an e-mail address or a terminal's escape sequence. Punctuation belongs to a URL
 * only if more of it follows, brackets only in pairs, and unspaced scripts only where they start a
 * part of it. Look-behinds and possessive loops keep the search linear. */
static const char atom_expression[] =
    "(?<![A-Za-z0-9])(?:[A-Za-z][A-Za-z0-9]*+(?:\\+[a-z]++)?://|(?i:www)\\.)"
    "(?:[.,;:!?']*+(?:" URL_RUN "|[(\\[](?:" URL_CHARACTER "|[.,:])*+[)\\]]))++"
    "|(?<!" MAILBOX_CHARACTER "[.']?)" MAILBOX_CHARACTER "++(?:[.']" MAILBOX_CHARACTER "++)*+"
    "@" MAILBOX_CHARACTER "++(?:\\." MAILBOX_CHARACTER "++)*+"
    "|" TERMINAL_ESCAPE;

enum { MAQAF = 0x5be, HYPHEN = 0x2010, NON_BREAKING_HYPHEN = 0x2011 };
enum { APOSTROPHE = 0x2019, MINUS = 0x2212 };

/* In lower case. */
static const char consonants[] = "bcdfghjklmnpqrstvwxz";

static const char letters_and_digits[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

struct word_cutter {
    region *memory;
    breaker *boundaries;
    pattern *atoms; /* compiled on first use */
    text_buffer disguised;
};

word_cutter *word_cutter_new(region *memory)
{
    word_cutter *cutter = NEW(memory, word_cutter, 1);
    cutter->memory = memory;
    cutter->boundaries = breaker_new(memory, UBRK_WORD, "");
    return cutter;
}

static bool consists_of(slice text, const char *ascii)
{
    for (size_t i = 0; i < text.size; i++)
        if (!is_one_of((unsigned char)text.at[i], ascii))
            return false;
    return true;
}

/* A treebank's bracket, such as -LRB-, or a placeholder, such as <unk>. */
static bool is_marker(slice chunk)
{
    if (chunk.size < 3)
        return false;
    slice inside = slice_between(chunk, 1, chunk.size - 1);
    if (chunk.at[0] == '<' && chunk.at[chunk.size - 1] == '>')
        return consists_of(inside, letters_and_digits);
    return inside.size == 3 && chunk.at[0] == '-' && is_one_of(inside.at[0], "LRlr") &&
           strncasecmp(inside.at + 2, "B-", 2) == 0;
}

static bool is_apostrophe(UChar32 character)
{
    return character == '\'' || character == APOSTROPHE;
}

/* What a tokeniser before us split off a word: 's, 'll, 're. A quoted short word has a vowel. */
static bool is_clitic(slice chunk)
{
    size_t start = 0;
    UChar32 first = next_character(chunk, &start);
    slice rest = slice_between(chunk, start, chunk.size);
    return is_apostrophe(first) && rest.size <= 2 &&
           (consists_of(rest, consonants) ||
            (rest.size == 2 && is_one_of(rest.at[0], "rv") && rest.at[1] == 'e'));
}

static bool is_one_token(slice chunk)
{
    return chunk.size == 1 || consists_of(chunk, letters_and_digits) ||
           consists_of(chunk, "+-*/<>=!&|:~^%") || is_marker(chunk) || is_clitic(chunk);
}

static bool is_in_word(UChar32 character)
{
    return U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK);
}

/* Whether the character at `offset` ties its neighbours: well-known, R&B, 80's, 12:30, 1e+9. */
static bool is_link(slice text, size_t offset)
{
    size_t earlier = offset;
    UChar32 before = offset ? previous_character(text, &earlier) : 0;
    UChar32 link = next_character(text, &offset), after = character_at(text, offset);
    if (is_one_of(link, "-&") || link == MAQAF || link == HYPHEN || link == NON_BREAKING_HYPHEN)
        return is_in_word(before) && is_in_word(after);
    if (is_apostrophe(link))
        return u_isdigit(before) && after == 's';
    if (link == '+')
        return is_one_of(before, "eE") && u_isdigit(character_before(text, earlier)) &&
               u_isdigit(after);
    return is_one_of(link, ":/") && u_isdigit(before) && u_isdigit(after);
}

/* Whether a number may start after this character, which is 0 at the chunk's start. */
static bool precedes_number(UChar32 character)
{
    return !character || is_one_of(character, "=<>\"") ||
           U_GET_GC_MASK(character) & (U_GC_PS_MASK | U_GC_PI_MASK | U_GC_SC_MASK);
}

static bool is_sign(UChar32 character)
{
    return is_one_of(character, "+-") || character == MINUS;
}

/* Whether the character at `offset` opens a number: -3, .05, -.5. */
static bool opens_number(slice text, size_t offset)
{
    UChar32 before = character_before(text, offset);
    UChar32 first = next_character(text, &offset), second = character_at(text, offset);
    bool digits_follow =
        u_isdigit(second) || (second == '.' && u_isdigit(character_at(text, offset + 1)));
    if (first == '.')
        return u_isdigit(second) && (precedes_number(before) || is_sign(before));
    return is_sign(first) && digits_follow && (precedes_number(before) || is_one_of(before, ",:"));
}

/* Letters with dots between them, which own the dot that follows: U.S., e.g. */
static bool is_dotted_abbreviation(slice token)
{
    size_t offset = 0, letters = 0;
    while (offset < token.size && u_isalpha(next_character(token, &offset))) {
        if (offset == token.size)
            return letters > 0;
        if (next_character(token, &offset) != '.')
            break;
        letters++;
    }
    return false;
}

/* Whether the token that began at `start` goes on past a boundary of ICU's. */
static bool goes_on(slice text, size_t start, size_t boundary)
{
    size_t last = boundary;
    UChar32 before = previous_character(text, &last), after = character_at(text, boundary);
    if (before == after && is_one_of(before, ".-'`*=#~") && character_at(text, start) == before)
        return true;
    return is_link(text, last) || is_link(text, boundary) || opens_number(text, last) ||
           (after == '.' && character_at(text, boundary + 1) != '.' &&
            is_dotted_abbreviation(slice_between(text, start, boundary)));
}

/* Releases of ICU differ on whether '@' is a letter and whether a colon joins letters. It is shown
 * other characters of the same size, so that in every release @ann is one word and a:b three. */
static slice without_disputed(word_cutter *cutter, slice text)
{
    static const char *const stand_ins[][2] = {
        {"@", "a"}, {":", "!"}, {"\uff1a", "\uff01"}, {"\ufe55", "\ufe57"}};
    text_buffer *copy = &cutter->disguised;
    copy->count = 0;
    vec_append(cutter->memory, copy, text.at, text.size);
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++) {
        size_t size = strlen(stand_ins[i][0]);
        for (char *at = copy->at;
             (at = memmem(at, (size_t)(copy->at + copy->count - at), stand_ins[i][0], size));)
            at = mempcpy(at, stand_ins[i][1], size);
    }
    return buffer_slice(copy);
}

static void cut_between(word_cutter *cutter, region *memory, slice chunk, stretch part,
                        stretch_list *tokens)
{
    if (part.start == part.end)
        return;
    slice text = slice_between(chunk, part.start, part.end);
    breaker_aim(cutter->boundaries, memory, without_disputed(cutter, text));
    for (uint32_t start = 0, end; (end = breaker_next(cutter->boundaries));) {
        if (end < text.size && goes_on(text, start, end))
            continue;
        vec_push(memory, tokens, (stretch){part.start + start, part.start + end});
        start = end;
    }
}

static bool may_hold_atom(slice chunk)
{
    return memchr(chunk.at, '@', chunk.size) || memchr(chunk.at, '\033', chunk.size) ||
           memmem(chunk.at, chunk.size, "://", 3) || memmem(chunk.at, chunk.size, "www.", 4) ||
           memmem(chunk.at, chunk.size, "WWW.", 4);
}

static void cut_around_atoms(word_cutter *cutter, region *memory, slice chunk, stretch_list *tokens)
{
    const char *problem = "";
    if (!cutter->atoms)
        cutter->atoms = pattern_new(cutter->memory, atom_expression, &problem);
    if (!cutter->atoms)
        region_fail(memory, GS_IO, "ICU failed with %s; check its installation", problem);
    pattern_aim(cutter->atoms, memory, chunk);
    for (uint32_t start = 0; start < chunk.size;) {
        stretch atom;
        /* Only an atom far longer than any token may be exhausts the search. */
        if (!pattern_find(cutter->atoms, memory, start, &atom))
            atom = (stretch){start, (uint32_t)chunk.size};
        cut_between(cutter, memory, chunk, (stretch){start, atom.start}, tokens);
        if (atom.start < atom.end)
            vec_push(memory, tokens, atom);
        start = atom.end;
    }
}

void cut_words(word_cutter *cutter, region *memory, slice chunk, stretch_list *tokens)
{
    stretch whole = {0, (uint32_t)chunk.size};
    if (is_one_token(chunk))
        vec_push(memory, tokens, whole);
    else if (may_hold_atom(chunk))
        cut_around_atoms(cutter, memory, chunk, tokens);
    else
        cut_between(cutter, memory, chunk, whole, tokens);
}

size_t title_size(slice text)
{
    enum { LONGEST_TITLE = 4 }; /* in letters */
    size_t start = text.size, letters = 1;
    if (!start || text.at[--start] != '.' || !start)
        return 0;
    UChar32 first = previous_character(text, &start);
    for (; letters < LONGEST_TITLE && is_one_of(first, consonants) &&
           u_isalpha(character_before(text, start));
         letters++)
        first = previous_character(text, &start);
    bool shaped = letters == 1 ? u_isalpha(first) : is_one_of(u_tolower(first), consonants);
    return shaped && !is_in_word(character_before(text, start)) ? text.size - start : 0;
}
