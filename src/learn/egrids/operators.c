#include "learn/egrids/operators.h"

/* In a large grammar, this many estimates beyond those wanted are checked by exact forecasts. */
enum { SPARE_FORECASTS = 8 };

static const struct {
    void (*list)(const forecaster *f, region *memory, move_list *moves);
    bool (*forecast)(forecaster *f, symbol_id x, symbol_id y, census *after);
    void (*apply)(model *m, symbol_id x, symbol_id y);
    bool lists_exactly;
} OPERATORS[OPERATOR_COUNT] = {
    [MERGE_NT] = {merge_nt_list, merge_nt_forecast, merge_nt_apply, false},
    [CREATE_NT] = {create_nt_list, create_nt_forecast, create_nt_apply, true},
    [CREATE_OPTIONAL_NT] = {optional_nt_list, optional_nt_forecast, optional_nt_apply, false},
};

bool operator_forecast(forecaster *f, move chosen, census *after)
{
    const symbol *symbols = f->grammar->symbols.at;
    return symbols[chosen.x].counts.rules && symbols[chosen.y].counts.rules &&
           OPERATORS[chosen.kind].forecast(f, chosen.x, chosen.y, after);
}

void operator_apply(model *m, move chosen)
{
    OPERATORS[chosen.kind].apply(m, chosen.x, chosen.y);
}

static int best_move_first(const void *left, const void *right)
{
    const move *a = left, *b = right;
    return a->change != b->change ? ORDER(a->change, b->change)
                                  : ORDER(pair_key(a->x, a->y), pair_key(b->x, b->y));
}

/* Puts forecasts in place of the first `limit` estimates that are moves at all. */
static void forecast_leaders(forecaster *f, size_t limit, move_list *moves)
{
    size_t kept = 0;
    for_each (listed, moves) {
        if (kept < limit) {
            census after;
            region_poll(f->memory);
            if (!operator_forecast(f, *listed, &after))
                continue;
            listed->change = census_bits(after) - census_bits(f->before);
        }
        moves->at[kept++] = *listed;
    }
    moves->count = MIN(kept, limit);
    vec_sort(moves, best_move_first);
    moves->count = kept;
}

void operator_survey(forecaster *f, operator_kind kind, size_t wanted, region *memory,
                     move_list *moves)
{
    moves->count = 0;
    OPERATORS[kind].list(f, memory, moves);
    vec_sort(moves, best_move_first);
    if (!OPERATORS[kind].lists_exactly)
        forecast_leaders(f, is_small_grammar(f) ? SIZE_MAX : wanted + SPARE_FORECASTS, moves);
}
