/* Finds shared contexts without listing every context.
 *
 * A context is a sentence's first `before` and last `after` words; their sum is its size. Take the
 * contexts of about one size whose `before` lies in a range. They all keep some words at each end:
 *
 *     size 12, before 0 to 5     . . . . . . . w w w w w w w     a group is known by the hash of
 *     size 12, before 6 to 12    w w w w w w . . . . . . . .     the words that it keeps
 *
 * so only sentences that agree in those words can share one of them. A group records its sentence
 * while it has just one. When a second arrives, both move on to the halves of the range, which keep
 * more words, and so on down to single contexts. An ordinary sentence stops at about three groups,
 * and none enters more than a few for each of its words, however many partners it has. */
#include "store/tallies/pairs.h"

#include "base/random.h"
#include "store/codec.h"
#include "store/sql.h"

static const char statements[] = {
#include "src/store/tallies/pairs.sql.inc"
};

/* Lines that differ in one word make n(n + 1) / 2 pairs each when expressions may have n words.
 * Three cover names and short phrases, at six pairs a line. */
enum { DEFAULT_PAIR_LENGTH = 3 };

/* Contexts of this many sizes share their groups, so that a sentence needs fewer. */
enum { SIZES_PER_GROUP = 4 };

/* Besides these, a holder is a group's only sentence, or minus the id of a shared context. */
enum { SEVERAL_HOLDERS = 0 };
#define NO_HOLDER INT64_MIN

typedef struct {
    uint32_t size;      /* the least of its contexts' sizes */
    uint32_t low, high; /* the range of `before`, both included */
    bool is_context;    /* it is one context, of exactly this size */
} context_group;

/* A sentence, ready to be cut. */
typedef struct {
    uint32_t id, length;
    text_buffer text;
    id_list starts;
    VEC(uint64_t) prefixes, suffixes; /* by number of words, their hash */
} cut_sentence;

typedef struct {
    gs_store *store;
    region *memory;
    uint32_t longest;
    bool has_stored_groups;
    table *holders; /* of the groups met so far, by hash */
    entry_list changed;
    int64_t contexts; /* the highest id so far */
    cut_sentence arrival, partner;
    sql_query *find_holder, *find_text;
    sql_rows *add_context, *add_pair;
} pair_finder;

typedef void group_visitor(pair_finder *f, const cut_sentence *s, context_group group);

uint32_t pairs_longest(gs_store *store, region *memory)
{
    int64_t setting = sql_scalar(sql_prepare(store, memory, statements, "pair_length"), 0);
    return setting > 0 ? (uint32_t)MIN(setting, STORED_ID_BOUND) : DEFAULT_PAIR_LENGTH;
}

/* Fills in the rest from the sentence's text. */
static void prepare_cuts(region *memory, cut_sentence *s, uint32_t id)
{
    find_word_starts(memory, s->text.at, s->text.count, &s->starts);
    s->id = id;
    s->length = (uint32_t)s->starts.count - 1;
    uint64_t *prefixes = vec_reserve(memory, &s->prefixes, s->length + 1);
    uint64_t *suffixes = vec_reserve(memory, &s->suffixes, s->length + 1);
    const uint32_t *starts = s->starts.at;
    prefixes[0] = suffixes[0] = 0;
    for (uint32_t i = 0; i < s->length; i++) {
        uint64_t word = hash_bytes(s->text.at + starts[i], starts[i + 1] - starts[i] - 1, 0);
        prefixes[i + 1] = mix_bits(prefixes[i] + word);
        suffixes[s->length - i] = word;
    }
    for (uint32_t i = 1; i <= s->length; i++)
        suffixes[i] = mix_bits(suffixes[i - 1] + suffixes[i]);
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

static uint64_t group_hash(const cut_sentence *s, context_group group)
{
    uint32_t after = group.size > group.high ? group.size - group.high : 0;
    const uint64_t parts[] = {s->prefixes.at[group.low], s->suffixes.at[after],
                              pair_key(group.low, group.high),
                              pair_key(group.size, group.is_context)};
    return hash_bytes(parts, sizeof parts, 0) >> 1;
}

static int64_t holder_of(pair_finder *f, uint64_t hash)
{
    int64_t holder = table_get(f->holders, hash, NO_HOLDER);
    if (holder == NO_HOLDER && f->has_stored_groups) {
        holder = sql_scalar(sql_bind(f->find_holder, sql_int((int64_t)hash)), NO_HOLDER);
        if (holder != NO_HOLDER)
            *table_at(f->holders, hash) = holder;
    }
    return holder;
}

static void set_holder(pair_finder *f, uint64_t hash, int64_t holder)
{
    *table_at(f->holders, hash) = holder;
    vec_push(f->memory, &f->changed, (table_entry){hash, holder});
}

static uint32_t smallest_context(const pair_finder *f, const cut_sentence *s)
{
    return s->length - MIN(f->longest, s->length);
}

/* Visits the next smaller groups in which the sentence has a context. */
static void visit_parts(pair_finder *f, const cut_sentence *s, context_group group,
                        group_visitor *visit)
{
    uint32_t largest = MIN(group.size + SIZES_PER_GROUP, s->length) - 1;
    if (group.low < group.high) {
        uint32_t middle = group.low + (group.high - group.low) / 2;
        visit(f, s, (context_group){group.size, group.low, middle, false});
        if (middle < largest)
            visit(f, s, (context_group){group.size, middle + 1, group.high, false});
        return;
    }
    uint32_t smallest = MAX(smallest_context(f, s), MAX(group.size, group.low));
    for (uint32_t size = smallest; size <= largest; size++)
        visit(f, s, (context_group){size, group.low, group.low, true});
}

/* For the parts of a group that no other sentence has entered. */
static void hold(pair_finder *f, const cut_sentence *s, context_group group)
{
    set_holder(f, group_hash(s, group), s->id);
}

typedef struct {
    uint32_t start, end; /* in bytes */
} gap;

static gap gap_of(const cut_sentence *s, context_group context)
{
    return (gap){s->starts.at[context.low],
                 s->starts.at[context.low + s->length - context.size] - 1};
}

static void add_pair(pair_finder *f, const cut_sentence *s, context_group context, int64_t id)
{
    gap cut = gap_of(s, context);
    sql_add(f->add_pair, sql_int(id), sql_int(s->id),
            sql_chars(s->text.at + cut.start, cut.end - cut.start));
}

/* Makes room for a second sentence in the group of `first`. Returns the group's new holder. */
static int64_t share(pair_finder *f, const cut_sentence *first, context_group group)
{
    if (!group.is_context) {
        visit_parts(f, first, group, hold);
        return SEVERAL_HOLDERS;
    }
    gap cut = gap_of(first, group);
    sql_add(f->add_context, sql_int(++f->contexts), sql_int(cut.start),
            sql_int((int64_t)first->text.count - cut.end));
    add_pair(f, first, group, f->contexts);
    return -f->contexts;
}

/* Entering again, as a sentence does that a revert took out, changes nothing. */
static void enter(pair_finder *f, const cut_sentence *s, context_group group)
{
    uint64_t hash = group_hash(s, group);
    int64_t holder = holder_of(f, hash);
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
        visit_parts(f, s, group, enter);
}

static void enter_sentence(pair_finder *f, const grammar *g, const sentence *added)
{
    cut_sentence *s = &f->arrival;
    spell_words(f->memory, g, added->words, added->length, &s->text);
    prepare_cuts(f->memory, s, added->origin);
    uint32_t smallest = smallest_context(f, s);
    for (uint32_t size = smallest - smallest % SIZES_PER_GROUP; size < s->length;
         size += SIZES_PER_GROUP)
        visit_parts(f, s, (context_group){size, 0, size + SIZES_PER_GROUP - 1, false}, enter);
}

static void write_holders(pair_finder *f)
{
    sql_rows *out = sql_prepare_rows(f->store, f->memory, statements, "set_holder");
    sort_entries(f->memory, &f->changed);
    for_each (entry, &f->changed)
        if (entry == &vec_last(&f->changed) || entry[1].key != entry->key)
            sql_add(out, sql_int((int64_t)entry->key), sql_int(entry->value));
    sql_flush(out);
}

void pairs_add(gs_store *store, region *memory, const change_list *changes)
{
    region *scratch = region_child(memory);
    pair_finder f = {
        .store = store,
        .memory = scratch,
        .longest = pairs_longest(store, scratch),
        .has_stored_groups = sql_scalar(sql_prepare(store, scratch, statements, "any_group"), 0),
        .holders = table_new(scratch),
        .contexts = sql_scalar(sql_prepare(store, scratch, statements, "last_context"), 0),
        .find_holder = sql_prepare(store, scratch, statements, "holder"),
        .find_text = sql_prepare(store, scratch, statements, "text"),
        .add_context = sql_prepare_rows(store, scratch, statements, "add_context"),
        .add_pair = sql_prepare_rows(store, scratch, statements, "add_pair"),
    };
    if (f.contexts < 0 || f.contexts >= STORED_COUNT_BOUND)
        store_damaged(store, scratch, "a context's id is out of range");
    for_each (s, changes) {
        if (s->count && !s->stored_count)
            enter_sentence(&f, changes->grammar, s);
        region_poll(scratch);
    }
    sql_flush(f.add_context);
    sql_flush(f.add_pair);
    write_holders(&f);
    region_close(scratch);
}

void pairs_clear(gs_store *store, region *memory)
{
    sql_script(store, memory, sql_named(memory, statements, "clear"));
}
