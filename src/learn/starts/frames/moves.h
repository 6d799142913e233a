/* The moves that relabel many segments at once. Every utterance must be labelled. */
#ifndef LEARN_STARTS_FRAMES_MOVES_H
#define LEARN_STARTS_FRAMES_MOVES_H

#include "learn/starts/frames/hsmm.h"

/* ---- Judged by the likelihood ---- */

/* Merges states of one kind, the best pairs first. */
void merge_states(hsmm *h);
/* Gives the uses of an expression, of one segment or several, to a state that fits their places. */
void move_expressions(hsmm *h);
/* Cuts from fillers the first or last words that another state holds. */
void cut_fillers(hsmm *h);
/* Parts a state's segments by their neighbours, or by the sort of their fillers. */
void split_states(hsmm *h);
/* Parts the fillers that come often, such as countries, from the names that share their place. */
void split_lists(hsmm *h);

/* ---- Judged by counts, where the likelihood hardly tells ---- */

/* Makes one filler of words that go together, such as "round trip". */
void join_compounds(hsmm *h);
/* Makes one name of pieces that come together again in a place for names. */
void join_fragments(hsmm *h);
/* Gives a title the article before it, where titles also stand without one. A Viterbi pass would
 * undo it. */
void join_articles(hsmm *h);

#endif
