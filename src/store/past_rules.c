#include "store/past_rules.h"

#include "store/codec.h"
#include "store/tallies/runs.h"

static const char PAST_RULES[] = {
#include "src/store/past_rules.sql.inc"
};

/* The view past_rule knows this number too. */
enum { RULES_PER_BUCKET = 128 };
enum { TO_VERSION, BUCKET, PIECE, COUNTS, PRIOR };

static int by_row(const past_rule *a, const past_rule *b)
{
    int order = ORDER(pair_key(a->to_version, a->rule / RULES_PER_BUCKET),
                      pair_key(b->to_version, b->rule / RULES_PER_BUCKET));
    return order ? order : ORDER(a->weight.prior, b->weight.prior);
}

static int by_row_then_rule(const void *left, const void *right)
{
    int order = by_row(left, right);
    return order ? order : ORDER(((const past_rule *)left)->rule, ((const past_rule *)right)->rule);
}

static tally_entry entry_of(gs_store *store, region *memory, const past_rule *state)
{
    uint32_t age = state->to_version - state->from_version;
    if (!age || age > UINT32_MAX / RULES_PER_BUCKET)
        store_damaged(store, memory, "the history of a rule is out of order");
    return (tally_entry){.item = age * RULES_PER_BUCKET + state->rule % RULES_PER_BUCKET,
                         .frequency = state->weight.frequency};
}

void past_rules_add(gs_store *store, region *memory, past_rule_list *states)
{
    region *scratch = region_child(memory);
    vec_sort(states, by_row_then_rule);
    sql_rows *out = sql_prepare_rows(store, scratch, PAST_RULES, "add");
    tally entries = {0};
    int64_t piece = 0;
    for_each (state, states) {
        vec_push(scratch, &entries, entry_of(store, scratch, state));
        if (state < &vec_last(states) && by_row(state, state + 1) == 0)
            continue;
        packed_tally packed = tally_pack(scratch, TALLY_WORDS, &entries);
        const char *bytes = packed.bytes.at;
        for_each (row, &packed.rows) {
            sql_add(out, sql_int(state->to_version), sql_int(state->rule / RULES_PER_BUCKET),
                    sql_int(piece++), sql_blob(bytes, row->size), sql_real(state->weight.prior));
            bytes += row->size;
        }
        bool goes_on = state < &vec_last(states) && state[1].to_version == state->to_version &&
                       state[1].rule / RULES_PER_BUCKET == state->rule / RULES_PER_BUCKET;
        piece = goes_on ? piece : 0;
        entries.count = 0;
        vec_free(&packed.rows);
        vec_free(&packed.bytes);
    }
    sql_flush(out);
    region_close(scratch);
}

void past_rules_migrate(gs_store *store, region *memory)
{
    region *scratch = region_child(memory);
    past_rule_list states = {0};
    for (sql_query *row = sql_prepare(store, scratch, PAST_RULES, "format_1"); sql_next(row);)
        vec_push(scratch, &states,
                 (past_rule){(uint32_t)sql_get_below(row, 0, STORED_ID_BOUND),
                             (uint32_t)sql_get_below(row, 1, STORED_ID_BOUND),
                             (uint32_t)sql_get_below(row, 2, STORED_ID_BOUND),
                             {sql_get_below(row, 3, STORED_COUNT_BOUND), sql_get_real(row, 4)}});
    past_rules_add(store, scratch, &states);
    region_close(scratch);
    sql_script(store, memory, sql_named(memory, PAST_RULES, "drop_format_1"));
}

static void read_later_rows(past_weights *past, region *scratch)
{
    sql_query *row = sql_prepare(past->store, scratch, PAST_RULES, "later");
    sql_bind(row, sql_int(MAX(past->version, past->read_up_to)));
    for (tally entries = {0}; sql_next(row); entries.count = 0) {
        past->read_up_to = sql_get_int(row, TO_VERSION);
        double prior = sql_get_real(row, PRIOR);
        runs_unpack(past->store, scratch, TALLY_WORDS, row, &entries);
        for_each (entry, &entries) {
            if (entry->frequency < 0 || !(prior >= 0 && prior < 1e100))
                store_damaged(past->store, scratch, "a rule's earlier weight is out of range");
            if (past->read_up_to - entry->item / RULES_PER_BUCKET > past->version)
                continue;
            uint64_t stored =
                (uint64_t)entry->subject * RULES_PER_BUCKET + entry->item % RULES_PER_BUCKET;
            *table_at(past->places, stored) = (int64_t)past->weights.count;
            vec_push(past->memory, &past->weights, (stored_weight){entry->frequency, prior});
        }
    }
}

stored_weight past_weight(past_weights *past, uint32_t stored, int64_t since)
{
    if (!past->places) {
        past->places = table_new(past->memory);
        vec_push(past->memory, &past->weights, (stored_weight){0});
    }
    if (since > past->read_up_to) {
        region *scratch = region_child(past->memory);
        read_later_rows(past, scratch);
        region_close(scratch);
        past->read_up_to = MAX(past->read_up_to, since);
    }
    return past->weights.at[table_get(past->places, stored, 0)];
}
