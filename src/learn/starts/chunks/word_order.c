#include "learn/starts/chunks/word_order.h"

#define FINITE (ONLY(AUXILIARY) | ONLY(FINITE_VERB))
#define VERBS (FINITE | ONLY(VERB))
#define ADPOSITIONS (ONLY(LINKER) | ONLY(ADPOSITION))
#define DEPENDENTS                                                                                 \
    (ONLY(NOUN) | ADPOSITIONS | ONLY(VERB) | ONLY(INFINITIVE_MARKER) | ONLY(SUBORDINATOR))
#define ANY_HEAD (DEPENDENTS | FINITE | ONLY(PRONOUN) | ONLY(ADVERB) | ONLY(CLAUSE) | ONLY(ASIDE))

/* ---- Subject, verb, object, with prepositions ----
 * Most parts have two states: S_ before the verb and O_ after it. */

enum { S_DET = 1, S_MOD, S_NOUN, S_POSS, S_PRON, S_LINK, S_ADP, S_ADV, S_CONJ, S_MARK };
enum { O_DET = S_MARK + 1, O_MOD, O_NOUN, O_POSS, O_PRON, O_LINK, O_ADP, O_ADV, O_CONJ, O_MARK };
enum { AUX = O_MARK + 1, INVERTED, TENSED, PLAIN, TO, THAT };

/* clang-format off */
/* Each shares its odds among the states with which a thing begins. */
#define SUBJECT(n) [S_DET] = (n) * .36F, [S_MOD] = (n) * .1F, [S_NOUN] = (n) * .18F, [S_PRON] = (n) * .36F
#define OBJECT(n) [O_DET] = (n) * .48F, [O_MOD] = (n) * .23F, [O_NOUN] = (n) * .23F, [O_PRON] = (n) * .06F
#define PREDICATE(n) [AUX] = (n) * .5F, [TENSED] = (n) * .5F
#define END(n) [EDGE_STATE] = (n) * .67F, [O_MARK] = (n) * .33F

static const word_order VERB_MEDIAL = {
  .states = {
    [EDGE_STATE] = {NO_CATEGORY, {SUBJECT(8), [S_ADV] = 2, [THAT] = 2, [S_ADP] = 1, [S_CONJ] = 1,
                                  PREDICATE(1), [PLAIN] = 1}},
    [S_DET]    = {DETERMINER,   {[S_NOUN] = 2, [S_MOD] = 1}},
    [S_MOD]    = {MODIFIER,     {[S_NOUN] = 4, [S_MOD] = 1}},
    [S_NOUN]   = {NOUN,         {PREDICATE(16), [S_NOUN] = 8, [S_MARK] = 8, [S_ADP] = 4, [S_LINK] = 4,
                                 [S_CONJ] = 2, [EDGE_STATE] = 2, [S_POSS] = 1}},
    [S_POSS]   = {POSSESSIVE,   {[S_NOUN] = 2, [S_MOD] = 1}},
    [S_PRON]   = {PRONOUN,      {PREDICATE(16), [S_ADV] = 1}},
    [S_LINK]   = {LINKER,       {[S_DET] = 2, [S_MOD] = 1, [S_NOUN] = 1}},
    [S_ADP]    = {ADPOSITION,   {[S_DET] = 2, [S_MOD] = 1, [S_NOUN] = 1}},
    [S_ADV]    = {ADVERB,       {[S_MARK] = 4, SUBJECT(2), PREDICATE(2), [EDGE_STATE] = 1}},
    [S_CONJ]   = {CONJUNCTION,  {SUBJECT(1)}},
    [S_MARK]   = {PUNCTUATION,  {SUBJECT(8), PREDICATE(4), [THAT] = 1, [S_CONJ] = 1, [S_ADV] = 1}},
    [AUX]      = {AUXILIARY,    {[PLAIN] = 8, [O_ADV] = 4, OBJECT(4), [INVERTED] = 1}},
    [INVERTED] = {PRONOUN,      {[PLAIN] = 1}},
    [TENSED]   = {FINITE_VERB,  {OBJECT(8), [O_ADP] = 2, [TO] = 1, [THAT] = 1, SUBJECT(1), [O_ADV] = 1,
                                 END(1)}},
    [PLAIN]    = {VERB,         {OBJECT(16), [O_ADP] = 8, END(4), [TO] = 2, [O_ADV] = 2, [THAT] = 1,
                                 [PLAIN] = 1}},
    [TO]       = {INFINITIVE_MARKER, {[PLAIN] = 1}},
    [THAT]     = {SUBORDINATOR, {SUBJECT(2), PREDICATE(1)}},
    [O_DET]    = {DETERMINER,   {[O_NOUN] = 2, [O_MOD] = 1}},
    [O_MOD]    = {MODIFIER,     {[O_NOUN] = 8, [O_MOD] = 2, END(1)}},
    [O_NOUN]   = {NOUN,         {END(24), [O_NOUN] = 16, [O_ADP] = 12, [O_LINK] = 8, [O_CONJ] = 4,
                                 [TO] = 2, [PLAIN] = 2, [THAT] = 2, [O_ADV] = 2, [O_POSS] = 1}},
    [O_POSS]   = {POSSESSIVE,   {[O_NOUN] = 2, [O_MOD] = 1}},
    [O_PRON]   = {PRONOUN,      {END(8), [O_ADP] = 4, [O_ADV] = 2, [TO] = 1}},
    [O_LINK]   = {LINKER,       {OBJECT(1)}},
    [O_ADP]    = {ADPOSITION,   {OBJECT(16), [PLAIN] = 1}},
    [O_ADV]    = {ADVERB,       {[PLAIN] = 4, END(2), OBJECT(1), [O_ADP] = 1}},
    [O_CONJ]   = {CONJUNCTION,  {OBJECT(4), SUBJECT(2), [PLAIN] = 1, PREDICATE(1)}},
    [O_MARK]   = {PUNCTUATION,  {SUBJECT(4), OBJECT(2), [O_CONJ] = 2, [THAT] = 2, [O_ADP] = 1,
                                 [PLAIN] = 1, [O_ADV] = 1}},
  },
  .chunk_goes_on = {
    [DETERMINER] = ONLY(MODIFIER) | ONLY(NOUN),
    [POSSESSIVE] = ONLY(MODIFIER) | ONLY(NOUN),
    [MODIFIER]   = ONLY(MODIFIER) | ONLY(NOUN) | ONLY(POSSESSIVE),
    [NOUN]       = ONLY(MODIFIER) | ONLY(NOUN) | ONLY(POSSESSIVE),
  },
  .valencies = {
    [NOUN_PHRASE] = {.takes = {
        [AFTER_HEAD] = ONLY(NOUN) | ONLY(LINKER) | ONLY(VERB) | ONLY(ASIDE),
        [AFTER_DEPENDENT] = ADPOSITIONS, [AFTER_CONJUNCTION] = ONLY(NOUN)}},
    [ADPOSITIONAL_PHRASE] = {.takes = {
        [AFTER_HEAD] = ANY_HEAD,
        [AFTER_DEPENDENT] = ONLY(NOUN) | ONLY(PRONOUN) | ONLY(VERB)}},
    [VERB_PHRASE] = {.takes = {
        [AFTER_HEAD] = ANY_HEAD, [AFTER_DEPENDENT] = ANY_HEAD,
        [AFTER_MARK] = DEPENDENTS, [AFTER_CONJUNCTION] = DEPENDENTS | FINITE}},
    [SUBORDINATE_CLAUSE] = {.takes = {
        [AFTER_HEAD] = ANY_HEAD & ~ONLY(PRONOUN),
        [AFTER_DEPENDENT] = ADPOSITIONS}},
  },
  .in_first_subject = ONLY(NOUN) | ADPOSITIONS | ONLY(CONJUNCTION) | ONLY(ADVERB) | ONLY(ASIDE) |
                      ONLY(VERB),
  .in_subject = ONLY(NOUN) | ADPOSITIONS | ONLY(CONJUNCTION) | ONLY(ADVERB) | ONLY(ASIDE),
};

/* ---- The verb, then its dependents, most of them marked by an adposition ---- */

enum { V_AUX = 1, V_VERB, V_ADP, V_NOUN, V_LINK, V_DET, V_ADV, V_THAT, V_MARK };

#define DEPENDENT(n) [V_ADP] = (n) * .7F, [V_THAT] = (n) * .09F, [V_ADV] = (n) * .09F

static const word_order VERB_OUTERMOST = {
  .states = {
    [EDGE_STATE] = {NO_CATEGORY, {[V_AUX] = 8, [V_VERB] = 4, [V_THAT] = 1, [V_NOUN] = 1}},
    [V_AUX]  = {AUXILIARY,    {[V_VERB] = 4, [V_AUX] = 2, [V_NOUN] = 1}},
    [V_VERB] = {VERB,         {DEPENDENT(16), [V_VERB] = 2, [V_NOUN] = 2, [V_MARK] = 1,
                               [EDGE_STATE] = 1}},
    [V_ADP]  = {ADPOSITION,   {[V_NOUN] = 8, [V_ADP] = 1}},
    [V_NOUN] = {NOUN,         {[V_LINK] = 4, [V_NOUN] = 2, DEPENDENT(2), [V_MARK] = 2, [EDGE_STATE] = 2,
                               [V_AUX] = 1, [V_VERB] = 1, [V_DET] = 1}},
    [V_LINK] = {LINKER,       {[V_NOUN] = 8, [V_ADP] = 1}},
    [V_DET]  = {DETERMINER,   {DEPENDENT(1), [V_MARK] = 1, [EDGE_STATE] = 1}},
    [V_ADV]  = {ADVERB,       {DEPENDENT(1), [V_MARK] = 1, [EDGE_STATE] = 1}},
    [V_THAT] = {SUBORDINATOR, {[V_VERB] = 2, [V_AUX] = 1}},
    [V_MARK] = {PUNCTUATION,  {[V_ADP] = 4, [V_THAT] = 4, [V_VERB] = 1, [V_ADV] = 1, [V_NOUN] = 1}},
  },
  .chunk_goes_on = {[NOUN] = ONLY(NOUN) | ONLY(DETERMINER)},
  .valencies = {
    [NOUN_PHRASE] = {.takes = {
        [AFTER_HEAD] = ONLY(NOUN) | ONLY(LINKER) | VERBS,
        [AFTER_DEPENDENT] = ONLY(ASIDE) | ONLY(LINKER) | VERBS}},
    [ADPOSITIONAL_PHRASE] = {.takes = {
        [AFTER_HEAD] = ANY_HEAD, [AFTER_DEPENDENT] = ONLY(NOUN)},
        .bare = ADPOSITIONS},
    [VERB_PHRASE] = {.takes = {
        [AFTER_HEAD] = ANY_HEAD, [AFTER_DEPENDENT] = ANY_HEAD},
        .bare = VERBS | ONLY(SUBORDINATOR)},
    [SUBORDINATE_CLAUSE] = {.takes = {
        [AFTER_HEAD] = ANY_HEAD}, .bare = ONLY(VERB) | ONLY(SUBORDINATOR)},
  },
};
/* clang-format on */

const word_order *const WORD_ORDER[WORD_ORDERS] = {&VERB_MEDIAL, &VERB_OUTERMOST};
