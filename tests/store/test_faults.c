/* Whatever fails, and wherever, the store holds the old version or the new one, whole.
 *
 * By default each sweep visits an even sample of its points; `make faults` visits them all. */
#include <jansson.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

#include "store/handle.h"
#include "support/check.h"
#include "support/faults.h"
#include "support/stores.h"

/* ---- Allocations and cancellation that fail on cue ---- */

static atomic_long chances_left = -1; /* the cue comes when it passes 0 */
static bool cue_is_for_memory;

static bool is_cue(void)
{
    return atomic_fetch_sub(&chances_left, 1) == 0;
}

static bool has_no_memory(void)
{
    return cue_is_for_memory && is_cue();
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names, for --wrap
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size);
void *__wrap_malloc(size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size)
{
    return has_no_memory() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return has_no_memory() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return has_no_memory() ? NULL : __real_realloc(block, size);
}
// NOLINTEND(bugprone-reserved-identifier)

static sqlite3_mem_methods sqlite_allocator;

static void *sqlite_malloc(int size)
{
    return has_no_memory() ? NULL : sqlite_allocator.xMalloc(size);
}

static void *sqlite_realloc(void *block, int size)
{
    return has_no_memory() ? NULL : sqlite_allocator.xRealloc(block, size);
}

static int install(void **state)
{
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &sqlite_allocator);
    sqlite3_mem_methods faulty = sqlite_allocator;
    faulty.xMalloc = sqlite_malloc;
    faulty.xRealloc = sqlite_realloc;
    json_set_alloc_funcs(malloc, free);
    return sqlite3_config(SQLITE_CONFIG_MALLOC, &faulty) || faults_install(state);
}

static bool is_cancelled(void *context)
{
    (void)context;
    return !cue_is_for_memory && atomic_fetch_sub(&chances_left, 1) <= 0;
}

/* ---- The changes ---- */

typedef enum {
    CREATE,
    LEARN,
    REVERT,
    TAKE_OUT,
    PRUNE,
    NAME,
    MIGRATE,
    SPILL,
    GROW_LOG,
    RECUT,
    TEACH,
    FORGET,
    ERASE,
    WINDOW,
    CHANGE_COUNT
} change_kind;

static const char BATCH[] = "the cat sees a dog\nthe yak hears a gnu\na yak sleeps\n";

typedef struct {
    change_kind kind;
    const char *path, *type, *log;
    text_buffer file;        /* before the change */
    const char *old, *fresh; /* what the store shows before it and after it */
} scene;

static gs_status learn_log(gs_store *store, const char *path, gs_error *error)
{
    return gs_learn(store, &(gs_input){&path, .path_count = 1}, &(gs_learn_options){.threads = 1},
                    NULL, error);
}

static gs_status apply(const scene *s, gs_store *store, gs_error *error)
{
    switch (s->kind) {
    case REVERT:
    case TAKE_OUT:
        return gs_revert(store, "1", s->kind == TAKE_OUT, NULL, error);
    case PRUNE:
        return gs_prune(store, "2", error);
    case FORGET:
    case ERASE:
        return gs_forget(store, &(gs_forget_options){.matching = "dog", .erase = s->kind == ERASE},
                         NULL, error);
    case WINDOW:
        return learn_text(store, BATCH, &(gs_learn_options){.threads = 1, .window = "2"}, error);
    case NAME:
        return gs_name(store, s->type, "Named", error);
    case GROW_LOG:
        return learn_log(store, s->log, error);
    case RECUT:
        return gs_learn(store,
                        &(gs_input){.masks = (const char *[]){"PET=cat|dog"}, .mask_count = 1},
                        &(gs_learn_options){.rebuild = true, .threads = 1}, NULL, error);
    case TEACH:
        return gs_teach(
            store, &(gs_correction){GS_PUT, "pet", .texts = (const char *[]){"cat"}, .count = 1},
            &(gs_teach_options){.threads = 1}, NULL, error);
    case MIGRATE:
        return gs_learn(store, &(gs_input){.text = BATCH, .text_size = strlen(BATCH)},
                        &(gs_learn_options){.threads = 1}, NULL, error);
    default:
        if (s->kind == SPILL)
            sqlite3_exec(store->file, "PRAGMA cache_size = 1", NULL, NULL, NULL);
        return learn_text(store, BATCH, &(gs_learn_options){.method = "egrids", .threads = 1},
                          error);
    }
}

static gs_status attempt(const scene *s, const gs_monitor *monitor, gs_error *error)
{
    gs_store *store;
    gs_status status = gs_store_open(s->path, GS_OPEN_OR_CREATE, &store, error);
    if (status != GS_OK)
        return status;
    gs_store_monitor(store, monitor);
    status = apply(s, store, error);
    gs_store_close(store);
    return status;
}

static const char *state_of(region *memory, const char *path)
{
    region *scratch = region_child(memory);
    gs_store *store = open_store(scratch, path);
    const char *marks = query_store(scratch, store, NULL,
                                    "SELECT min(version), (SELECT group_concat(name) FROM types), "
                                    "(SELECT * FROM pragma_integrity_check) FROM versions");
    assert_non_null(strstr(marks, "|ok|"));
    const char *state = region_format(memory, "%s%s", marks, dump_store(scratch, store, NULL));
    region_close(scratch);
    return state;
}

static void reset(const scene *s)
{
    if (s->kind == CREATE)
        unlink(s->path);
    else
        write_file(s->path, s->file);
}

static void unpack_format_1(region *memory, const char *path)
{
    enum { AMPLE = 1 << 22 };
    gzFile fixture = gzopen("tests/fixtures/format-1.db.gz", "rb");
    assert_non_null(fixture);
    text_buffer bytes = {.at = NEW(memory, char, AMPLE)};
    bytes.count = (size_t)gzread(fixture, bytes.at, AMPLE);
    gzclose(fixture);
    write_file(path, bytes);
}

/* Learns a log that ends in the middle of a line, and then writes the rest. */
static void learn_half_a_log(region *memory, scene *s, gs_store *store)
{
    char text[] = "2027-01-05 09:00:01 job 1 began\n2027-01-05 09:00:02 job 1 ended\n"
                  "2027-01-05 09:00:03 job 2 began\n";
    s->log = temporary_path(memory, "app.log");
    write_file(s->log, (text_buffer){text, .count = strlen(text) / 2 + 12});
    assert_ok(learn_log(store, s->log, &error));
    write_file(s->log, (text_buffer){text, .count = strlen(text)});
}

static scene set_scene(region *memory, change_kind kind)
{
    scene s = {kind, temporary_path(memory, "store.db"), .old = ""};
    if (kind != CREATE) {
        if (kind == MIGRATE)
            unpack_format_1(memory, s.path);
        gs_store *store = open_store(memory, s.path);
        if (kind == GROW_LOG)
            learn_half_a_log(memory, &s, store);
        random_source random = random_seeded(1, 0);
        for (int i = 0; i < 2 && kind != MIGRATE && kind != GROW_LOG; i++)
            assert_ok(learn_text(store, random_sentences(memory, &random, 10),
                                 &(gs_learn_options){.method = kind == TEACH ? "mdl" : "egrids"},
                                 &error));
        s.type =
            strtok((char *)query_store(memory, store, NULL, "SELECT max(type) FROM types"), "|");
        s.file = read_file(memory, s.path);
        s.old = state_of(memory, s.path);
    }
    assert_ok(attempt(&s, NULL, &error));
    s.fresh = state_of(memory, s.path);
    assert_string_not_equal(s.old, s.fresh);
    return s;
}

/* Opening the store is all the recovery that there is. */
static bool is_as_before(region *memory, const scene *s)
{
    if (s->kind == CREATE)
        return access(s->path, F_OK) != 0;
    open_store(memory, s->path);
    return file_holds(memory, s->path, s->file) || strcmp(state_of(memory, s->path), s->old) == 0;
}

/* ---- The sweeps ---- */

typedef enum { NO_MEMORY = FAULT_KILL + 1, CANCELLED } other_fault;

/* Each tries the change with the fault at one point. False if it was over before that. */
static bool try_killed(const scene *s, long point)
{
    pid_t child = fork();
    if (!child) {
        faults_arm(FAULT_KILL, point);
        _exit(attempt(s, NULL, NULL));
    }
    int outcome;
    assert_int_equal(waitpid(child, &outcome, 0), child);
    assert_true(WIFSIGNALED(outcome) ? WTERMSIG(outcome) == SIGKILL : outcome == 0);
    return WIFSIGNALED(outcome);
}

static bool try_failing(const scene *s, int fault, long point, gs_error *error)
{
    if (fault < FAULT_KILL) {
        faults_arm((fault_kind)fault, point);
        attempt(s, NULL, error);
        return faults_disarm();
    }
    cue_is_for_memory = fault == NO_MEMORY;
    chances_left = point;
    attempt(s, fault == CANCELLED ? &(gs_monitor){.cancelled = is_cancelled} : NULL, error);
    cue_is_for_memory = false;
    return chances_left < 0;
}

static void assert_reported(int fault, const gs_error *error)
{
    gs_status expected = fault == NO_MEMORY ? GS_MEMORY : fault == CANCELLED ? GS_CANCELLED : GS_IO;
    if (error->status != GS_OK && error->status != expected)
        fail_msg("fault %d was reported as %d: %s", fault, error->status, error->message);
}

/* Returns the number of faults that struck. */
static long sweep(region *memory, const scene *s, int fault, long stride)
{
    stride = getenv("EVERY_FAULT") ? 1 : stride;
    for (long struck = 0;; struck++) {
        region *scratch = region_child(memory);
        reset(s);
        gs_error error = {.status = GS_CANCELLED};
        bool strikes = fault == FAULT_KILL ? try_killed(s, struck * stride)
                                           : try_failing(s, fault, struck * stride, &error);
        if (fault != FAULT_KILL)
            assert_reported(fault, &error);
        if (fault != FAULT_KILL && s->kind == CREATE)
            assert_int_equal(count_files_beside(scratch, s->path), access(s->path, F_OK) == 0);
        if (!strikes || error.status == GS_OK || !is_as_before(scratch, s))
            assert_string_equal(state_of(scratch, s->path), s->fresh);
        region_close(scratch);
        if (!strikes)
            return struck;
    }
}

/* The changes from MIGRATE on make many more calls, so the sample of them is thinner. */
enum { LONG_CHANGE_STRIDE = 11 };

static long sweep_changes(region *memory, int fault, long stride)
{
    long struck = 0;
    for (change_kind kind = 0; kind < CHANGE_COUNT; kind++) {
        scene s = set_scene(memory, kind);
        struck += sweep(memory, &s, fault, kind >= MIGRATE ? LONG_CHANGE_STRIDE * stride : stride);
    }
    print_message("%ld faults struck\n", struck);
    return struck;
}

TEST(an_input_or_output_error)
{
    assert_true(sweep_changes(memory, FAULT_IO_ONCE, 4) >= 200);
}

TEST(a_disk_that_stops_working)
{
    assert_true(sweep_changes(memory, FAULT_IO_STAYS, 6) >= 150);
}

TEST(a_full_disk)
{
    assert_true(sweep_changes(memory, FAULT_DISK_FULL, 6) >= 100);
}

TEST(a_failed_allocation)
{
    assert_true(sweep_changes(memory, NO_MEMORY, 109) >= 550);
}

TEST(a_kill)
{
    assert_true(sweep_changes(memory, FAULT_KILL, 4) >= 200);
}

TEST(a_cancellation)
{
    assert_true(sweep_changes(memory, CANCELLED, 5) >= 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_input_or_output_error),
        cmocka_unit_test(a_disk_that_stops_working),
        cmocka_unit_test(a_full_disk),
        cmocka_unit_test(a_failed_allocation),
        cmocka_unit_test(a_kill),
        cmocka_unit_test(a_cancellation),
    };
    return cmocka_run_group_tests(tests, install, NULL);
}
