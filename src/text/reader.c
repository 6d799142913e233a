#include "text/reader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#include "text/limits.h"
#include "text/log_records.h"

/* Leaves room in an error's message for the place. */
enum { LONGEST_CAUSE = 700 };

__attribute__((format(printf, 4, 0))) static _Noreturn void
fail_at(const reader *r, uint64_t line, const char *more, const char *format, va_list arguments)
{
    char cause[LONGEST_CAUSE];
    vsnprintf(cause, sizeof cause, format, arguments);
    region_fail(r->memory, GS_INPUT, "%s, line %" PRIu64 ": %s%s", r->label, line, cause, more);
}

void reader_fail(const reader *r, uint64_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail_at(r, line, "", format, arguments);
}

/* NULL unless the arrivals go to a backlog. */
static waiting_source *waiting_of(const reader *r)
{
    return r->into->waiting ? &vec_last(&r->into->waiting->sources) : NULL;
}

void reader_reject(reader *r, uint64_t line, const char *format, ...)
{
    if (r->input->skip_bad) {
        vec_last(&r->into->gathered->sources).skipped++;
        r->skipped++;
        if (waiting_of(r))
            waiting_of(r)->skipped++;
        if (r->input->skipped)
            ++*r->input->skipped;
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    fail_at(r, line, ", or skip such rows with --skip-bad", format, arguments);
}

bool reader_next(reader *r, source_line *line)
{
    if (!source_next(r->lines, line))
        return false;
    if (line->fault)
        reader_reject(r, line->number, "%s", line->fault);
    return true;
}

void read_log(reader *r)
{
    r->is_log = true;
    source_take_any_bytes(r->lines);
    text_buffer mended = {0};
    log_dirt uncounted = {0}, *dirt = waiting_of(r) ? &waiting_of(r)->mended : &uncounted;
    if (waiting_of(r))
        waiting_of(r)->may_be_empty = true;
    for (source_line line; source_next(r->lines, &line);)
        reader_add(r, (found_sentence){log_mend(r->memory, line.text, &mended, dirt),
                                       .line = line.number});
}

void reader_choose_field(reader *r, const char *field)
{
    if (waiting_of(r))
        waiting_of(r)->print->field = region_format(r->into->waiting->memory, "%s", field);
}

int64_t reader_now(const reader *r)
{
    const waiting_source *waiting = waiting_of(r);
    if (waiting && r->into->waiting->now)
        return r->into->waiting->now;
    return waiting && waiting->print->stamp.inode ? waiting->print->stamp.modified / NANOSECONDS
                                                  : time(NULL);
}

static void count_too_long(const reader *r)
{
    if (waiting_of(r))
        waiting_of(r)->mended.too_long++;
}

static bool has_long_word(const batch *into, const arrival *cut)
{
    for (size_t i = cut->first_token; i < into->tokens.count; i++)
        if (interner_size(into->words, into->tokens.at[i]) > MAX_TOKEN_BYTES)
            return true;
    return false;
}

bool reader_masks_failed(reader *r, slice text, uint64_t line)
{
    const char *mask = masks_take_failure(tokeniser_masks(r->into->splitter));
    if (mask && r->is_log && text.size > MAX_TOKEN_BYTES)
        count_too_long(r);
    else if (mask)
        reader_reject(r, line,
                      "the mask %s backtracks too much here; simplify its regular expression, as "
                      "by removing nested repeats",
                      mask);
    return mask != NULL;
}

arrival reader_cut(reader *r, slice text, uint64_t line, bool already_cut)
{
    const batch *into = r->into->gathered;
    arrival cut = {.first_token = into->tokens.count, .line = line, .raw = "", .time = NO_TIME};
    token_outcome outcome = token_stream_add(r->into->tokens, text, already_cut);
    if (reader_masks_failed(r, text, line)) {
        collector_drop_tokens(r->into, &cut);
        return cut;
    }
    if (r->log && text.size > MAX_TOKEN_BYTES && has_long_word(into, &cut)) {
        collector_drop_tokens(r->into, &cut);
        outcome = TOKEN_TOO_LONG;
    }
    cut.length = (uint32_t)(into->tokens.count - cut.first_token);
    if (outcome != TOKENS_ADDED && r->is_log) {
        count_too_long(r);
    } else if (outcome != TOKENS_ADDED && r->input->format &&
               strcmp(r->input->format, "whole") == 0) {
        reader_reject(
            r, line,
            "the sample is past the limit of %d tokens, or of %d bytes in one; use smaller ones",
            MAX_SENTENCE_TOKENS, MAX_TOKEN_BYTES);
    } else if (outcome == TOKEN_TOO_LONG) {
        reader_reject(r, line,
                      "a token is longer than the limit of %d bytes; replace it with --mask",
                      MAX_TOKEN_BYTES);
    } else if (outcome == SENTENCE_TOO_LONG) {
        reader_reject(r, line,
                      "the sentence is longer than the limit of %d tokens; split running text "
                      "with --format prose",
                      MAX_SENTENCE_TOKENS);
    }
    return cut;
}

/* Sorted, so that it does not depend on the order of the options. */
static const char *metadata_text(reader *r, const json_t *metadata)
{
    size_t flags = JSON_COMPACT | JSON_SORT_KEYS, size = json_dumpb(metadata, NULL, 0, flags);
    vec_reserve(r->memory, &r->metadata, size + 1);
    if (!size || json_dumpb(metadata, r->metadata.at, size, flags) != size)
        region_out_of_memory(r->memory);
    r->metadata.at[size] = '\0';
    return r->metadata.at;
}

/* Masks see normalised text, so text that they match is kept in that form. */
static slice without_masked(reader *r, slice text)
{
    mask_set *masks = tokeniser_masks(r->into->splitter);
    if (masks_are_none(masks) || !normalise(&r->normal, r->memory, text, false))
        return text;
    slice hidden = masks_hide(masks, r->memory, r->normal.text, &r->hidden);
    return hidden.at == r->normal.text.at ? text : hidden;
}

void reader_add(reader *r, found_sentence found)
{
    record came = {found.text, found.line, NULL, found.known_time ? *found.known_time : NO_TIME};
    if (found.time.size && trimmed(found.time).size &&
        !log_time_of(found.time, reader_now(r), &came.time)) {
        reader_reject(r, found.line,
                      "'%s' is not a time; give --time a column of times such as "
                      "2027-01-05T09:30:00Z, or seconds since 1970",
                      excerpt(r->memory, found.time));
        return;
    }
    came.metadata = found.metadata ? metadata_text(r, found.metadata) : found.written_metadata;
    if (found.text.size > MAX_LINE_BYTES ||
        (came.metadata && strlen(came.metadata) > MAX_LINE_BYTES)) {
        reader_reject(r, found.line,
                      "the sentence, or what is kept with it, is longer than the limit of %d MiB; "
                      "split it",
                      MAX_LINE_BYTES >> 20);
        return;
    }
    if (r->log) {
        r->added++;
        log_records_add(r->log, &came);
        return;
    }
    arrival cut = reader_cut(r, found.text, found.line, found.already_cut);
    if (!cut.length)
        return;
    if (r->into->waiting && !r->is_stored)
        came.text = without_masked(r, came.text);
    r->added++;
    collector_add_record(r->into, cut, &came);
}

void reader_check_kept(const reader *r, const char *kind)
{
    for (size_t i = 0; i < r->input->keep_count; i++)
        if (!r->kept_seen[i] && r->added)
            region_fail(r->memory, GS_INPUT, "%s: no sentence has a %s '%s'; check --keep",
                        r->label, kind, r->input->keep[i]);
    if (r->input->time && !r->time_seen && r->added)
        region_fail(r->memory, GS_INPUT, "%s: no sentence has a %s '%s'; check --time", r->label,
                    kind, r->input->time);
}

void append_given_word(region *memory, slice word, text_buffer *sentence)
{
    if (sentence->count)
        vec_push(memory, sentence, ' ');
    word = trimmed(word);
    for (size_t start = 0, end = 0; start < word.size; start = end)
        if (is_separator(next_character(word, &end)))
            vec_push(memory, sentence, '_');
        else
            vec_append(memory, sentence, word.at + start, end - start);
}
