/* A large log has thousands of fields that all take the same tokens. But each is found only in a
 * rule with some one word, its cue, so a sentence without that word can leave it out. */
#ifndef GRAMMAR_PARSER_CUES_H
#define GRAMMAR_PARSER_CUES_H

#include "grammar/parser/chart.h"

/* Gives the open types their cues, if there are enough of them to matter. */
void cues_build(parser *p);
/* Drops from a sentence that was just read the readings whose cues it lacks. A word keeps one. */
void cues_sift(chart *c);

/* After cues_sift. */
static inline bool cue_is_present(const chart *c, node_id type)
{
    node_id cue = c->parser->symbols.at[type].cue;
    return !cue || c->sentence_with[cue] == c->sentences;
}

#endif
