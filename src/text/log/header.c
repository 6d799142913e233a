/* A logging library writes the same columns before every message, and sets them off by brackets,
 * capitals or punctuation. So a column belongs to the header if nearly all lines agree on such a
 * sign, there or in a later column. */
#include "text/log/header.h"

#include <stdio.h>

#include "base/interner.h"
#include "text/log/ascii.h"

enum {
    MOST_BEFORE_TIME = 5,
    MOST_WORD_COLUMNS = 2, /* more plain words than this are a message */
    LONGEST_TAG = 3,       /* in columns: a program's name may hold spaces */
    VARIED_OPENINGS = 5    /* so many different messages share a beginning only by a header */
};

static const double NEARLY_ALL = 0.9;
static const double MOST = 0.5;
/* Of the unindented lines, those with headers in a log that is mostly stack traces. */
static const double SOME = 0.1;

/* Stores know a class by its letter. */
typedef enum {
    COLUMN_NONE,
    COLUMN_TAG = 't',     /* sshd[412]: or main.go:12] */
    COLUMN_BAR = 'p',     /* worker| */
    COLUMN_BRACKET = 'b', /* [main] */
    COLUMN_MARK = 'm',    /* - */
    COLUMN_LEVEL = 'l',   /* WARN */
    COLUMN_NAME = 'n',    /* com.example.Server */
    COLUMN_NUMBER = 'd',  /* anything else with a digit */
    COLUMN_FREE = 'f',    /* a plain word that has no bearing on the message, as a host has none */
    COLUMN_WORD = 'w'     /* in a layout, a column of any class */
} column_class;

/* A library that uses these sets off all its columns. */
static const char SETTING_OFF[] = {COLUMN_BAR, COLUMN_BRACKET, COLUMN_MARK, 0};

typedef struct {
    column_class class;
    size_t start, end;
} column;

/* ---- Columns ---- */

/* Past the bracket that closes the one at `at`; 0 if none does. */
static size_t bracket_end(slice line, size_t at)
{
    char opening = line.at[at], closing = opening == '[' ? ']' : opening == '(' ? ')' : '>';
    for (size_t depth = 0; at < line.size; at++) {
        depth += line.at[at] == opening;
        if (line.at[at] == closing && !--depth)
            return at + 1;
    }
    return 0;
}

static column_class class_of_word(slice word)
{
    bool digit = false, upper = false, lower = false, dotted = false;
    for (size_t i = 0; i < word.size; i++) {
        char c = word.at[i];
        digit |= is_digit(c);
        upper |= is_upper(c);
        lower |= (is_letter(c) && !is_upper(c)) || c & 0x80;
        dotted |= c == '.' && is_letter(byte_at(word, i + 1));
    }
    if (dotted || digit)
        return dotted ? COLUMN_NAME : COLUMN_NUMBER;
    return lower ? COLUMN_WORD : upper ? COLUMN_LEVEL : COLUMN_MARK;
}

static column column_at(slice line, size_t at)
{
    size_t start = after_blanks(line, at), end = start;
    if (start == line.size)
        return (column){COLUMN_NONE, start, end};
    if (is_one_of(line.at[start], "[(<") && (end = bracket_end(line, start)))
        return byte_at(line, end) == ':' ? (column){COLUMN_TAG, start, end + 1}
                                         : (column){COLUMN_BRACKET, start, end};
    for (end = start; end < line.size && after_blank(line, end) == end; end++)
        if (line.at[end] == '|')
            return (column){COLUMN_BAR, start, end + 1};
    slice word = slice_between(line, start, end);
    char last = line.at[end - 1];
    bool is_tag = last == ':' || (last == ']' && !memchr(word.at, '[', word.size));
    return (column){is_tag ? COLUMN_TAG : class_of_word(word), start, end};
}

/* Past the colon that ends a tag beginning at `at`; 0 if there is none. */
static size_t tag_end(slice line, size_t at)
{
    for (int i = 0; i < LONGEST_TAG; i++) {
        column next = column_at(line, at);
        if (next.class == COLUMN_TAG)
            return next.end;
        at = next.end;
    }
    return 0;
}

/* A time may follow a bracket, syslog's <34> or the letter of a level, as in I0105 17:01:30. */
static written_time time_in_column(slice line, size_t at)
{
    if (byte_at(line, at) == '<' && is_digit(byte_at(line, at + 1)))
        at = MAX(at, bracket_end(line, at));
    char first = byte_at(line, at);
    at += first == '[' || first == '(' || (is_upper(first) && is_digit(byte_at(line, at + 1)));
    written_time time = time_at(line, at);
    if (!time.form)
        time = counter_at(line, at);
    if (!time.form || is_alphanumeric(byte_at(line, time.end)))
        return (written_time){0};
    while (is_one_of(byte_at(line, time.end), "]),:|"))
        time.end++;
    return time;
}

/* ---- Cutting ---- */

typedef struct {
    written_time time;
    unsigned before, words_before;
} opening;

static opening opening_of(slice line, unsigned most_before)
{
    opening found = {0};
    if (is_blank(byte_at(line, 0)) && !is_digit(byte_at(line, after_blanks(line, 0))))
        return found;
    for (size_t at = 0;; found.before++) {
        found.time = time_in_column(line, after_blanks(line, at));
        if (found.time.form || found.before == most_before)
            return found;
        column passed = column_at(line, at);
        found.words_before += passed.class == COLUMN_WORD;
        at = passed.end;
    }
}

static bool is_sign(char class)
{
    return class != COLUMN_WORD && class != COLUMN_NUMBER;
}

/* Moves `*at` past the columns that fit, up to the last sign among them. True if all do. */
static bool pass_columns(const char *columns, slice line, size_t *at)
{
    for (size_t end = *at; *columns; columns++) {
        if (*columns == COLUMN_TAG) {
            if (!(end = tag_end(line, end)))
                return false;
        } else {
            column next = column_at(line, end);
            if (is_sign(*columns) && *columns != COLUMN_FREE &&
                next.class != (column_class)*columns)
                return false;
            end = next.end;
        }
        if (is_sign(*columns))
            *at = end;
    }
    return true;
}

/* By the first layout that fits, or else the one that fits furthest; `*fits` says which. */
static header cut_header(const header_layouts *layouts, slice line, const opening *open, bool *fits)
{
    header found = {0};
    *fits = false;
    for_each (layout, &layouts->known) {
        if (layout->before != open->before || layout->form != open->time.form)
            continue;
        size_t end = open->time.end;
        *fits = pass_columns(layout->columns, line, &end);
        found = (header){open->time, *fits ? end : MAX(end, found.end)};
        if (*fits)
            break;
    }
    return found;
}

header header_of(const header_layouts *layouts, slice line)
{
    if (!layouts->known.count)
        return (header){0};
    unsigned most_before = 0;
    for_each (layout, &layouts->known)
        most_before = MAX(most_before, layout->before);
    opening open = opening_of(line, most_before);
    bool fits;
    header found = cut_header(layouts, line, &open, &fits);
    /* In a log with headers, a line that opens with a date is never part of the one before. */
    if (!found.time.form && !open.before && open.time.form && open.time.day > 0)
        found = (header){open.time, open.time.end};
    return found;
}

/* ---- As text: "0n-lbt 1e-", for each layout its `before`, its form and its columns ---- */

static void add_layout(header_layouts *layouts, header_layout added)
{
    char text[MOST_COLUMNS + sizeof " 0n-"];
    int size = snprintf(text, sizeof text, "%s%c%c-%s", layouts->known.count ? " " : "",
                        (char)('0' + added.before), added.form, added.columns);
    vec_append(layouts->memory, &layouts->text, text, (size_t)size + 1);
    layouts->text.count--;
    vec_push(layouts->memory, &layouts->known, added);
}

header_layouts layouts_read(region *memory, const char *text)
{
    header_layouts layouts = {.memory = memory};
    vec_push(memory, &layouts.text, '\0');
    layouts.text.count = 0;
    for (size_t size; text && (size = strcspn(text += strspn(text, " "), " ")); text += size) {
        if (size < 3 || size > 3 + MOST_COLUMNS || !is_digit(text[0]))
            region_fail(memory, GS_STORE, "the store's log headers are damaged; restore a copy");
        header_layout layout = {(unsigned)(text[0] - '0'), (time_form)text[1], {0}};
        memcpy(layout.columns, text + 3, size - 3);
        add_layout(&layouts, layout);
    }
    return layouts;
}

/* ---- Learning ---- */

typedef struct {
    slice line;
    opening open;
    size_t at;    /* how far its columns have been read */
    slice passed; /* the last of them */
} sampled_line;

typedef VEC(sampled_line) sample;

static slice letters_of(slice line, column word)
{
    size_t end = word.start;
    while (end < word.end && (is_letter(line.at[end]) || line.at[end] & 0x80))
        end++;
    return slice_between(line, word.start, end);
}

/* The first plain word that is still to be read, or the last of several; else empty. */
static slice word_ahead(const sampled_line *one, bool last)
{
    slice found = {"", 0};
    size_t words = 0;
    for (column next = column_at(one->line, one->at); next.class && (last || !words);
         next = column_at(one->line, next.end))
        if (next.class == COLUMN_WORD && words++ >= last)
            found = letters_of(one->line, next);
    return found;
}

static bool vary_in_word(region *memory, const sample *lines, bool last)
{
    interner *words = interner_new(memory);
    for_each (one, lines) {
        slice word = word_ahead(one, last);
        interner_add(words, word.at, word.size);
    }
    return interner_count(words) >= VARIED_OPENINGS;
}

static bool is_varied(region *memory, const sample *lines)
{
    return vary_in_word(memory, lines, false);
}

/* Numbers what is still to be read, less its digits. */
static uint32_t number_rest(region *memory, const sampled_line *one, interner *seen,
                            text_buffer *letters)
{
    letters->count = 0;
    for (size_t i = one->at; i < one->line.size; i++)
        if (!is_hex(one->line.at[i]) && !is_blank(one->line.at[i]))
            vec_push(memory, letters, one->line.at[i]);
    return interner_add(seen, letters->at, letters->count);
}

/* Whether the column just read is always the same, or else comes in several forms before most
 * messages; and the messages have little in common. */
static bool is_free(region *memory, const sample *lines)
{
    interner *rests = interner_new(memory);
    text_buffer letters = {0};
    slice *first_before = NEW(memory, slice, lines->count); /* by rest */
    double shared = 0, same = 0, words = 0;
    for_each (one, lines) {
        uint32_t rest = number_rest(memory, one, rests, &letters);
        if (!first_before[rest].at)
            first_before[rest] = one->passed;
        shared += !slices_equal(first_before[rest], one->passed);
        words += class_of_word(one->passed) == COLUMN_WORD;
        same += slices_equal(one->passed, lines->at[0].passed);
    }
    double all = (double)lines->count;
    return words >= NEARLY_ALL * all && (same == all || shared > MOST / 2 * all) &&
           is_varied(memory, lines) && vary_in_word(memory, lines, true);
}

typedef struct {
    column_class class; /* that nearly all lines have, else COLUMN_WORD */
    bool wordy;         /* most lines have a plain word there */
} column_vote;

/* Moves the lines past their next column. */
static column_vote vote_on_column(sample *lines)
{
    double votes[128] = {0}, tags = 0, plain_tags = 0, all = (double)lines->count;
    for_each (one, lines) {
        column next = column_at(one->line, one->at);
        votes[next.class]++;
        tags += tag_end(one->line, one->at) != 0;
        plain_tags += next.class == COLUMN_TAG &&
                      class_of_word(slice_between(one->line, next.start, next.end)) == COLUMN_WORD;
    }
    column_vote vote = {COLUMN_WORD, votes[COLUMN_WORD] > MOST * all};
    for (size_t class = 0; class < COUNT_OF(votes); class ++)
        if (votes[class] >= NEARLY_ALL * all)
            vote.class = (column_class) class;
    if (tags >= NEARLY_ALL * all && votes[COLUMN_TAG] > MOST / 2 * all)
        vote = (column_vote){COLUMN_TAG, plain_tags > MOST * all};
    for_each (one, lines) {
        column next = column_at(one->line, one->at);
        one->passed = slice_between(one->line, next.start, next.end);
        one->at = vote.class == COLUMN_TAG ? MAX(one->at, tag_end(one->line, one->at)) : next.end;
    }
    return vote;
}

static bool most_go_on(const sample *lines)
{
    double going = 0;
    for_each (one, lines)
        going += after_blanks(one->line, one->at) < one->line.size;
    return going > MOST * (double)lines->count;
}

/* A few alike messages agree on signs of their own, so among those only the usual ones count. */
static bool is_usual(const header_layout *so_far, column_vote vote, unsigned words)
{
    bool follows_host = so_far->form == FORM_NAMED && !so_far->columns[1];
    if (vote.class == COLUMN_TAG)
        return follows_host || (!vote.wordy && words <= 1);
    return !words && (vote.class != COLUMN_LEVEL || !strchr(so_far->columns, COLUMN_LEVEL));
}

static void learn_columns(region *memory, sample *lines, header_layout *layout)
{
    size_t kept = 0;
    unsigned words = 0;
    for (size_t i = 0; i < MOST_COLUMNS && words <= MOST_WORD_COLUMNS; i++) {
        column_vote vote = vote_on_column(lines);
        if (!most_go_on(lines))
            break;
        if (vote.class == COLUMN_WORD && !strpbrk(layout->columns, SETTING_OFF) &&
            is_free(memory, lines))
            vote.class = COLUMN_FREE;
        if (is_sign((char)vote.class) &&
            (is_usual(layout, vote, words) || is_varied(memory, lines))) {
            kept = i + 1;
            words = 0;
        } else {
            words += vote.wordy || is_sign((char)vote.class);
        }
        layout->columns[i] = (char)vote.class;
        if (vote.class == COLUMN_TAG)
            break;
    }
    memset(layout->columns + kept, 0, sizeof layout->columns - kept);
}

/* Lines that differ only in their digits get one vote, or the commonest message would decide. */
static sample distinct_lines(region *memory, const sample *lines)
{
    sample distinct = {0};
    interner *seen = interner_new(memory);
    text_buffer letters = {0};
    for_each (one, lines)
        if (number_rest(memory, one, seen, &letters) == distinct.count)
            vec_push(memory, &distinct, *one);
    return distinct;
}

static void learn_layout(region *memory, header_layouts *layouts, const sample *alike)
{
    double fitting = 0, quoting = 0, wordy = 0, all = (double)alike->count;
    for_each (one, alike) {
        bool fits;
        cut_header(layouts, one->line, &one->open, &fits);
        fitting += fits;
        quoting += byte_at(one->line, after_blanks(one->line, one->at)) == '"';
        wordy += one->open.words_before > 1;
    }
    const opening *open = &alike->at[0].open;
    if (fitting > MOST * all)
        return;
    /* Such a time is a field: of an access log, which is all columns, or of a message. */
    if (open->before && (quoting > MOST * all || !most_go_on(alike) ||
                         (wordy > MOST * all && !is_varied(memory, alike))))
        return;
    header_layout layout = {open->before, open->time.form, {0}};
    sample distinct = distinct_lines(memory, alike);
    learn_columns(memory, &distinct, &layout);
    for_each (known, &layouts->known)
        if (known->before == layout.before && known->form == layout.form &&
            strcmp(known->columns, layout.columns) == 0)
            return;
    add_layout(layouts, layout);
}

void layouts_learn(header_layouts *layouts, const slice *lines, size_t count)
{
    region *memory = region_child(layouts->memory);
    VEC(sample) groups = {0};
    interner *openings = interner_new(memory);
    double unindented = 0, leading = 0;
    bool first_has_time = false;
    for (size_t i = 0; i < count; i++) {
        opening open = opening_of(lines[i], MOST_BEFORE_TIME);
        if (!open.time.form && is_blank(byte_at(lines[i], 0)))
            continue;
        if (!unindented++)
            first_has_time = open.time.form && !open.before;
        if (!open.time.form)
            continue;
        leading += !open.before;
        unsigned key[] = {open.before, open.time.form};
        uint32_t group = interner_add(openings, key, sizeof key);
        vec_resize(memory, &groups, interner_count(openings));
        vec_push(memory, &groups.at[group], (sampled_line){lines[i], open, .at = open.time.end});
    }
    bool times_lead = leading > (first_has_time ? SOME : MOST / 2) * unindented;
    for_each (group, &groups)
        if (group->at[0].open.before ? (double)group->count > MOST * unindented : times_lead)
            learn_layout(memory, layouts, group);
    region_close(memory);
}
