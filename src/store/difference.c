#include "store/difference.h"

#include "store/codec.h"

static const char STATEMENTS[] = {
#include "src/store/difference.sql.inc"
};

enum { RULE_IS_LIVE = RULE_SINCE + 1 };

/* A word of the rules that came or went since the earlier version. */
typedef struct {
    int64_t before, after; /* its mentions in each version, less those in the newest */
    word_change change;
    double heaviest; /* the weight of `change.rule` */
} word_account;

typedef struct {
    region *memory;
    uint32_t type;
    interner *words;
    VEC(word_account) accounts;
    difference found;
} scan;

static word_account *account_of(scan *work, spelled_symbol word)
{
    uint32_t id = interner_add(work->words, word.word, word.size);
    if (id == work->accounts.count)
        vec_push(work->memory, &work->accounts,
                 (word_account){.change.text = interner_bytes(work->words, id)});
    return &work->accounts.at[id];
}

static void account_for_words(scan *work, const rule_change *change, const char *body, bool is_live)
{
    bool before = total_weight(change->before) > 0, after = total_weight(change->after) > 0;
    if (before == is_live && after == is_live)
        return;
    stored_weight weight = after ? change->after : change->before;
    for (spelled_symbol next; next_symbol(&body, &next);) {
        if (next.type != ID_NONE)
            continue;
        word_account *word = account_of(work, next);
        word->before += before - is_live;
        word->after += after - is_live;
        word->change.uses += weight.frequency;
        if (total_weight(weight) > word->heaviest) {
            word->heaviest = total_weight(weight);
            word->change.rule = change->rule;
            word->change.head = change->head;
        }
    }
}

static bool holds_type(const rule_change *change, const char *body, uint32_t type)
{
    bool holds = type == ID_NONE || change->head == type;
    for (spelled_symbol next; !holds && next_symbol(&body, &next);)
        holds = next.type == type;
    return holds;
}

static void list_rule(scan *work, const rule_change *change)
{
    double before = total_weight(change->before), after = total_weight(change->after);
    if (before == after)
        return;
    rule_changes *list = !(before > 0)  ? &work->found.added
                         : !(after > 0) ? &work->found.removed
                                        : &work->found.reweighed;
    vec_push(work->memory, list, *change);
}

static void list_words(scan *work, gs_store *store)
{
    sql_query *mentions = sql_prepare(store, work->memory, STATEMENTS, "mentions");
    for_each (word, &work->accounts) {
        if (word->before == word->after ||
            (work->type != ID_NONE && word->change.head != work->type))
            continue;
        int64_t now = sql_scalar(sql_bind(mentions, sql_text(word->change.text)), 0);
        if (now == -word->before)
            vec_push(work->memory, &work->found.new_words, word->change);
        else if (now == -word->after)
            vec_push(work->memory, &work->found.gone_words, word->change);
        region_poll(work->memory);
    }
}

difference difference_between(region *memory, excerpt *before, excerpt *after, uint32_t type)
{
    scan work = {.memory = memory, .type = type, .words = interner_new(memory)};
    sql_query *row = sql_prepare(after->store, memory, STATEMENTS, "changed_rules");
    for (sql_bind(row, sql_int(MIN(before->version, after->version))); sql_next(row);) {
        rule_change change = {(uint32_t)sql_get_below(row, RULE_ID, STORED_ID_BOUND),
                              (uint32_t)sql_get_below(row, RULE_HEAD, STORED_ID_BOUND),
                              read_weight(before, row), read_weight(after, row)};
        const char *body = sql_get_unicode(row, RULE_BODY);
        account_for_words(&work, &change, body, sql_get_int(row, RULE_IS_LIVE));
        if (holds_type(&change, body, type))
            list_rule(&work, &change);
        region_poll(memory);
    }
    list_words(&work, after->store);
    return work.found;
}
