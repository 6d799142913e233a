/* One line of search: a trial, the means to change it, and an account of the work done. */
#ifndef LEARN_SEARCH_SEARCHER_H
#define LEARN_SEARCH_SEARCHER_H

#include "base/random.h"
#include "grammar/parser.h"
#include "learn/moves/move.h"
#include "learn/search/trial.h"

/* Smaller gains are rounding errors. */
static const double LEAST_GAIN = 1e-3;
/* Scores that are closer than this, in bits, are taken for variants of one grammar. */
static const double CLEAR_GAIN = 3;

/* How a descent ranks the moves that pay. Starts differ in it, and so in their mistakes. */
typedef struct {
    double weights[MOVE_KINDS]; /* multiply the gains */
    double jitter;              /* and so does a random factor, up to one plus this */
} move_bias;

typedef struct {
    region *memory;
    model *trial; /* in a child of `memory` */
    planner *planner;
    random_source random;
    move_bias bias;
    uint64_t work, budget; /* a unit is about one symbol of a rule, read once */
} searcher;

/* Searches from a copy of `m`, with no bias. */
searcher searcher_begin(region *memory, const model *m, random_source random, uint64_t budget);
/* Goes on from a copy of `m`, which may be the searcher's own trial. */
void searcher_restart(searcher *c, const model *m);

void searcher_vary_bias(searcher *c);

/* These count their work. */
void searcher_forecast(searcher *c, move *m);
void searcher_make(searcher *c, const move *m);
void searcher_refresh(searcher *c);
chart *searcher_chart(searcher *c, const grammar *g, region *memory);
parse_result searcher_parse(searcher *c, chart *ch, symbol_id goal, phrase text, rule_id banned);
parse_result searcher_parse_sentence(searcher *c, chart *ch, sentence_id id, rule_id banned);

static inline bool searcher_is_spent(const searcher *c)
{
    return c->work >= c->budget;
}

/* survey.c: the moves worth a forecast, with rough gains. They last as long as `memory` and the
 * trial. */
move_list propose_moves(searcher *c, region *memory);

/* reshape.c, inline.c and split.c. Each takes a refreshed trial. */
/* Inlines and splits types where that pays, and returns whether it did anywhere. */
bool reshape_types(searcher *c);
/* Gives each slot of one-off values a type of its own. The score cannot see that ids and ports are
 * spelled differently, and would save a few bits by mixing them. */
void separate_slots(searcher *c);
/* Inlines a type everywhere, whatever that costs. */
void dissolve_type(searcher *c, symbol_id type);

/* latent.c: splits the types whose uses depend on each other, however far apart they are. */
void split_by_hidden_labels(searcher *c);

/* drop.c and reparse.c. Each takes a refreshed trial and leaves it so. */
/* Each drops rules where that pays, and returns whether it did: those whose bodies the others
 * derive, and those of at most so many uses whose sentences can be derived without them. */
bool drop_derivable_rules(searcher *c);
bool drop_avoidable_rules(searcher *c, int64_t most_uses);
/* Gives each sentence its likeliest derivation. */
void reparse(searcher *c);
/* Derives each sentence that has a count and no derivation, by new rules if need be. */
void derive_admitted(searcher *c);
/* The same, but a sentence that does not parse gets one rule for all its words. */
void derive_as_exceptions(searcher *c);

/* noise.c: the sentences that need rare rules only because a word was dropped or doubled. Unless
 * `known_noisy`, none if there is too little evidence. The list is in the searcher's region. */
id_list find_noise(searcher *c, bool known_noisy);

/* classes.c: makes word classes, whatever they cost at first. `coarseness` is from 0 to 1. */
void class_by_neighbours(searcher *c, double coarseness);
/* templates.c: joins the rules that differ only in words that look like values or have at most so
 * many mentions, with a new class for each place where they do. */
void make_templates(searcher *c, uint32_t most_mentions);

/* descend.c: makes moves until none pays or the budget is spent, and refreshes the trial. */
void descend(searcher *c);

/* Parses again, drops rules of any frequency and descends, for as long as that pays. */
void settle(searcher *c);

/* perturb.c: iterated local search. Makes a random change that a descent would not, descends, and
 * goes back if that is much worse, until `patience` perturbations in a row bring no clear gain or
 * they have taken `budget`. */
void improve(searcher *c, unsigned patience, uint64_t budget);

#endif
