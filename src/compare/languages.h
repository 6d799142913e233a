/* Compares languages by drawing sentences from one grammar and parsing them with another. */
#ifndef COMPARE_LANGUAGES_H
#define COMPARE_LANGUAGES_H

#include "grammar/parser.h"

/* A grammar whose shortest sentence has more words than this is not drawn from. */
enum { LONGEST_DRAW = 10000 };

typedef enum { ACCEPTED, REJECTED, UNDECIDED /* for want of budget */ } verdict;

/* Judges sentences in the words of any grammar. */
typedef struct {
    region *memory;
    const grammar *g;
    chart *chart;
    symbol_id goal;
    uint64_t work; /* chart steps so far */
    id_list words; /* scratch, as is the next */
    VEC(const char *) spellings;
} acceptor;

acceptor acceptor_new(region *memory, const grammar *g, symbol_id goal);
verdict acceptor_judge(acceptor *judge, const grammar *from, const symbol_id *words,
                       uint32_t length);

#endif
