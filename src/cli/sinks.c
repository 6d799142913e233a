#include "cli/sinks.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/monitor.h"
#include "cli/output.h"
#include "cli/run.h"

static struct {
    void (*lay_out)(const json_t *report); /* NULL under --json */
    json_t *last;
} reports;

static bool take_report(void *context, const char *bytes, size_t size)
{
    (void)context;
    json_decref(reports.last);
    reports.last = allocated(json_loadb(bytes, size, JSON_ALLOW_NUL, NULL));
    monitor_clear();
    if (reports.lay_out) {
        reports.lay_out(reports.last);
    } else {
        write_json(stdout, bytes, size);
        putchar('\n');
    }
    fflush(stdout);
    return output_is_wanted();
}

const gs_sink *report_sink(const invocation *call, void (*lay_out)(const json_t *report))
{
    static const gs_sink sink = {.write = take_report};
    reports.lay_out = call->json ? NULL : lay_out;
    return &sink;
}

const json_t *last_report(void)
{
    return reports.last;
}

static struct {
    FILE *stream;
    char *bytes;
    size_t size;
} document;

static bool take_document_piece(void *context, const char *bytes, size_t size)
{
    (void)context;
    allocated(fwrite(bytes, 1, size, document.stream) == size ? document.stream : NULL);
    return true;
}

static bool goes_to_file(const invocation *call)
{
    return call->output_path && strcmp(call->output_path, "-") != 0;
}

static bool are_one_file(const char *path, const char *other_path)
{
    struct stat file, other;
    return stat(path, &file) == 0 && stat(other_path, &other) == 0 && file.st_dev == other.st_dev &&
           file.st_ino == other.st_ino;
}

const gs_sink *document_sink(const invocation *call)
{
    static const gs_sink sink = {.write = take_document_piece};
    if (goes_to_file(call) && are_one_file(call->output_path, call->store_path))
        fail("%s is the store itself; give --output another file", call->output_path);
    document.stream = allocated(open_memstream(&document.bytes, &document.size));
    return &sink;
}

static bool write_and_close(FILE *file, const char *bytes, size_t size)
{
    bool written = file && fwrite(bytes, 1, size, file) == size;
    return file && fclose(file) == 0 && written;
}

/* Writes beside the old file and then takes its place, so that a failure leaves it whole. */
static bool replace_file(const char *path, mode_t mode, const char *bytes, size_t size)
{
    char *target = allocated(realpath(path, NULL)), *temporary;
    allocated(asprintf(&temporary, "%s.XXXXXX", target) < 0 ? NULL : temporary);
    int file = access(target, W_OK) == 0 ? mkstemp(temporary) : -1;
    bool done = file >= 0 && write_and_close(fdopen(file, "w"), bytes, size) &&
                chmod(temporary, mode & ACCESSPERMS) == 0 && rename(temporary, target) == 0;
    int cause = errno;
    if (!done && file >= 0)
        unlink(temporary);
    free(temporary);
    free(target);
    errno = cause;
    return done;
}

void write_file(const char *path, const char *bytes, size_t size)
{
    struct stat old;
    bool is_stored = stat(path, &old) == 0 && S_ISREG(old.st_mode) && old.st_size > 0;
    if (is_stored ? !replace_file(path, old.st_mode, bytes, size)
                  : !write_and_close(fopen(path, "w"), bytes, size))
        fail("cannot write %s: %s", path, strerror(errno));
}

void document_finish(const invocation *call)
{
    allocated(fclose(document.stream) ? NULL : document.bytes);
    monitor_clear();
    if (goes_to_file(call))
        write_file(call->output_path, document.bytes, document.size);
    else if (isatty(STDOUT_FILENO))
        write_harmless(stdout, document.bytes, document.size, "\n\t");
    else
        fwrite(document.bytes, 1, document.size, stdout);
    free(document.bytes);
}
