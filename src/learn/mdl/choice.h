/* Chooses the start for a corpus, by the score of what each makes of a sample. */
#ifndef LEARN_MDL_CHOICE_H
#define LEARN_MDL_CHOICE_H

#include "learn/starts/start.h"

/* For the listed sentences; all, if `among` is NULL. `incumbent`, unless NULL, wins a near tie. */
const start *start_choose(region *memory, const model *corpus, const id_list *among,
                          const start *incumbent, const start_task *task);

/* A start's number in the notes of stores; NULL if there is none. */
const start *start_numbered(uint32_t number);
uint32_t start_number(const start *chosen);

#endif
