/* One line of search: a trial, the means to change it, and an account of the work done. */
#ifndef LEARN_SEARCH_CLIMBER_H
#define LEARN_SEARCH_CLIMBER_H

#include "base/random.h"
#include "grammar/parser.h"
#include "learn/search/moves.h"
#include "learn/search/trial.h"

/* Smaller gains are rounding errors. */
static const double LEAST_GAIN = 1e-3;
/* Scores that are closer than this, in bits, are taken for variants of one grammar. */
static const double CLEAR_GAIN = 3;

/* How a descent ranks the moves that pay. Starts differ in it, and so in their mistakes. */
typedef struct {
    double weights[MOVE_KINDS]; /* multiply the gains */
    double jitter;              /* and so does a random factor, up to one plus this */
} taste;

typedef struct {
    region *memory;
    model *trial; /* in a child of `memory` */
    planner *planner;
    random_source random;
    taste taste;
    uint64_t work, budget; /* a unit is about one symbol of a rule, read once */
} climber;

/* Climbs from a copy of `m`, with an even taste. */
climber climber_begin(region *memory, const model *m, random_source random, uint64_t budget);
/* Goes on from a copy of `m`, which may be the climber's own trial. */
void climber_restart(climber *c, const model *m);

void climber_vary_taste(climber *c);

/* These count their work. */
void climber_forecast(climber *c, move *m);
void climber_make(climber *c, const move *m);
void climber_refresh(climber *c);
chart *climber_chart(climber *c, const grammar *g, region *memory);
parse_result climber_parse(climber *c, chart *ch, symbol_id goal, phrase text, rule_id banned);

static inline bool climber_is_spent(const climber *c)
{
    return c->work >= c->budget;
}

/* survey.c: the moves worth a forecast, with rough gains. They last as long as `memory` and the
 * trial. */
move_list propose_moves(climber *c, region *memory);

/* undo.c. Each takes a refreshed trial. */
/* Inlines and splits types where that pays, and returns whether it did anywhere. */
bool reshape_types(climber *c);
/* Gives each slot of one-off values a type of its own. The score cannot see that ids and ports are
 * spelled differently, and would save a few bits by mixing them. */
void separate_slots(climber *c);
/* Inlines a type everywhere, whatever that costs. */
void dissolve_type(climber *c, symbol_id type);

/* latent.c: splits the types whose uses depend on each other, however far apart they are. */
void split_by_hidden_labels(climber *c);

/* rederive.c. Each takes a refreshed trial and leaves it so. */
/* Each drops rules where that pays, and returns whether it did: those whose bodies the others
 * derive, and those of at most so many uses whose sentences can be derived without them. */
bool drop_derivable_rules(climber *c);
bool drop_avoidable_rules(climber *c, int64_t most_uses);
/* Gives each sentence its likeliest derivation. */
void reparse(climber *c);
/* Derives each sentence that has a count and no derivation, by new rules if need be. */
void derive_admitted(climber *c);
/* The same, but a sentence that does not parse gets one rule for all its words. */
void derive_as_exceptions(climber *c);

/* noise.c: the sentences that need rare rules only because a word was dropped or doubled. Unless
 * `known_noisy`, none if there is too little evidence. The list is in the climber's region. */
id_list find_noise(climber *c, bool known_noisy);

/* classes.c: makes word classes, whatever they cost at first. `coarseness` is from 0 to 1. */
void class_by_neighbours(climber *c, double coarseness);
/* templates.c: joins the rules that differ only in words that look like values or have at most so
 * many mentions, with a new class for each place where they do. */
void make_templates(climber *c, uint32_t most_mentions);

/* descend.c: makes moves until none pays or the budget is spent, and refreshes the trial. */
void descend(climber *c);

/* Parses again, drops rules of any frequency and descends, for as long as that pays. */
void settle(climber *c);

/* kicks.c: iterated local search. Makes a random change that a descent would not, descends, and
 * goes back if that is much worse, until `patience` kicks in a row bring no clear gain or they
 * have taken `budget`. */
void improve(climber *c, unsigned patience, uint64_t budget);

#endif
