/* Format 1 kept no digests of bytes, so what it read can be told only by its own rule. */
#include "base/table.h"
#include "store/codec.h"
#include "store/sources.h"
#include "store/sql.h"

static const char TOKEN_DIGESTS[] = {
#include "src/store/token_digests.sql.inc"
};

/* Sources that open with this many distinct sentences in the same order are one source. */
enum { TELLING_SENTENCES = 16 };

/* A source's first arrivals. */
typedef struct {
    const backlog *input;
    const waiting_source *source;
    uint64_t offset, count;
    uint64_t digest, digest_before; /* of all their tokens and metadata; less the last one's */
    table *distinct;                /* its first few sentences */
} opening;

static bool extend_to(opening *read, uint64_t count)
{
    for (; read->count < count && read->offset < read->source->end; read->count++) {
        waiting_arrival came = backlog_next(read->input, &read->offset);
        const interner *texts = read->input->words;
        uint32_t length;
        const uint32_t *words = backlog_words(read->input, came.sentence, &length);
        read->digest_before = read->digest;
        for (uint32_t i = 0; i < length; i++)
            read->digest = hash_bytes(interner_bytes(texts, words[i]),
                                      interner_size(texts, words[i]), read->digest);
        const char *metadata = came.metadata ? came.metadata : "";
        read->digest = hash_bytes(metadata, strlen(metadata) + 1, read->digest);
        if (table_count(read->distinct) < TELLING_SENTENCES)
            table_at(read->distinct, came.sentence);
    }
    return read->count == count;
}

/* A path may be spelled in other ways, and rotation changes a log's name. */
static bool goes_by_name(region *memory, const char *name, const char *earlier)
{
    const char *base = basename(storable_name(memory, name));
    return !source_is_anonymous(name) &&
           (strcmp(base, basename(earlier)) == 0 ||
            strcmp(unrotated_name(memory, base), basename(earlier)) == 0);
}

/* How many of the arrivals that the row's reading had reached are the source's own. */
static uint64_t count_shared(region *memory, opening *read, sql_query *row)
{
    enum { REACHED, LENGTH, PENULTIMATE_DIGEST, LAST_DIGEST, SOURCE };
    uint64_t reached = (uint64_t)sql_get_below(row, REACHED, STORED_COUNT_BOUND);
    uint64_t length = (uint64_t)sql_get_below(row, LENGTH, STORED_COUNT_BOUND);
    bool is_long_enough = extend_to(read, length);
    bool is_telling = table_count(read->distinct) == TELLING_SENTENCES;
    if (is_long_enough && read->digest == (uint64_t)sql_get_int(row, LAST_DIGEST)) {
        bool is_long = read->source->print->telling_line && length == read->source->arrivals;
        return is_telling || is_long ||
                       goes_by_name(memory, read->source->name, sql_get_text(row, SOURCE))
                   ? reached
                   : 0;
    }
    /* Its writer may have been in the middle of the last line. */
    return is_long_enough && is_telling &&
                   read->digest_before == (uint64_t)sql_get_int(row, PENULTIMATE_DIGEST)
               ? MIN(reached, length - 1)
               : 0;
}

uint64_t token_digests_count_read(gs_store *store, region *memory, const backlog *input,
                                  const waiting_source *offer)
{
    region *scratch = region_child(memory);
    opening read = {input, offer, offer->next, .distinct = table_new(scratch)};
    uint64_t most = 0;
    sql_query *row = sql_prepare(store, scratch, TOKEN_DIGESTS, "same_opening");
    if (extend_to(&read, 1))
        for (sql_bind(row, sql_int((int64_t)read.digest)); sql_next(row);) {
            uint64_t shared = count_shared(scratch, &read, row);
            most = MAX(most, shared);
        }
    region_close(scratch);
    return most;
}
