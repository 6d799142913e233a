#include "text/fingerprint.h"

#include "base/interner.h"

fingerprint *fingerprint_new(region *memory, spool *digests)
{
    fingerprint *print = NEW(memory, fingerprint, 1);
    *print = (fingerprint){
        .field = "", .digests = digests, .offset = spool_size(digests), .first_spooled = 1};
    return print;
}

void fingerprint_add(fingerprint *print, const char *line, size_t size, bool unfinished)
{
    line_digests before = print->latest, *now = &print->latest;
    now->own = hash_bytes(line, size, 0);
    now->so_far = hash_bytes(&now->own, sizeof now->own, before.so_far);
    memcpy(spool_extend(print->digests, sizeof *now), now, sizeof *now);
    print->seen++;
    print->bytes += size + !unfinished;
    if (!size)
        return;
    print->lines = print->seen;
    print->unfinished = unfinished && !print->is_whole;
    print->last = *now;
    print->before_last = before;
    if (!print->telling_line && print->bytes >= TELLING_BYTES) {
        print->telling_line = print->seen;
        print->opening = now->so_far;
    }
}

line_digests fingerprint_line(const fingerprint *print, int64_t line)
{
    line_digests found = {0};
    uint64_t offset = print->offset + (uint64_t)(line - print->first_spooled) * sizeof found;
    if (line >= print->first_spooled && line <= print->seen)
        memcpy(&found, spool_at(print->digests, offset, sizeof found), sizeof found);
    return found;
}

void fingerprint_forget_lines(fingerprint *print)
{
    print->offset = 0;
    print->first_spooled = print->seen + 1;
}
