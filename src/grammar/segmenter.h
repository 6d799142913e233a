/* Cuts any sentence into a frame and its slots, by the spellings of the types.
 *
 * The language holds only what is well attested. Here nothing is impossible: a kind of sentence is
 * a smoothed trigram over its symbols, and an open type draws a member that it has, or spells a new
 * one word by word. All of it follows from the rules' counts. */
#ifndef GRAMMAR_SEGMENTER_H
#define GRAMMAR_SEGMENTER_H

#include "grammar/spans.h"

/* Threads can share one while it is not counting. The grammar must outlast it. */
typedef struct segmenter segmenter;
/* One thread's working memory. */
typedef struct segment_beam segment_beam;

static inline bool has_frames(const symbol *type)
{
    return type->traits.kind && type->traits.order;
}

/* Counts the rules of the kinds that have frames, and their types' members. */
segmenter *segmenter_new(region *memory, const grammar *g);
/* Counts more uses of a rule, or fewer. */
void segmenter_count(segmenter *s, rule_id id, int64_t change);

segment_beam *segment_beam_new(region *memory, const segmenter *s);
/* Replaces `spans` with S, the likeliest kind, and its slots; with nothing if there is no kind.
 * A word may be ID_NONE if there are `spellings`. `kind`, unless ID_NONE, is the only one to try.
 * `spans` grows in the beam's region. */
void segment(segment_beam *b, const symbol_id *words, const char *const *spellings, uint32_t length,
             symbol_id kind, bracket_list *spans);

#endif
