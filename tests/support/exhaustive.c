#include "support/exhaustive.h"

#include <math.h>

#include "grammar/edit.h"

static const double ROUNDING = 1e-6;

static double bits_of_child(region *memory, const model *m, move tried)
{
    region *scratch = region_child(memory);
    model *child = model_copy(scratch, m);
    operator_apply(child, tried);
    double bits = census_bits(census_of(child->grammar));
    region_close(scratch);
    return bits;
}

move exhaustive_best_move(region *memory, const model *m, operator_kind kind)
{
    region *scratch = region_child(memory);
    forecaster *f = forecaster_new(scratch, m->grammar, census_of(m->grammar));
    move best = {kind, 0, 0, INFINITY};
    for (symbol_id x = START_SYMBOL + 1; x < m->grammar->symbols.count; x++)
        for (symbol_id y = kind == MERGE_NT ? x + 1 : 1; y < m->grammar->symbols.count; y++) {
            move tried = {kind, x, y, 0};
            census unread;
            if (!operator_forecast(f, tried, &unread)) /* asked only whether it is a move */
                continue;
            tried.change = bits_of_child(scratch, m, tried) - census_bits(f->before);
            best = tried.change < best.change - ROUNDING ? tried : best;
        }
    region_close(scratch);
    return best;
}

void exhaustive_search(region *memory, model *m)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (operator_kind mode = 0; mode < OPERATOR_COUNT; mode++)
            for (move best; (best = exhaustive_best_move(memory, m, mode)).change < -ROUNDING;) {
                operator_apply(m, best);
                model_refresh(m);
                changed = true;
            }
    }
}
