/* A file as one sample, and a folder as its files. */
#include "text/whole.h"

#include <errno.h>
#include <fts.h>
#include <sys/stat.h>

#include "text/reader.h"

void read_whole(reader *r)
{
    source_keep_line_ends(r->lines);
    source_line all = {.text = slice_of("")};
    if (reader_next(r, &all) && all.fault)
        return;
    reader_add(r, (found_sentence){all.text, .line = 1});
    /* An empty file teaches nothing, but a validator must answer for it. */
    if (!r->added && !r->skipped && r->into->with_places)
        collector_add(r->into, (arrival){.line = 1, .raw = "", .time = NO_TIME});
}

typedef VEC(const char *) path_list;

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

static void close_walk(void *walk)
{
    fts_close(walk);
}

static void list_folder(region *memory, const char *folder, path_list *paths)
{
    char *roots[] = {region_format(memory, "%s", folder), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk)
        region_out_of_memory(memory);
    region_defer(memory, close_walk, walk);
    size_t before = paths->count;
    for (FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_level && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F)
            vec_push(memory, paths, region_format(memory, "%s", entry->fts_path));
        else if (entry->fts_errno)
            region_fail(memory, GS_IO, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
    }
    if (paths->count == before)
        region_fail(memory, GS_INPUT, "%s: the folder holds no files; check the path", folder);
}

gs_input with_folders_listed(region *memory, const gs_input *input)
{
    path_list paths = {0};
    for (size_t i = 0; i < input->path_count; i++) {
        const char *path = input->paths[i];
        struct stat file;
        if (strcmp(path, "-") != 0 && stat(path, &file) == 0 && S_ISDIR(file.st_mode))
            list_folder(memory, path, &paths);
        else
            vec_push(memory, &paths, path);
    }
    gs_input listed = *input;
    listed.paths = paths.at;
    listed.path_count = paths.count;
    return listed;
}
