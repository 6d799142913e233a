/* The index of sentences by the rules that their derivations use. */
#include "store/codec.h"
#include "store/sql.h"
#include "store/tallies/tallies.h"
#include "store/tallies/tally.h"

static const char USERS[] = {
#include "src/store/tallies/users.sql.inc"
};

typedef struct {
    region *memory;
    const grammar *grammar;
    uint32_t *last_user; /* by rule, the last sentence for which it was dealt with */
    entry_list mentions; /* a stored rule, and twice a sentence, plus 1 if it ceased to use it */
} user_counter;

static void mention_rules(user_counter *c, const sentence *s, derivation tree, bool ceased)
{
    vec_reserve(c->memory, &c->mentions, c->mentions.count + tree.length);
    for (const rule_id *id = tree.rules; id < tree.rules + tree.length; id++)
        if (c->last_user[*id] != s->origin) {
            c->last_user[*id] = s->origin;
            c->mentions.at[c->mentions.count++] =
                (table_entry){c->grammar->rules.at[*id].origin, 2 * (int64_t)s->origin + ceased};
        }
}

/* Mentioning a rule again does no harm, and keeps the latest derivations first in line. */
static void mention_changes(user_counter *c, const sentence *s)
{
    if (s->count && s->stored_count && derivations_equal(s->tree, s->stored_tree))
        return;
    if (s->count)
        mention_rules(c, s, s->tree, false);
    if (s->stored_count)
        mention_rules(c, s, s->stored_tree, true);
}

static void pack_mentions(region *memory, const entry_list *mentions, tally *out)
{
    int64_t previous = 0;
    for_each (entry, mentions) {
        if (!out->rows.count || vec_last(&out->rows).key != entry->key) {
            vec_push(memory, &out->rows, (table_entry){entry->key, 0});
            previous = 0;
        }
        pack_number(memory, &out->packed, (uint32_t)(entry->value - previous));
        previous = entry->value - entry->value % 2;
        vec_last(&out->rows).value = (int64_t)out->packed.count;
    }
}

void count_rule_users(region *memory, const change_list *changes, run_rows *rows)
{
    region *scratch = region_child(memory);
    const grammar *g = changes->grammar;
    user_counter c = {scratch, g, NEW(scratch, uint32_t, g->rules.count), {0}};
    for_each (s, changes)
        mention_changes(&c, s);
    sort_entries(scratch, &c.mentions);
    pack_mentions(memory, &c.mentions, &rows->rule_users);
    region_close(scratch);
}

/* Replaces `mentions` with a row's: each twice a sentence, plus 1 if it ceased. */
static void read_mentions(gs_store *store, region *memory, sql_query *row, id_list *mentions)
{
    size_t size, kept = 0;
    const void *packed = sql_get_blob(row, 1, &size);
    mentions->count = 0;
    if (!unpack_numbers(memory, packed, size, mentions))
        store_damaged(store, memory, "a list of a rule's sentences is cut short");
    uint32_t previous = 0;
    for_each (number, mentions) {
        uint32_t current = *number == USERS_RESTART ? 0 : previous + *number;
        previous = current - current % 2;
        if (current)
            mentions->at[kept++] = current;
    }
    mentions->count = kept;
}

/* `rows` has each rule's rows together, the latest first. */
static void visit_users(gs_store *store, region *scratch, sql_query *rows, size_t limit,
                        user_visitor *visit, void *visitor)
{
    table *last_rule = table_new(scratch); /* by sentence: 1 + the last rule that mentioned it */
    id_list mentions = {0};
    while (limit && sql_next(rows)) {
        int64_t used = sql_get_below(rows, 0, STORED_ID_BOUND);
        read_mentions(store, scratch, rows, &mentions);
        for (size_t i = mentions.count; limit && i-- > 0;) {
            uint32_t user = mentions.at[i] / 2;
            int64_t *last = table_at(last_rule, user);
            if (*last != 1 + used && mentions.at[i] % 2 == 0) {
                visit(visitor, (uint32_t)used, user);
                limit--;
            }
            *last = 1 + used;
        }
    }
}

typedef struct {
    region *memory;
    id_list *found;
} user_collector;

static void collect_user(void *visitor, uint32_t used, uint32_t user)
{
    (void)used;
    const user_collector *collector = visitor;
    vec_push(collector->memory, collector->found, user);
}

void tallies_users(gs_store *store, region *memory, uint32_t stored_rule, size_t limit,
                   id_list *found)
{
    region *scratch = region_child(memory);
    sql_query *rows = sql_bind(sql_prepare(store, scratch, USERS, "users"), sql_int(stored_rule));
    visit_users(store, scratch, rows, limit, collect_user, &(user_collector){memory, found});
    region_close(scratch);
}

void tallies_visit_users(gs_store *store, region *memory, user_visitor *visit, void *visitor)
{
    region *scratch = region_child(memory);
    visit_users(store, scratch, sql_prepare(store, scratch, USERS, "all_users"), SIZE_MAX, visit,
                visitor);
    region_close(scratch);
}
