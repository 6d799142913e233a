#include "cli/monitor.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#include "cli/output.h"

/* Work that ends sooner shows nothing; after that the line changes as fast as it can be read. */
static const double FIRST_DRAWING_SECONDS = 0.3, REDRAWING_SECONDS = 0.1;

static atomic_int caught_signal;
static bool signals_are_routine;
static struct {
    bool wanted, visible;
    double next_drawing;
} progress;

/* A signal that lands just before a read or write blocks would go unseen, so an alarm keeps
 * interrupting such calls until the process ends. */
static void on_signal(int number)
{
    if (number != SIGALRM)
        caught_signal = number;
    alarm(1);
}

static void catch_signals(void)
{
    const struct sigaction interrupting = {.sa_handler = on_signal};
    sigaction(SIGINT, &interrupting, NULL);
    sigaction(SIGTERM, &interrupting, NULL);
    sigaction(SIGALRM, &interrupting, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* else it is under nohup */
        sigaction(SIGHUP, &interrupting, NULL);
    signal(SIGPIPE, SIG_DFL); /* a closed pipe ends the command in silence */
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is a failed write, like a full disk */
}

int monitor_signal(void)
{
    return signals_are_routine ? 0 : caught_signal;
}

void monitor_expect_signal(void)
{
    signals_are_routine = true;
}

static bool is_cancelled(void *context)
{
    (void)context;
    return caught_signal != 0;
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void on_progress(void *context, const char *stage, uint64_t done, uint64_t total)
{
    (void)context;
    fflush(stdout); /* the library may next wait for input, and a reader for these results */
    if (!progress.wanted || seconds_now() < progress.next_drawing)
        return;
    progress.next_drawing = seconds_now() + REDRAWING_SECONDS;
    progress.visible = true;
    if (total)
        fprintf(stderr, "\r%s %.0f%%\033[K", stage, 100.0 * (double)done / (double)total);
    else if (done)
        fprintf(stderr, "\r%s %" PRIu64 "\033[K", stage, done);
    else
        fprintf(stderr, "\r%s\033[K", stage);
}

void monitor_clear(void)
{
    if (progress.visible)
        fputs("\r\033[K", stderr);
    progress.visible = false;
}

void monitor_yield_to_results(void)
{
    if (progress.wanted && isatty(STDOUT_FILENO)) {
        monitor_clear();
        progress.wanted = false;
    }
}

gs_monitor monitor_start(void)
{
    catch_signals();
    progress.wanted = is_capable_terminal(stderr);
    progress.next_drawing = seconds_now() + FIRST_DRAWING_SECONDS;
    return (gs_monitor){.progress = on_progress, .cancelled = is_cancelled};
}
