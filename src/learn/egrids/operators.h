/* The three operators. Each forecasts the model length after a move without making the move. */
#ifndef LEARN_EGRIDS_OPERATORS_H
#define LEARN_EGRIDS_OPERATORS_H

#include "grammar/model.h"
#include "learn/egrids/forecast.h"

/* Keeps a rule live that no derivation uses. Small, so that such a rule is seldom generated. */
static const double UNUSED_RULE_PRIOR = 0.125;

typedef enum { MERGE_NT, CREATE_NT, CREATE_OPTIONAL_NT, OPERATOR_COUNT } operator_kind;

/* MergeNT renames `y` to `x`. CreateNT names the bigram "x y". CreateOptionalNT lets `x` take a `y`
 * at its end. */
typedef struct {
    operator_kind kind;
    symbol_id x, y;
    double change; /* in bits */
} move;

typedef VEC(move) move_list;

/* Up to these sizes, every move that an operator has is forecast. */
static inline bool is_small_grammar(const forecaster *f)
{
    return f->before.types <= 32 && f->grammar->totals.mentions <= 32768;
}

/* Replaces `moves` with an operator's moves, best first. The first `wanted`, at least, carry exact
 * forecasts; the rest may carry estimates. */
void operator_survey(forecaster *f, operator_kind kind, size_t wanted, region *memory,
                     move_list *moves);
/* False if the move cannot be made. */
bool operator_forecast(forecaster *f, move chosen, census *after);
void operator_apply(model *m, move chosen);

/* Each operator's part in the three functions above. The lists are unsorted estimates. */
void merge_nt_list(const forecaster *f, region *memory, move_list *moves);
bool merge_nt_forecast(forecaster *f, symbol_id kept, symbol_id gone, census *after);
void merge_nt_apply(model *m, symbol_id kept, symbol_id gone);

void create_nt_list(const forecaster *f, region *memory, move_list *moves);
bool create_nt_forecast(forecaster *f, symbol_id x, symbol_id y, census *after);
void create_nt_apply(model *m, symbol_id x, symbol_id y);

void optional_nt_list(const forecaster *f, region *memory, move_list *moves);
bool optional_nt_forecast(forecaster *f, symbol_id x, symbol_id y, census *after);
void optional_nt_apply(model *m, symbol_id x, symbol_id y);

/* BF(X,Y) by pair_key: how often each bigram without S could be replaced. */
table *bigram_frequencies(region *memory, const grammar *g);

#endif
