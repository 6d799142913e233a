/* Measures how new a batch is, before anything is learned from it. */
#ifndef API_NOVELTY_H
#define API_NOVELTY_H

#include "store/commit.h"

/* `arrivals` are the batch's sentences in order, repeats included. */
novelty novelty_measure(region *memory, const revision *next, const id_list *arrivals,
                        unsigned threads);

#endif
