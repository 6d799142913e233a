#include "cli/run.h"

#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/monitor.h"
#include "cli/output.h"

static gs_error last_error;
static gs_store *open_store;

void print_notice(const char *message)
{
    monitor_clear();
    fputs("gramstore: ", stderr);
    write_harmless(stderr, message, strlen(message), "");
    fputc('\n', stderr);
}

/* Dying by the signal itself tells a calling shell to stop its loop too. */
static void end_if_interrupted(void)
{
    int number = monitor_signal();
    if (!number)
        return;
    print_notice("interrupted");
    signal(number, SIG_DFL);
    raise(number);
}

void check_standard_output(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return;
    end_if_interrupted();
    print_notice("cannot write to standard output");
    _exit(EXIT_ERROR);
}

bool output_is_wanted(void)
{
    return !ferror_unlocked(stdout) && !monitor_signal();
}

void fail(const char *format, ...)
{
    char message[2 * sizeof last_error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    end_if_interrupted();
    check_standard_output();
    print_notice(message);
    exit(EXIT_ERROR);
}

void require(gs_status status)
{
    if (status == GS_OK)
        return;
    gs_store_close(open_store);
    fail("%s", last_error.message);
}

void *allocated(void *block)
{
    if (!block)
        fail("out of memory");
    return block;
}

int run_verb(const verb *chosen, invocation *call)
{
    const gs_monitor monitor = monitor_start();
    call->error = &last_error;
    gs_status opening = gs_store_open(call->store_path, chosen->mode, &open_store, call->error);
    if (opening != GS_OK && chosen->run_unopened)
        return chosen->run_unopened(call);
    require(opening);
    call->store = open_store;
    gs_store_monitor(call->store, &monitor);
    int status = chosen->run(call);
    monitor_clear();
    gs_store_close(call->store);
    fflush(stdout);
    end_if_interrupted();
    return status;
}
