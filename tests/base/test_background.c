#include <stdatomic.h>

#include "base/background.h"
#include "support/check.h"

typedef struct {
    unsigned threads;
    atomic_bool cancelled, ended;
} trial;

static void fail_job(region *own, void *context)
{
    (void)context;
    region_fail(own, GS_INPUT, "the job failed");
}

static void wait_for_failure(region *scratch, void *context)
{
    const trial *t = context;
    background_wait(background_start(scratch, region_child(scratch), t->threads, fail_job, NULL));
}

TEST(a_failure_reaches_the_caller)
{
    for (unsigned threads = 1; threads <= 2; threads++) {
        gs_error error;
        assert_int_equal(region_try(memory, wait_for_failure, &(trial){.threads = threads}, &error),
                         GS_INPUT);
        assert_string_equal(error.message, "the job failed");
    }
}

static void note_end(void *context)
{
    ((trial *)context)->ended = true;
}

static void poll_for_ever(region *own, void *context)
{
    region_defer(own, note_end, context);
    for (;;)
        region_poll(own);
}

static bool is_cancelled(void *context)
{
    return ((trial *)context)->cancelled;
}

static void leave_without_waiting(region *scratch, void *context)
{
    trial *t = context;
    region_watch(scratch, &(gs_monitor){.cancelled = is_cancelled, .context = t});
    background_start(scratch, region_child(scratch), t->threads, poll_for_ever, t);
    t->cancelled = true;
    region_poll(scratch);
}

TEST(unwinding_ends_the_job_and_releases_what_it_holds)
{
    trial t = {.threads = 2};
    assert_int_equal(region_try(memory, leave_without_waiting, &t, NULL), GS_CANCELLED);
    assert_true(t.ended);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_reaches_the_caller),
        cmocka_unit_test(unwinding_ends_the_job_and_releases_what_it_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
