/* Moves that relabel many segments at once, where changing one at a time would never pay. */
#ifndef LEARN_STARTS_FRAMES_BLOCKS_H
#define LEARN_STARTS_FRAMES_BLOCKS_H

#include "learn/starts/frames/hsmm.h"

/* Gives the uses of one expression, of one segment or several, to a state that fits their places.
 */
void blocks_move_expressions(hsmm *h);
void blocks_join_compounds(hsmm *h);
void blocks_cut_fillers(hsmm *h);
void blocks_split_lists(hsmm *h);
void blocks_join_fragments(hsmm *h);
void blocks_widen_titles(hsmm *h);
/* Makes a new state of a state's segments next to one neighbour, or with fillers of one sort. */
void blocks_split_states(hsmm *h);

#endif
