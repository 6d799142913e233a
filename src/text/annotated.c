#include "text/annotated.h"

#include <ctype.h>
#include <strings.h>

#include "text/limits.h"

enum {
    LONGEST_TAG = 16,
    FEWEST_SIGNS = 12 /* fewer pieces are no plain evidence */
};

/* The next piece of the line, up to white space or one of `stops`; empty at a stop or the end. */
static slice next_piece(slice line, size_t *at, const char *stops)
{
    while (*at < line.size && isspace((unsigned char)line.at[*at]))
        ++*at;
    size_t start = *at;
    while (*at < line.size && !isspace((unsigned char)line.at[*at]) && !strchr(stops, line.at[*at]))
        ++*at;
    return slice_between(line, start, *at);
}

static void add_leaf(reader *r, annotated_sentence *s, slice word, slice tag)
{
    if (slices_equal(tag, slice_of("-NONE-"))) /* the Penn Treebank's tag for what is not spoken */
        return;
    append_given_word(r->memory, word, &s->words);
    append_given_word(r->memory, tag.size ? tag : slice_of("_"), &s->tags);
    s->length++;
}

static void begin_sentence(annotated_sentence *s, uint64_t line)
{
    s->words.count = s->tags.count = s->brackets.count = s->length = 0;
    s->line = line;
}

/* ---- word/TAG ---- */

/* The size of the word; 0 if the piece is not word/TAG. */
static size_t word_size(slice piece)
{
    const char *slash = memrchr(piece.at, '/', piece.size);
    return slash ? (size_t)(slash - piece.at) : 0;
}

/* The Penn Treebank's tagged files bracket their noun phrases, and rule off their paragraphs. */
static bool is_layout(slice piece)
{
    return piece.size == 1 ? strchr("[]", piece.at[0]) != NULL
                           : piece.size > 3 && memcmp(piece.at, "====", 4) == 0;
}

void scan_tagged(reader *r, annotated_taker *take, void *context)
{
    annotated_sentence s = {0};
    for (source_line line; reader_next(r, &line);) {
        begin_sentence(&s, line.number);
        size_t at = 0;
        slice piece;
        while ((piece = next_piece(line.text, &at, "")).size &&
               (word_size(piece) || is_layout(piece)))
            if (word_size(piece))
                add_leaf(r, &s, slice_between(piece, 0, word_size(piece)),
                         slice_between(piece, word_size(piece) + 1, piece.size));
        if (piece.size)
            reader_reject(r, line.number, "'%s' has no tag; write each word as word/TAG",
                          excerpt(r->memory, piece));
        else if (s.length)
            take(r, &s, context);
    }
}

/* ---- Trees ---- */

typedef struct {
    annotated_sentence sentence;
    id_list open;      /* the leaf at which each open node began */
    text_buffer label; /* of the node that was opened last */
    annotated_taker *take;
    void *context;
} tree_scanner;

/* False if it is rejected. */
static bool scan_tree_line(reader *r, tree_scanner *in, const source_line *line)
{
    annotated_sentence *s = &in->sentence;
    for (size_t at = 0;;) {
        slice word = next_piece(line->text, &at, "()");
        if (!word.size && at == line->text.size)
            return true;
        bool opens = !word.size && line->text.at[at] == '(';
        if (!opens && !in->open.count) {
            reader_reject(r, line->number, "text outside a tree; write each as (S (TAG word) ...)");
            return false;
        }
        at += !word.size;
        if (word.size) {
            add_leaf(r, s, word, buffer_slice(&in->label));
        } else if (opens) {
            if (!in->open.count)
                begin_sentence(s, line->number);
            slice label = next_piece(line->text, &at, "()");
            in->label.count = 0;
            vec_append(r->memory, &in->label, label.at, label.size);
            vec_push(r->memory, &in->open, s->length);
        } else {
            vec_push(r->memory, &s->brackets, (bracket){in->open.at[--in->open.count], s->length});
            if (!in->open.count && s->length)
                in->take(r, s, in->context);
        }
    }
}

void scan_trees(reader *r, annotated_taker *take, void *context)
{
    tree_scanner in = {.take = take, .context = context};
    for (source_line line; reader_next(r, &line);) {
        if (line.fault || !scan_tree_line(r, &in, &line))
            in.open.count = 0;
        if (in.open.count && in.sentence.words.count > MAX_LINE_BYTES)
            break;
    }
    /* All that follows lies inside it, so it is never skipped. */
    if (in.open.count)
        reader_fail(r, in.sentence.line, "this tree never ends; add the missing ')'");
}

/* ---- As input ---- */

/* The Penn Treebank's escapes: -LRB- for '(' and the like, and a backslash before '/' and '*'. */
static void unescape(region *memory, slice words, text_buffer *plain)
{
    static const char *const NAMES[] = {"-LRB-", "-RRB-", "-LSB-", "-RSB-",
                                        "-LCB-", "-RCB-", "\\/",   "\\*"};
    static const char MARKS[] = "()[]{}/*";
    plain->count = 0;
    for (size_t at = 0; at < words.size;) {
        size_t i = 0;
        while (i < COUNT_OF(NAMES) &&
               (words.at[at] != NAMES[i][0] || words.size - at < strlen(NAMES[i]) ||
                memcmp(words.at + at, NAMES[i], strlen(NAMES[i])) != 0))
            i++;
        vec_push(memory, plain, i < COUNT_OF(NAMES) ? MARKS[i] : words.at[at]);
        at += i < COUNT_OF(NAMES) ? strlen(NAMES[i]) : 1;
    }
}

typedef struct {
    bool takes_tags;
    text_buffer plain;
} chosen_field;

static void add_sentence(reader *r, const annotated_sentence *found, void *context)
{
    chosen_field *field = context;
    unescape(r->memory, buffer_slice(&found->words), &field->plain);
    reader_add(r, (found_sentence){buffer_slice(field->takes_tags ? &found->tags : &field->plain),
                                   found->line, .already_cut = true});
}

static chosen_field choose_field(reader *r)
{
    const char *name = r->input->column ? r->input->column : "word";
    chosen_field field = {.takes_tags = strcasecmp(name, "tag") == 0};
    if ((!field.takes_tags && strcasecmp(name, "word") != 0) || r->input->keep_count ||
        r->input->time)
        region_fail(
            r->memory, GS_USAGE,
            "%s has only words and their tags; use --column word or tag, and --meta for metadata",
            r->label);
    reader_choose_field(r, field.takes_tags ? "tag" : "word");
    return field;
}

void read_tagged(reader *r)
{
    chosen_field field = choose_field(r);
    scan_tagged(r, add_sentence, &field);
}

void read_trees(reader *r)
{
    chosen_field field = choose_field(r);
    scan_trees(r, add_sentence, &field);
}

/* ---- Telling them from plain lines ---- */

/* Such as NN, np$, NN1, nn-tl or ".". A number, a file's name or a word with a capital is none. */
static bool is_like_tag(slice text, bool may_be_lower)
{
    bool upper = false, lower = false,
         fits = text.size && text.size <= LONGEST_TAG && !isdigit((unsigned char)text.at[0]);
    for (size_t i = 0; fits && i < text.size; i++) {
        unsigned char byte = (unsigned char)text.at[i];
        upper |= isupper(byte) != 0;
        lower |= islower(byte) != 0;
        fits = byte < 0x80 && (byte != '.' || !i);
    }
    return fits && (!lower || (may_be_lower && !upper));
}

void annotation_observe(annotation_signs *seen, slice line)
{
    size_t at = 0;
    unsigned pieces = 0, tagged = 0;
    for (slice piece; (piece = next_piece(line, &at, "")).size; pieces++) {
        size_t word = word_size(piece), opening = 0;
        while (opening < piece.size && piece.at[opening] == '(')
            opening++;
        bool is_leaf =
            !opening && piece.at[piece.size - 1] == ')' && !memchr(piece.at, '(', piece.size);
        tagged +=
            is_layout(piece) || (word && piece.at[0] != '/' &&
                                 is_like_tag(slice_between(piece, word + 1, piece.size), true));
        seen->leaves += is_leaf && piece.at[0] != ')';
        seen->of_trees +=
            is_leaf || opening == piece.size ||
            (opening && is_like_tag(slice_between(piece, opening, piece.size), false));
    }
    seen->pieces += pieces;
    seen->tagged += pieces > 2 ? tagged : 0; /* a list of paths has one or two on a line */
}

const char *annotation_format(const annotation_signs *seen)
{
    if (seen->pieces < FEWEST_SIGNS)
        return NULL;
    if (10 * seen->tagged >= 9 * seen->pieces)
        return "tagged";
    return 50 * seen->of_trees >= 49 * seen->pieces && 5 * seen->leaves >= seen->pieces ? "trees"
                                                                                        : NULL;
}
