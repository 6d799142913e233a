#include "text/recut.h"

#include "text/log_records.h"

struct recutter {
    gs_input input;
    collector into;
    reader current; /* has no memory between readings */
};

recutter *recutter_new(backlog *into, tokeniser *splitter)
{
    recutter *cutting = NEW(into->memory, recutter, 1);
    cutting->input.skip_bad = true;
    cutting->into = (collector){into->memory, splitter, .waiting = into};
    collector_begin(&cutting->into);
    collector_add_source(&cutting->into, "");
    backlog_add_source(into, "");
    return cutting;
}

void recutter_add(recutter *cutting, int64_t id, const char *raw, int64_t time, bool already_cut)
{
    reader *r = &cutting->current;
    if (!r->memory) {
        *r = (reader){region_child(cutting->into.parent), &cutting->input, "",
                      .into = &cutting->into, .is_stored = true};
        log_cutter *cutter = tokeniser_log(cutting->into.splitter);
        r->log = cutter ? log_records_new(r, cutter) : NULL;
    }
    reader_add(r, (found_sentence){slice_of(raw), (uint64_t)id, already_cut, .known_time = &time});
}

void recutter_flush(recutter *cutting)
{
    if (cutting->current.log)
        log_records_flush(cutting->current.log);
    region_close(cutting->current.memory);
    cutting->current = (reader){0};
}
