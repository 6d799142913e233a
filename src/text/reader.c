#include "text/reader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "text/limits.h"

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

void reader_reject(reader *r, uint64_t line, const char *format, ...)
{
    if (r->input->skip_bad) {
        vec_last(&r->into->gathered->sources).skipped++;
        r->skipped++;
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

static const char *metadata_text(reader *r, const json_t *metadata)
{
    /* Sorted, so that the digest does not depend on the order of the options. */
    size_t flags = JSON_COMPACT | JSON_SORT_KEYS, size = json_dumpb(metadata, NULL, 0, flags);
    char *text = NEW(r->into->memory, char, size + 1);
    if (!size || json_dumpb(metadata, text, size, flags) != size)
        region_out_of_memory(r->memory);
    return text;
}

/* Goes by the words' text, since their ids depend on what else is in the batch. */
static uint64_t extended_digest(uint64_t digest, const batch *b, const arrival *came)
{
    for (uint32_t i = 0; i < came->length; i++) {
        uint32_t word = b->tokens.at[came->first_token + i];
        digest = hash_bytes(interner_bytes(b->words, word), interner_size(b->words, word), digest);
    }
    const char *metadata = came->metadata ? came->metadata : "";
    return hash_bytes(metadata, strlen(metadata) + 1, digest);
}

void reader_add(reader *r, found_sentence found)
{
    const batch *into = r->into->gathered;
    arrival came = {.first_token = into->tokens.count, .line = found.line};
    token_outcome outcome = token_stream_add(r->into->tokens, found.text, found.already_cut);
    if (outcome == TOKEN_TOO_LONG)
        reader_reject(r, found.line,
                      "a token is longer than the limit of %d bytes; replace it with --mask",
                      MAX_TOKEN_BYTES);
    if (outcome == SENTENCE_TOO_LONG)
        reader_reject(r, found.line,
                      "the sentence is longer than the limit of %d tokens; split running text "
                      "with --format prose",
                      MAX_SENTENCE_TOKENS);
    came.length = (uint32_t)(into->tokens.count - came.first_token);
    if (!came.length)
        return;
    came.metadata = found.metadata ? metadata_text(r, found.metadata) : NULL;
    came.raw = region_copy(r->into->memory, found.text.at, found.text.size);
    came.time = NO_TIME;
    came.digest = r->digest = extended_digest(r->digest, into, &came);
    r->added++;
    collector_add(r->into, came);
}

void reader_check_kept(const reader *r, const char *kind)
{
    for (size_t i = 0; i < r->input->keep_count; i++)
        if (!r->kept_seen[i] && r->added)
            region_fail(r->memory, GS_INPUT, "%s: no sentence has a %s '%s'; check --keep",
                        r->label, kind, r->input->keep[i]);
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
