#include "store/readings.h"

#include "store/codec.h"

/* Two sources that open with this many distinct sentences in the same order are one source, even
 * under different names. Fewer could be a greeting or a banner that unrelated files share. */
enum { TELLING_SENTENCES = 16 };

static const char READINGS[] = {
#include "src/store/readings.sql.inc"
};

enum { FIRST_POSITION, LENGTH, SOURCE_LENGTH, PENULTIMATE_DIGEST, LAST_DIGEST, SOURCE_NAME };

/* A source as it is now. */
typedef struct {
    const arrival *arrivals;
    size_t length;
    const char *name;      /* NULL for a pipe or text in memory, whose names say nothing */
    size_t telling_length; /* of the shortest opening that is no coincidence; SIZE_MAX if none */
} offered_source;

const char *storable_name(region *memory, const char *name)
{
    char *copy = region_copy(memory, name, strlen(name));
    for (char *rest = copy; *(rest += utf8_prefix(rest));)
        *rest = '?';
    return copy;
}

static size_t telling_length(region *memory, const batch *input, const offered_source *offer)
{
    interner *seen = interner_new(memory);
    for (size_t i = 0; i < offer->length; i++) {
        const arrival *a = &offer->arrivals[i];
        interner_add(seen, input->tokens.at + a->first_token, a->length * sizeof(uint32_t));
        if (interner_count(seen) == TELLING_SENTENCES)
            return i + 1;
    }
    return SIZE_MAX;
}

bool source_is_anonymous(const char *name)
{
    return strcmp(name, "-") == 0 || strcmp(name, "(text)") == 0 ||
           strcmp(name, "/dev/stdin") == 0 || strncmp(name, "/dev/fd/", strlen("/dev/fd/")) == 0;
}

static bool opens_with(const offered_source *offer, size_t length, int64_t digest)
{
    return length && length <= offer->length &&
           offer->arrivals[length - 1].digest == (uint64_t)digest;
}

/* Rotation adds to a log's name: app.log becomes app.log.1.gz or app.log-20250101. */
static bool goes_by_name(const offered_source *offer, const char *earlier)
{
    size_t size = strlen(earlier);
    return offer->name && strncmp(offer->name, earlier, size) == 0 &&
           (!offer->name[size] || strchr(".-", offer->name[size]));
}

/* A stored reading of a source with which the offer opens. */
typedef struct {
    size_t shared;     /* sentences of that source */
    size_t first, end; /* those of them that it read */
    bool is_offer;     /* that source is the offer, as it was then, and not a look-alike */
} earlier_reading;

static earlier_reading compare_reading(const offered_source *offer, sql_query *row)
{
    earlier_reading earlier = {0};
    size_t length = (size_t)sql_get_int(row, SOURCE_LENGTH);
    if (opens_with(offer, length, sql_get_int(row, LAST_DIGEST))) {
        earlier.shared = length;
        earlier.is_offer =
            length == offer->length || goes_by_name(offer, sql_get_text(row, SOURCE_NAME));
    } else if (opens_with(offer, length - 1, sql_get_int(row, PENULTIMATE_DIGEST))) {
        earlier.shared = length - 1; /* its writer may have been in the middle of the last line */
    }
    earlier.is_offer |= earlier.shared >= offer->telling_length;
    size_t first = (size_t)sql_get_below(row, FIRST_POSITION, STORED_COUNT_BOUND);
    size_t end = first + (size_t)sql_get_below(row, LENGTH, STORED_COUNT_BOUND);
    earlier.first = MIN(first, earlier.shared);
    earlier.end = MIN(end, earlier.shared);
    return earlier;
}

/* For each position, how many stored readings begin there, less those that end there. Once a source
 * is recognised, so are its shorter states, on which its own reading relied. */
static int32_t *mark_readings(gs_store *store, region *memory, const offered_source *offer)
{
    VEC(earlier_reading) found = {0};
    size_t recognised = 0;
    sql_query *row = sql_prepare(store, memory, READINGS, "same_opening");
    for (sql_bind(row, sql_int((int64_t)offer->arrivals[0].digest)); sql_next(row);) {
        vec_push(memory, &found, compare_reading(offer, row));
        if (vec_last(&found).is_offer)
            recognised = MAX(recognised, vec_last(&found).shared);
    }
    int32_t *steps = NEW(memory, int32_t, offer->length + 1);
    for_each (earlier, &found)
        if (earlier->shared <= recognised) {
            steps[earlier->first]++;
            steps[earlier->end]--;
        }
    return steps;
}

/* The command's sources, by the digest of the whole of each. The first of equal ones is listed. */
typedef struct {
    const batch *input;
    table *by_digest;
} source_index;

static source_index index_sources(region *memory, const batch *input, size_t first, size_t end)
{
    source_index index = {input, table_new(memory)};
    for (size_t i = end; i-- > first;) {
        const batch_source *source = &input->sources.at[i];
        size_t after = source->first_arrival + source->arrival_count;
        if (source->arrival_count)
            *table_at(index.by_digest, input->arrivals.at[after - 1].digest) = (int64_t)i;
    }
    return index;
}

/* The length of the longest earlier state of the offer among the command's other sources. */
static size_t left_to_others(const source_index *index, const offered_source *offer, size_t own)
{
    for (size_t length = offer->length; length; length--) {
        int64_t other = table_get(index->by_digest, offer->arrivals[length - 1].digest, -1);
        if (other >= 0 && (size_t)other != own &&
            (length == offer->length || length >= offer->telling_length))
            return length;
    }
    return 0;
}

static void find_unread(gs_store *store, region *memory, const source_index *index, size_t own,
                        run_list *unread)
{
    const batch *input = index->input;
    const batch_source *source = &input->sources.at[own];
    region *scratch = region_child(memory);
    offered_source offer = {
        input->arrivals.at + source->first_arrival, source->arrival_count,
        source_is_anonymous(source->name) ? NULL : storable_name(scratch, source->name), 0};
    offer.telling_length = telling_length(scratch, input, &offer);
    int32_t *steps = mark_readings(store, scratch, &offer);
    steps[0]++;
    steps[left_to_others(index, &offer, own)]--;
    bool in_run = false;
    int64_t readings = 0;
    for (size_t i = 0; i < offer.length; i++) {
        readings += steps[i];
        if (!readings && !in_run)
            vec_push(memory, unread, (source_run){source, i, 0});
        in_run = !readings;
        if (in_run)
            vec_last(unread).length++;
    }
    region_close(scratch);
}

void readings_find_unread(gs_store *store, region *memory, const batch *input, size_t first,
                          size_t end, run_list *unread)
{
    region *scratch = region_child(memory);
    source_index index = index_sources(scratch, input, first, end);
    for (size_t i = first; i < end; i++)
        if (input->sources.at[i].arrival_count)
            find_unread(store, memory, &index, i, unread);
    region_close(scratch);
}

static const arrival *run_start(const batch *input, const source_run *run)
{
    return &input->arrivals.at[run->source->first_arrival + run->first];
}

/* The runs' tokens, one after another, as symbols of the grammar. */
static id_list intake_symbols(const intake *taken, grammar *g, region *memory)
{
    const batch *input = taken->input;
    symbol_id *symbols = NEW(memory, symbol_id, interner_count(input->words)); /* 0 is no word */
    id_list tokens = {0};
    for_each (run, &taken->runs)
        for (const arrival *a = run_start(input, run), *end = a + run->length; a < end; a++)
            for (size_t i = a->first_token; i < a->first_token + a->length; i++) {
                uint32_t word = input->tokens.at[i];
                if (!symbols[word])
                    symbols[word] = grammar_word(g, interner_bytes(input->words, word),
                                                 interner_size(input->words, word));
                vec_push(memory, &tokens, symbols[word]);
            }
    return tokens;
}

void intake_load(intake *taken, working_set *set)
{
    region *scratch = region_child(set->in.memory);
    const symbol_id *words = intake_symbols(taken, set->next->model->grammar, scratch).at;
    working_set_load_rules(set);
    for_each (run, &taken->runs)
        for (const arrival *a = run_start(taken->input, run), *end = a + run->length; a < end;
             a++) {
            region_poll(scratch);
            vec_push(set->in.memory, &taken->sentences, working_set_add(set, words, a->length));
            words += a->length;
        }
    region_close(scratch);
}

void readings_commit(const working_set *set, region *scratch, const intake *taken,
                     const gs_version_label *label)
{
    gs_store *store = set->in.store;
    sql_value version = sql_int(set->before.version + 1);
    sql_query *add = sql_prepare(store, scratch, READINGS, "add_reading");
    sql_query *digest = sql_prepare(store, scratch, READINGS, "add_digest");
    sql_query *ids = sql_prepare(store, scratch, READINGS, "take_ids");
    sql_rows *rows = sql_prepare_rows(store, scratch, READINGS, "add_arrivals");
    const sentence_id *next = taken->sentences.at;
    for_each (run, &taken->runs) {
        const arrival *arrivals = taken->input->arrivals.at + run->source->first_arrival;
        int64_t length = (int64_t)run->source->arrival_count, count = (int64_t)run->length;
        sql_value name = sql_text(storable_name(scratch, run->source->name));
        sql_run(digest, version, name, sql_int((int64_t)run->first + count), sql_int(length),
                sql_int((int64_t)arrivals[0].digest),
                sql_int(length > 1 ? (int64_t)arrivals[length - 2].digest : 0),
                sql_int((int64_t)arrivals[length - 1].digest));
        int64_t id = sql_scalar(sql_bind(ids, sql_int(count)), 0);
        sql_bind(add, version, sql_text(label->date), sql_text(label->tag), name, sql_null(),
                 sql_int(id), sql_int(id + count - 1));
        int64_t reading = sql_scalar(add, 0);
        for (const arrival *a = arrivals + run->first; count--; a++)
            sql_add(rows, sql_int(id++), sql_int(reading), sql_int((int64_t)a->line),
                    sql_int(set->next->model->sentences.at[*next++].origin), sql_null(), sql_null(),
                    sql_text(a->metadata), sql_text(a->raw));
    }
    sql_flush(rows);
    sql_run(sql_prepare(store, scratch, READINGS, "hold"), version);
}
