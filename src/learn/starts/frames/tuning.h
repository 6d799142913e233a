/* The tuning constants of the frames start. Costs and gains are natural logarithms of odds. The
 * likelihood is nearly flat across many ways to cut a sentence, so most of these are priors on what
 * a slot is; they were set on spoken requests. */
#ifndef LEARN_STARTS_FRAMES_TUNING_H
#define LEARN_STARTS_FRAMES_TUNING_H

/* ---- Bounds on work ---- */

enum {
    MOST_SEARCHED_SENTENCES = 30000, /* the rest of a corpus is only decoded */
    SEARCH_ROUNDS = 2,               /* a third adds under 0.01 to the slots' F1 */
    LABELLED_PASSES = 3,
    SAMPLE_OF_KIND = 200,    /* stored sentences that a batch loads, to know a kind's spellings */
    FEWEST_TO_RESHAPE = 100, /* new sentences, from which a batch may split and merge slots */
    LONGEST_FILLER = 12,
    MOST_FIRST_STATES = 3000, /* steps are counted in a square table */
    SPARE_STATES = 401,
    BEAM_WIDTH = 6,
    NEW_FILLER_BEAM = 3, /* the paths from which a new filler may begin */
    MERGES_TRIED = 3     /* for each state in a round */
};
static const double BEAM_FLOOR = 1e-4;
/* The chance of a new filler from which one is tried, for a class and for a fixed word. */
static const double LEAST_CLASS_NOVELTY = 0.0005, LEAST_NOVELTY = 0.003;

/* ---- Kinds ---- */

enum {
    MOST_NEW_KINDS = 16,
    KIND_SWEEPS = 15,
    SMALLEST_KIND = 20,   /* sentences: fewer teach nothing */
    WORDS_FOR_KIND = 40,  /* of a sentence; more could underflow */
    USES_OF_KIND_WORD = 5 /* in a large corpus; rarer words are names, and tell nothing */
};
static const double KIND_WORD_PRIOR = 0.1;
/* Two kinds are one if their words are this much alike. A splinter of a large kind looks less like
 * it than it is, so unequal sizes add up to the bonus. */
static const double SAME_KIND_LIKENESS = 0.7, SPLINTER_BONUS = 0.15;

/* ---- The first labelling ---- */

/* A word is common in a kind from this many uses, times the root of the kind's sentences. */
static const double COMMON_IN_KIND = 0.8;
/* A run's neighbours name its state if they have this share of a common word's uses. */
static const double CONTEXT_SHARE = 0.2;
/* A word bridges a gap unless it is this much commoner in gaps than in other kinds. */
static const double BRIDGE_ODDS = 1.5;
enum {
    LONGEST_GAP = 3,
    RARE_IN_CORPUS = 10, /* a run needs a word with fewer uses than this, */
    RARE_IN_KIND = 4     /* or than this in its kind */
};

/* ---- The model ---- */

/* The weight of the shared background in a state's lengths and shapes. */
static const double SPELLING_PRIOR = 2;
/* Uses after which a word's places in fillers are its own. */
static const double PLACE_PRIOR = 8;
/* A common word is at a filler's edge about as often as inside, so "to" cannot creep in. */
enum { EDGE_USES_GRANTED = 10 };
/* For a filler of common words alone, which is more likely wording. */
static const double WORDING_COST = 4;
/* Of all tokens: a word as common as this does not bind to its neighbours. */
static const double FUNCTION_WORD_SHARE = 0.012;
/* Distinct fillers for each use: from here on a state holds names, and below that a closed list. */
static const double DIVERSE = 0.3, LISTED = 0.15;

/* ---- Moves ---- */

/* The estimate of a merge leaves out spelling: about this for each word of a shared filler. It is
 * tried if it loses no more than the slack, and 1 for each filler. */
static const double SPELLED_WORD_COST = 8, ESTIMATE_SLACK = 10;
enum {
    SMALLEST_BLOCK = 3,
    SMALLEST_CLASS = 5, /* distinct fillers */
    SMALLEST_COMPOUND = 5,
    SMALLEST_SPLIT = 8,
    SPLIT_PARTS = 20, /* a new state takes at least one in so many of the uses */
    SMALLEST_LIST_SPLIT = 200,
    LIST_USES = 5,         /* a filler with more belongs to a list, as a country does */
    NAMES_IN_SLOT = 50,    /* distinct fillers of a state that takes in fragments */
    TITLES_IN_SLOT = 10,   /* and of one that takes in articles */
    SUBSTITUTE_WEIGHT = 3, /* stretches that one use of a state in their place vouches for */
    FRAGMENT_ODDS = 25     /* uses of a fragment for each of the whole */
};
/* Of a part's uses, those in an expression that binds it; and in a compound. */
static const double BOUND_SHARE = 0.7, COMPOUND_SHARE = 0.9;
/* The product of two parts' shares, from which they go together. */
static const double BINDING = 0.2;
/* A common city differs in its habits from the others, but is a city: the loss allowed a use. */
static const double CLASS_LEEWAY = 0.3;
/* The share of its entropy that parting a list from names may lose. */
static const double LIST_LEEWAY = 0.4;
static const double SUBSTITUTABLE_SHARE = 0.6;
/* A word's share of the common words inside fillers, from which it may begin a title; and the
 * distinct fillers for each use of a state of titles. */
static const double ARTICLE_SHARE = 0.08, TITLES = 0.8;

/* ---- Slots or wording ---- */

/* A state is wording if one filler, function words, or the first place have this share of it. */
static const double ONE_FILLER_SHARE = 0.9, FUNCTION_SHARE = 0.5, OPENING_SHARE = 0.8;
/* From this share of fillers seen once, a slot takes free values. It must then keep to its place,
 * or it is only where leftovers gather. */
static const double FREE_SHARE = 0.15, LEAST_FIXITY = 0.025;
enum {
    REPEATED = 3,           /* uses of a filler that is no accident */
    SMALLEST_OPEN_SLOT = 8, /* distinct fillers */
    SMALLEST_CONSTANT = 20, /* uses of a fixed word that may be a slot */
    LONGEST_STRAY = 2,
    SMALLEST_PHRASE = 15,
    DEEPEST_PHRASE = 3
};
/* Of a slot's uses: from this share, a fixed word elsewhere is a value too. */
static const double CONSTANT_SHARE = 0.02;
/* Of a kind's sentences: what more of them have stays in the frames, where it can be read. */
static const double LARGEST_PHRASE_SHARE = 0.13;

#endif
