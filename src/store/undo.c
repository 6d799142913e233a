#include "store/undo.h"

#include <ctype.h>

#include "store/codec.h"
#include "store/corrections.h"
#include "store/history.h"
#include "text/unicode.h"

typedef struct {
    int64_t first, last;
} number_run;

typedef struct {
    working_set *set;
    region *memory;
    int64_t oldest;  /* the first version that made one of them */
    bool has_import; /* one of them is an import */
    table *types;    /* the stored ids that they name */
} undoing;

static sql_query *prepare(const undoing *u, const char *name)
{
    return corrections_query(u->set->in.store, u->memory, name);
}

static number_run run_of(region *memory, const char *text)
{
    char *end;
    number_run run = {.first = strtoll(text, &end, 10)};
    run.last = strncmp(end, "..", 2) == 0 ? strtoll(end + 2, &end, 10) : run.first;
    if (!isdigit((unsigned char)*text) || *end)
        region_fail(memory, GS_USAGE,
                    "'%s' is not a correction's number; give one from the view `corrections`, or "
                    "a run such as 3..7",
                    excerpt(memory, slice_of(text)));
    return run;
}

static void survey(undoing *u, const char *text)
{
    number_run run = run_of(u->memory, text);
    sql_query *row = sql_bind(prepare(u, "undone"), sql_int(run.first), sql_int(run.last));
    if (!sql_next(row))
        region_fail(u->memory, GS_NOT_FOUND,
                    "no correction %s is in force; the view `corrections` lists those that are",
                    text);
    do {
        u->oldest = MIN(u->oldest, sql_get_int(row, 1));
        u->has_import |= strcmp(sql_get_text(row, 2), "import") == 0;
        *table_at(u->types, (uint64_t)sql_get_int(row, 3)) = 1;
        *table_at(u->types, (uint64_t)sql_get_int(row, 4)) = 1;
    } while (sql_next(row));
}

static void go_back(undoing *u)
{
    working_set *set = u->set;
    history_restore(set, u->oldest - 1);
    if (u->has_import)
        sql_run(prepare(u, "resume_import"), sql_int(u->oldest), sql_int(set->before.version + 1));
    corrections_load(set);
    int64_t first_later = sql_scalar(sql_bind(prepare(u, "made_since"), sql_int(u->oldest)), 0);
    for_each (c, &set->next->constraints.corrections)
        c->pending = c->number >= first_later;
}

static void grant_pins(undoing *u)
{
    grammar *g = u->set->next->model->grammar;
    id_list body = {0};
    for (sql_query *row = prepare(u, "pins"); sql_next(row);) {
        const char *text = sql_get_unicode(row, 1);
        body.count = 0;
        for (spelled_symbol part; next_symbol(&text, &part);)
            vec_push(u->memory, &body,
                     part.type == ID_NONE ? grammar_word(g, part.word, part.size)
                                          : working_set_type(u->set, part.type));
        if (!body.count)
            store_damaged(u->set->in.store, u->memory, "a written rule is empty");
        symbol_id head = working_set_type(u->set, (uint32_t)sql_get_below(row, 0, STORED_ID_BOUND));
        grammar_count(g, grammar_rule(g, head, body.at, (uint32_t)body.count), 0,
                      read_prior(&u->set->in, row, 2));
    }
}

/* The priors that remain are those of the import; the other corrections will grant their own. */
static void prepare_rebuild(undoing *u)
{
    revision *next = u->set->next;
    working_set_replace(u->set, u->memory, next->model->grammar);
    grant_pins(u);
    corrections_load(u->set);
    for_each (c, &next->constraints.corrections) {
        symbol_id holder = correction_holder(c);
        c->pending = holder != ID_NONE &&
                     table_get(u->types, next->model->grammar->symbols.at[holder].origin, 0);
    }
    next->rebuild = true;
}

void corrections_undo(working_set *set, const char *const *numbers, size_t count)
{
    undoing u = {set, set->in.memory, INT64_MAX, false, table_new(set->in.memory)};
    for (size_t i = 0; i < count; i++)
        survey(&u, numbers[i]);
    bool can_go_back = sql_scalar(sql_bind(prepare(&u, "can_go_back"), sql_int(u.oldest)), 0);
    for (size_t i = 0; i < count; i++) {
        number_run run = run_of(u.memory, numbers[i]);
        sql_run(prepare(&u, "end_terms"), sql_int(run.first), sql_int(run.last),
                sql_int(set->before.version + 1));
    }
    if (can_go_back)
        go_back(&u);
    else
        prepare_rebuild(&u);
    for_each (c, &set->next->constraints.corrections)
        set->next->rebuild |= c->pending && c->kind == CORRECTION_EXAMPLE;
}
