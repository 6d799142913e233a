#include "store/sources.h"

#include "base/table.h"
#include "store/codec.h"
#include "store/sql.h"
#include "text/source.h"

static const char SOURCES[] = {
#include "src/store/sources.sql.inc"
};

enum {
    MARKS_IN_ROW = 4000, /* fill one page */
    SAMPLED_LINES = 64,  /* of a rotated file, to see that it holds what was read */
    VARIED_LINES = 16,   /* so many of those that differ, no writer repeats by chance */
    /* The search for a trimmed file's start gives up after this many passes' worth of work. */
    TRIM_SEARCH_PASSES = 16
};

#define LINES_BOUND ((int64_t)1 << 40)

typedef uint16_t line_mark;
typedef VEC(int32_t) mark_list; /* by line, from 1; -1 where it is not known */

/* A stored source, as it was when it was last read. */
typedef struct {
    int64_t id, folder;
    const char *name; /* NULL if it was no file */
    file_stamp stamp;
    int64_t lines;
    bool unfinished;
    uint64_t digest, finished_digest, closing;
    int64_t reached, last_arrival;
    bool has_opening; /* the offer's */
} earlier_source;

typedef struct {
    gs_store *store;
    region *memory;
    const gs_input *input;
    const fingerprint *print;
    int64_t folder;
    const char *name, *unrotated; /* NULL if it is no file */
    bool is_rotated;
    bool has_heading; /* its first line is no arrival */
    mark_list marks;  /* empty until they are needed */
} offered_source;

/* The lines that an offer has in common with an earlier source. */
typedef struct {
    int64_t lines;   /* the offer's first so many; -1 if the two do not match */
    int64_t trimmed; /* lines of the earlier one that come before them */
    bool is_later;   /* the offer has all the earlier one's finished lines, but for those */
    bool changes_unfinished;
} overlap;

static const overlap NO_OVERLAP = {.lines = -1};

const char *storable_name(region *memory, const char *name)
{
    char *copy = region_copy(memory, name, strlen(name));
    for (char *rest = copy; *(rest += utf8_prefix(rest));)
        *rest = '?';
    return copy;
}

bool source_is_anonymous(const char *name)
{
    return strcmp(name, "-") == 0 || strcmp(name, "(text)") == 0 ||
           strcmp(name, "/dev/stdin") == 0 || strncmp(name, "/dev/fd/", strlen("/dev/fd/")) == 0;
}

/* A store does not reveal the paths of its owner's folders. */
static int64_t folder_key(file_place place)
{
    return place.folder ? (int64_t)hash_bytes(place.folder, strlen(place.folder), 0) : 0;
}

static offered_source offer_of(gs_store *store, region *memory, const fingerprint *print)
{
    offered_source offer = {store, memory, .print = print, .folder = folder_key(print->place)};
    if (print->place.folder) {
        offer.name = storable_name(memory, print->place.name);
        offer.unrotated = unrotated_name(memory, offer.name);
        offer.is_rotated = is_rotated_name(memory, offer.name);
    }
    return offer;
}

static sql_value optional_int(bool is_there, int64_t value)
{
    return is_there ? sql_int(value) : sql_null();
}

/* ---- Comparing bytes ---- */

static line_mark mark_of(const fingerprint *print, int64_t line)
{
    return (line_mark)fingerprint_line(print, line).own;
}

static const int32_t *marks_of_offer(offered_source *offer)
{
    for (int64_t line = (int64_t)offer->marks.count; line <= offer->print->seen; line++)
        vec_push(offer->memory, &offer->marks, mark_of(offer->print, line));
    return offer->marks.at;
}

static mark_list load_marks(const offered_source *offer, const earlier_source *earlier)
{
    mark_list marks = {0};
    sql_query *row = sql_prepare(offer->store, offer->memory, SOURCES, "marks");
    for (sql_bind(row, sql_int(earlier->id)); sql_next(row);) {
        size_t size, first = (size_t)sql_get_below(row, 0, earlier->lines + 1);
        const unsigned char *bytes = sql_get_blob(row, 1, &size);
        while (marks.count < first)
            vec_push(offer->memory, &marks, -1);
        marks.count = first;
        for (size_t i = 0; i + 1 < size; i += sizeof(line_mark))
            vec_push(offer->memory, &marks, bytes[i] | bytes[i + 1] << 8);
    }
    return marks;
}

/* The first of the offer's lines from `first` to `last` that differs; `last` + 1 if none does. */
static int64_t first_difference(offered_source *offer, const mark_list *earlier, int64_t trimmed,
                                int64_t first, int64_t last)
{
    const int32_t *marks = marks_of_offer(offer);
    while (first <= last && (size_t)(first + trimmed) < earlier->count &&
           marks[first] == earlier->at[first + trimmed])
        first++;
    return first;
}

static bool is_telling(const offered_source *offer, int64_t lines)
{
    return offer->print->telling_line && lines >= offer->print->telling_line;
}

static bool opens_with(const fingerprint *print, int64_t lines, uint64_t digest)
{
    return lines <= print->seen && fingerprint_line(print, lines).so_far == digest;
}

static overlap overlap_as_later(const fingerprint *print, const earlier_source *earlier)
{
    if (opens_with(print, earlier->lines, earlier->digest))
        return (overlap){earlier->lines, .is_later = true};
    if (earlier->unfinished && opens_with(print, earlier->lines - 1, earlier->finished_digest))
        return (overlap){earlier->lines - 1, .is_later = true, .changes_unfinished = true};
    return NO_OVERLAP;
}

static overlap overlap_as_shorter(offered_source *offer, const earlier_source *earlier)
{
    const fingerprint *print = offer->print;
    int64_t finished = print->lines - print->unfinished;
    if (!print->telling_line || finished >= earlier->lines)
        return NO_OVERLAP;
    mark_list marks = load_marks(offer, earlier);
    int64_t shared = first_difference(offer, &marks, 0, 1, print->lines) - 1;
    vec_free(&marks);
    return shared >= finished && is_telling(offer, shared) ? (overlap){.lines = shared}
                                                           : NO_OVERLAP;
}

/* With `from_second`, the first line is a table's header, or the rest of one that was cut. */
static overlap overlap_as_trimmed(offered_source *offer, const earlier_source *earlier,
                                  bool from_second)
{
    const fingerprint *print = offer->print;
    int64_t finished = earlier->lines - earlier->unfinished;
    int64_t work = TRIM_SEARCH_PASSES * (print->seen + TELLING_BYTES);
    mark_list marks = load_marks(offer, earlier);
    overlap found = NO_OVERLAP;
    const int32_t *own = marks_of_offer(offer);
    for (int64_t lines = MIN(print->seen, finished - 1);
         lines >= print->telling_line && work > 0 && found.lines < 0 &&
         (size_t)finished < marks.count;
         lines--) {
        if (own[lines] != marks.at[finished])
            continue;
        int64_t differs = first_difference(offer, &marks, finished - lines, 1 + from_second, lines);
        work -= differs;
        if (differs > lines && fingerprint_line(print, lines).own == earlier->closing)
            found = (overlap){lines, finished - lines, true, earlier->unfinished};
    }
    vec_free(&marks);
    return found;
}

/* ---- Comparing files ---- */

static bool is_named(const offered_source *offer, const earlier_source *earlier, const char *name)
{
    return name && earlier->name && earlier->folder == offer->folder &&
           strcmp(earlier->name, name) == 0;
}

static bool is_at_same_place(const offered_source *offer, const earlier_source *earlier)
{
    return is_named(offer, earlier, offer->name) ||
           (!offer->is_rotated && is_named(offer, earlier, offer->unrotated));
}

typedef struct {
    const offered_source *offer;
    const char *path;
    int64_t lines;
    bool agrees;
} sibling_check;

static void compare_sibling(region *scratch, void *context)
{
    sibling_check *check = context;
    const gs_input input = {&check->path, 1, .encoding = check->offer->input->encoding};
    source *lines = source_open(scratch, &input, 0, (wait_hook){0});
    fingerprint *print = fingerprint_new(scratch, spool_new(scratch, check->path));
    source_take_any_bytes(lines);
    source_take_print(lines, print);
    for (source_line line; print->seen < check->lines && source_next(lines, &line);)
        ;
    check->agrees = opens_with(check->offer->print, check->lines, print->latest.so_far);
}

static bool is_varied(const offered_source *offer, overlap shared)
{
    table *distinct = table_new(offer->memory);
    for (int64_t line = 1; line <= MIN(shared.lines, SAMPLED_LINES); line++)
        table_at(distinct, fingerprint_line(offer->print, line).own);
    return is_telling(offer, shared.lines) && table_count(distinct) >= VARIED_LINES;
}

/* A log may be copied to a rotated name and not be truncated. Then it has not been written since,
 * or it has gone on from lines that it would never write again. */
static bool is_mere_copy(const offered_source *offer, file_stamp copy, overlap shared)
{
    file_stamp log = offer->print->stamp;
    return !offer->is_rotated && copy.created > log.created &&
           (log.modified <= copy.modified ||
            (offer->print->lines > shared.lines && is_varied(offer, shared)));
}

/* Whether what was read has since been moved or copied to a rotated name: one before the offer, if
 * that is rotated too. */
static bool was_rotated(const offered_source *offer, const earlier_source *earlier, overlap shared)
{
    file_place log = offer->print->place;
    log.name = unrotated_name(offer->memory, log.name);
    rotated_list siblings = rotated_files(offer->memory, log);
    for_each (sibling, &siblings) {
        if (is_same_file(sibling->stamp, offer->print->stamp))
            break;
        if (is_mere_copy(offer, sibling->stamp, shared))
            continue;
        if (is_same_file(sibling->stamp, earlier->stamp))
            return true;
        /* Compressing a file keeps the time of its last write. */
        int64_t written = sibling->stamp.modified, then = earlier->stamp.modified;
        if (written < then || (written == then && sibling->stamp.created <= then))
            continue;
        sibling_check check = {offer, sibling->path, MIN(shared.lines, SAMPLED_LINES), false};
        gs_status status = region_try(offer->memory, compare_sibling, &check, NULL);
        if (status == GS_MEMORY)
            region_out_of_memory(offer->memory);
        region_poll(offer->memory);
        if (check.agrees)
            return true;
    }
    return false;
}

typedef enum {
    OTHER_INPUT,  /* however alike they are */
    SAME_BYTES,   /* the same input in another file */
    SAME_FILE,    /* or one that took its place, or pipes */
    ROTATED_COPY, /* a later state of the earlier log, unless a still later one claims it */
} kinship;

static kinship kinship_of_rotated(const offered_source *offer, const earlier_source *log,
                                  overlap shared)
{
    file_stamp own = offer->print->stamp;
    if (own.modified >= log->stamp.modified)
        return was_rotated(offer, log, shared) ? OTHER_INPUT : ROTATED_COPY;
    file_place place = offer->print->place;
    file_stamp original = stamp_of_path(region_format(offer->memory, "%s%s", place.folder,
                                                      unrotated_name(offer->memory, place.name)));
    bool is_earlier_copy =
        own.created > original.created && !shared.is_later && is_varied(offer, shared);
    return is_earlier_copy ? SAME_BYTES : OTHER_INPUT;
}

static bool succeeds(const offered_source *offer, const earlier_source *earlier, overlap shared)
{
    if (!offer->name || offer->is_rotated || !earlier->name || earlier->folder != offer->folder)
        return false;
    if (is_at_same_place(offer, earlier))
        return was_rotated(offer, earlier, shared);
    return is_rotated_name(offer->memory, earlier->name) &&
           strcmp(unrotated_name(offer->memory, earlier->name), offer->name) == 0 &&
           !is_mere_copy(offer, earlier->stamp, shared);
}

static kinship kinship_of(const offered_source *offer, const earlier_source *earlier,
                          overlap shared)
{
    file_stamp now = offer->print->stamp, then = earlier->stamp;
    bool telling = is_telling(offer, shared.lines), same_file = is_same_file(now, then);
    bool unchanged = now.modified == then.modified, appended = same_file && now.size > then.size;
    if (!(same_file && unchanged) && succeeds(offer, earlier, shared))
        return OTHER_INPUT;
    if (same_file || is_at_same_place(offer, earlier))
        return telling || unchanged || appended ? SAME_FILE : OTHER_INPUT;
    if (offer->is_rotated && is_named(offer, earlier, offer->unrotated))
        return kinship_of_rotated(offer, earlier, shared);
    return !telling ? OTHER_INPUT : now.inode || then.inode ? SAME_BYTES : SAME_FILE;
}

/* ---- Recognising ---- */

typedef VEC(earlier_source) earlier_list;

static earlier_list load_candidates(const offered_source *offer)
{
    const fingerprint *print = offer->print;
    sql_query *row = sql_prepare(offer->store, offer->memory, SOURCES, "candidates");
    sql_bind(row, sql_text(print->field), sql_int((int64_t)print->last.so_far),
             optional_int(print->telling_line, (int64_t)print->opening),
             optional_int(print->stamp.inode, print->stamp.inode), sql_int(offer->folder),
             sql_text(offer->name), sql_text(offer->unrotated));
    earlier_list found = {0};
    while (sql_next(row))
        vec_push(offer->memory, &found,
                 (earlier_source){sql_get_int(row, 0), sql_get_int(row, 1),
                                  sql_is_null(row, 2) ? NULL : sql_copy_text(row, 2, offer->memory),
                                  (file_stamp){sql_get_int(row, 3), sql_get_int(row, 4),
                                               sql_get_int(row, 5), sql_get_int(row, 6)},
                                  sql_get_below(row, 7, LINES_BOUND), sql_get_int(row, 8) != 0,
                                  (uint64_t)sql_get_int(row, 9), (uint64_t)sql_get_int(row, 10),
                                  (uint64_t)sql_get_int(row, 11), sql_get_below(row, 12, INT64_MAX),
                                  sql_get_int(row, 13), sql_get_int(row, 14) != 0});
    return found;
}

/* Which of the candidates' last finished lines the offer has: each maps to 1 if it does. */
static table *find_closings(const offered_source *offer, const earlier_list *candidates)
{
    table *closings = table_new(offer->memory);
    for_each (earlier, candidates)
        *table_at(closings, earlier->closing) = 0;
    for (int64_t line = offer->print->telling_line; line && line <= offer->print->seen; line++) {
        uint64_t own = fingerprint_line(offer->print, line).own;
        if (table_get(closings, own, -1) == 0)
            *table_at(closings, own) = 1;
    }
    return closings;
}

static overlap find_overlap(offered_source *offer, const earlier_source *earlier,
                            const earlier_list *candidates, table **closings)
{
    overlap shared = overlap_as_later(offer->print, earlier);
    if (shared.lines >= 0 || !offer->print->telling_line || offer->print->is_whole)
        return shared;
    if (earlier->has_opening && (shared = overlap_as_shorter(offer, earlier)).lines >= 0)
        return shared;
    *closings = *closings ? *closings : find_closings(offer, candidates);
    if (!table_get(*closings, earlier->closing, 0))
        return NO_OVERLAP;
    return overlap_as_trimmed(offer, earlier,
                              offer->has_heading || is_at_same_place(offer, earlier));
}

static recognition recognition_of(const offered_source *offer, const earlier_source *earlier,
                                  overlap shared, kinship kin)
{
    recognition found = {.reached = earlier->reached - position_of_line(shared.trimmed),
                         .is_telling = is_telling(offer, shared.lines)};
    if (!shared.is_later) {
        found.reached = MIN(found.reached, position_of_line(shared.lines + 1));
        return found;
    }
    found.stored = kin != SAME_BYTES && !shared.trimmed ? earlier->id : 0;
    found.last_arrival = offer->print->lines > shared.lines ? earlier->last_arrival : 0;
    found.unfinished_line = shared.changes_unfinished ? shared.lines + 1 : 0;
    return found;
}

static void keep_furthest(recognition *best, recognition other)
{
    if (other.reached > best->reached || (other.reached == best->reached && !best->stored))
        *best = other;
}

recognition sources_recognise(gs_store *store, region *memory, const gs_input *input,
                              const waiting_source *waiting)
{
    region *scratch = region_child(memory);
    offered_source offer = offer_of(store, scratch, waiting->print);
    offer.input = input;
    offer.has_heading = line_of_position(waiting->first_position) > 1;
    earlier_list candidates = load_candidates(&offer);
    table *closings = NULL;
    recognition best = {0}, rotated = {0};
    bool has_own_file = false;
    for_each (earlier, &candidates) {
        overlap shared = find_overlap(&offer, earlier, &candidates, &closings);
        kinship kin = shared.lines < 0 ? OTHER_INPUT : kinship_of(&offer, earlier, shared);
        has_own_file |= kin == SAME_FILE;
        if (kin == ROTATED_COPY && !rotated.reached)
            rotated = recognition_of(&offer, earlier, shared, kin);
        else if (kin == SAME_FILE || kin == SAME_BYTES)
            keep_furthest(&best, recognition_of(&offer, earlier, shared, kin));
    }
    if (!has_own_file)
        keep_furthest(&best, rotated);
    region_close(scratch);
    return best;
}

recognition sources_resume(gs_store *store, region *memory, const waiting_source *offer)
{
    recognition found = {offer->stored, offer->reached, offer->last_arrival, .is_telling = true};
    region *scratch = region_child(memory);
    sql_query *row = sql_prepare(store, scratch, SOURCES, "progress");
    if (sql_next(sql_bind(row, sql_int(offer->stored))) && sql_get_int(row, 0) > found.reached) {
        found.reached = sql_get_int(row, 0);
        found.last_arrival = sql_get_int(row, 1);
    }
    region_close(scratch);
    return found;
}

/* ---- Recording ---- */

static void record_marks(const offered_source *offer, int64_t stored, int64_t first,
                         int64_t version)
{
    const fingerprint *print = offer->print;
    sql_run(sql_prepare(offer->store, offer->memory, SOURCES, "drop_marks"), sql_int(stored),
            sql_int(first));
    sql_query *add = sql_prepare(offer->store, offer->memory, SOURCES, "add_marks");
    unsigned char marks[MARKS_IN_ROW * sizeof(line_mark)];
    for (; first <= print->lines; first += MARKS_IN_ROW) {
        size_t size = 0;
        for (int64_t line = first; line <= print->seen && size < sizeof marks; line++) {
            line_mark mark = mark_of(print, line);
            marks[size++] = (unsigned char)mark;
            marks[size++] = (unsigned char)(mark >> 8);
        }
        sql_run(add, sql_int(stored), sql_int(first), sql_int(version), sql_blob(marks, size));
    }
}

static int64_t record_state(const offered_source *offer, int64_t stored)
{
    const fingerprint *print = offer->print;
    line_digests finished = print->unfinished ? print->before_last : print->last;
    sql_query *put = sql_prepare(offer->store, offer->memory, SOURCES, "put_source");
    sql_bind(put, optional_int(stored, stored), sql_text(print->field), sql_int(offer->folder),
             sql_text(offer->name), sql_int(print->stamp.inode), sql_int(print->stamp.created),
             sql_int(print->stamp.modified), sql_int(print->stamp.size), sql_int(print->lines),
             sql_int(print->unfinished), sql_int((int64_t)print->last.so_far),
             sql_int((int64_t)finished.so_far), sql_int((int64_t)finished.own),
             sql_text(offer->unrotated),
             optional_int(print->telling_line, (int64_t)print->opening));
    return sql_scalar(put, 0);
}

void sources_record(gs_store *store, region *memory, waiting_source *waiting, int64_t version)
{
    const fingerprint *print = waiting->print;
    if (!print->stamp.inode && !print->telling_line)
        return; /* nothing could ever show that it has come again */
    region *scratch = region_child(memory);
    offered_source offer = offer_of(store, scratch, print);
    sql_query *lines = sql_prepare(store, scratch, SOURCES, "lines");
    int64_t marked = sql_scalar(sql_bind(lines, sql_int(waiting->stored)), 0);
    bool has_changed = waiting->marked != print->last.so_far;
    waiting->marked = print->last.so_far;
    waiting->stored = record_state(&offer, waiting->stored);
    if (!print->is_whole && has_changed)
        record_marks(&offer, waiting->stored, MAX(marked, print->first_spooled), version);
    sql_run(sql_prepare(store, scratch, SOURCES, "put_progress"), sql_int(waiting->stored),
            sql_int(version), sql_int(waiting->reached), sql_int(waiting->last_arrival));
    region_close(scratch);
}

int64_t sources_last_write(gs_store *store, region *memory, file_place place)
{
    sql_query *row = sql_prepare(store, memory, SOURCES, "last_write");
    sql_bind(row, sql_int(folder_key(place)), sql_text(storable_name(memory, place.name)));
    return sql_scalar(row, 0);
}

void sources_revert(gs_store *store, region *memory, int64_t version)
{
    sql_run(sql_prepare(store, memory, SOURCES, "revert_progress"), sql_int(version));
    sql_run(sql_prepare(store, memory, SOURCES, "revert_token_digests"), sql_int(version));
}

void sources_prune(gs_store *store, region *memory)
{
    sql_script(store, memory, sql_named(memory, SOURCES, "prune"));
}
