/* Enters new sentences into their groups of contexts, and stores the pairs that they make. */
#include "store/tallies/pairs.h"

#include "store/codec.h"
#include "store/store.h"
#include "store/tallies/groups.h"

static const char PAIRS[] = {
#include "src/store/tallies/pairs.sql.inc"
};

/* Lines that differ in one word make n(n + 1) / 2 pairs each when expressions may have n words.
 * Three cover names and short phrases, at six pairs a line. */
enum { DEFAULT_PAIR_LENGTH = 3 };
/* About 60 pages, all of which a batch may rewrite; the groups of some 4,000 sentences. */
enum { MOST_RECENT_GROUPS = 16384 };

typedef struct {
    gs_store *store;
    region *memory;
    bool has_stored_groups;
    table *holders; /* of the groups met so far, by hash */
    entry_list changed;
    int64_t contexts; /* the highest id so far */
    cut_sentence partner;
    sql_query *find_holder, *find_text;
    sql_rows *add_context, *add_pair;
} pair_finder;

uint32_t pairs_longest(gs_store *store, region *memory)
{
    unsigned setting = store_pair_length(store, memory);
    return setting ? setting : DEFAULT_PAIR_LENGTH;
}

sql_query *pairs_holder_query(gs_store *store, region *memory)
{
    return sql_prepare(store, memory, PAIRS, "holder");
}

static const cut_sentence *partner_in(pair_finder *f, context_group group, int64_t holder)
{
    cut_sentence *partner = &f->partner;
    if (partner->id != holder) {
        if (!sql_next(sql_bind(f->find_text, sql_int(holder))))
            store_damaged(f->store, f->memory, "a context belongs to no sentence");
        size_t size;
        const char *text = sql_get_blob(f->find_text, 0, &size);
        partner->text.count = 0;
        vec_append(f->memory, &partner->text, text, size);
        sql_finish(f->find_text);
        prepare_cuts(f->memory, partner, (uint32_t)holder);
    }
    if (partner->length <= MAX(group.size, group.low))
        store_damaged(f->store, f->memory, "a context is longer than its sentence");
    return partner;
}

static int64_t holder_of(pair_finder *f, int64_t hash)
{
    int64_t holder = table_get(f->holders, (uint64_t)hash, NO_HOLDER);
    if (holder == NO_HOLDER && f->has_stored_groups) {
        holder = sql_scalar(sql_bind(f->find_holder, sql_int(hash)), NO_HOLDER);
        *table_at(f->holders, (uint64_t)hash) = holder;
    }
    return holder;
}

static void set_holder(pair_finder *f, int64_t hash, int64_t holder)
{
    *table_at(f->holders, (uint64_t)hash) = holder;
    vec_push(f->memory, &f->changed, (table_entry){(uint64_t)hash, holder});
}

/* For the parts of a group that no other sentence has entered. */
static void hold(void *finder, const cut_sentence *s, context_group group)
{
    set_holder(finder, group_hash(s, group), s->id);
}

static void add_pair(pair_finder *f, const cut_sentence *s, context_group context, int64_t id)
{
    gap cut = gap_of(s, context);
    sql_add(f->add_pair, sql_int(id), sql_int(s->id), sql_chars(cut.expression, cut.size));
}

/* Makes room for a second sentence in the group of `first`. Returns the group's new holder. */
static int64_t share(pair_finder *f, const cut_sentence *first, context_group group)
{
    if (!group.is_context) {
        visit_parts(first, group, hold, f);
        return SEVERAL_HOLDERS;
    }
    gap cut = gap_of(first, group);
    sql_add(f->add_context, sql_int(++f->contexts), sql_int(cut.prefix), sql_int(cut.suffix));
    add_pair(f, first, group, f->contexts);
    return -f->contexts;
}

/* Entering again, as a sentence does that a revert took out, changes nothing. */
static void enter(void *finder, const cut_sentence *s, context_group group)
{
    pair_finder *f = finder;
    int64_t hash = group_hash(s, group), holder = holder_of(f, hash);
    if (holder == NO_HOLDER)
        set_holder(f, hash, s->id);
    if (holder == NO_HOLDER || holder == s->id)
        return;
    if (holder > 0) {
        holder = share(f, partner_in(f, group, holder), group);
        set_holder(f, hash, holder);
    }
    if (group.is_context)
        add_pair(f, s, group, -holder);
    else
        visit_parts(s, group, enter, f);
}

static void write_holders(pair_finder *f)
{
    int64_t recent = sql_scalar(sql_prepare(f->store, f->memory, PAIRS, "recent_groups"), 0);
    bool fits = recent + (int64_t)f->changed.count <= MOST_RECENT_GROUPS;
    if (!fits)
        sql_script(f->store, f->memory, sql_named(f->memory, PAIRS, "settle_recent_groups"));
    sql_rows *out =
        sql_prepare_rows(f->store, f->memory, PAIRS, fits ? "set_recent_holder" : "set_holder");
    sort_entries(f->memory, &f->changed);
    for_each (entry, &f->changed)
        if (entry == &vec_last(&f->changed) || entry[1].key != entry->key)
            sql_add(out, sql_int((int64_t)entry->key), sql_int(entry->value));
    sql_flush(out);
}

static pair_finder finder_for(gs_store *store, region *memory)
{
    sql_query *last_context = sql_prepare(store, memory, PAIRS, "last_context");
    sql_next(last_context);
    return (pair_finder){
        .store = store,
        .memory = memory,
        .has_stored_groups = sql_scalar(sql_prepare(store, memory, PAIRS, "any_group"), 0),
        .holders = table_new(memory),
        .contexts = sql_get_below(last_context, 0, STORED_COUNT_BOUND),
        .partner.longest = pairs_longest(store, memory),
        .find_holder = pairs_holder_query(store, memory),
        .find_text = sql_prepare(store, memory, PAIRS, "text"),
        .add_context = sql_prepare_rows(store, memory, PAIRS, "add_context"),
        .add_pair = sql_prepare_rows(store, memory, PAIRS, "add_pair"),
    };
}

void pairs_add(gs_store *store, region *memory, const change_list *changes)
{
    region *scratch = region_child(memory);
    pair_finder f = finder_for(store, scratch);
    cut_sentence added = {.longest = f.partner.longest};
    for_each (s, changes) {
        if (!s->count || s->stored_count)
            continue;
        spell_words(scratch, changes->grammar, s->words, s->length, &added.text);
        prepare_cuts(scratch, &added, s->origin);
        visit_groups(&added, enter, &f);
        region_poll(scratch);
    }
    sql_flush(f.add_context);
    sql_flush(f.add_pair);
    write_holders(&f);
    region_close(scratch);
}

void pairs_clear(gs_store *store, region *memory)
{
    sql_script(store, memory, sql_named(memory, PAIRS, "clear"));
}
