#include "compare/groups.h"

#include "store/sources.h"

/* Past one sentence for so many rules, reading all rules is quicker than seeking each. */
enum { RULES_PER_SENTENCE = 8 };

grouping *grouping_new(version_view *view)
{
    grouping *all = NEW(view->memory, grouping, 1);
    *all = (grouping){.view = view,
                      .row_of = table_new(view->memory),
                      .outside_keys = interner_new(view->memory)};
    return all;
}

void grouping_begin_group(grouping *all, const char *name)
{
    vec_push(all->view->memory, &all->groups, (group){.name = name});
    vec_push(all->view->memory, &all->orders, (sentence_order){0});
}

uint32_t grouping_add_row(grouping *all, group_row row)
{
    vec_push(all->view->memory, &all->rows, row);
    vec_push(all->view->memory, &all->member_of, ID_NONE);
    return (uint32_t)all->rows.count - 1;
}

void grouping_add_arrival(grouping *all, uint32_t row, int64_t id)
{
    group *last = &vec_last(&all->groups);
    uint32_t *place = &all->member_of.at[row];
    if (*place >= last->members.count || last->members.at[*place].row != row) {
        *place = (uint32_t)last->members.count;
        vec_push(all->view->memory, &last->members, (group_member){row, 0, id});
    }
    last->members.at[*place].count++;
    all->rows.at[row].count++;
    last->unparsed += all->rows.at[row].unparsed;
    last->tokens += all->rows.at[row].length;
    vec_push(all->view->memory, &vec_last(&all->orders).sentences, row);
}

void grouping_end_run(grouping *all)
{
    sentence_order *order = &vec_last(&all->orders);
    vec_push(all->view->memory, &order->run_ends, order->sentences.count);
}

static uint32_t row_of_stored(grouping *all, uint32_t stored)
{
    int64_t *known = table_at(all->row_of, stored);
    if (*known)
        return (uint32_t)*known - 1;
    sentence_id id = view_held_sentence(all->view, stored);
    const sentence *s = view_sentence(all->view, id);
    group_row row = {s->words, s->length, id, .template = view_template(all->view, id)};
    if (!all->without_spans) {
        view_spans(all->view, id, &all->spans);
        row.spans.at =
            region_copy(all->view->memory, all->spans.at, all->spans.count * sizeof(span));
        row.spans.count = all->spans.count;
    }
    *known = 1 + grouping_add_row(all, row);
    return (uint32_t)*known - 1;
}

void grouping_add_set(grouping *all, const char *name, const arrival_set *set)
{
    arrival_reader *in = quoter_arrivals(all->view->quotes);
    grouping_begin_group(all, name);
    vec_last(&all->groups).arrivals = *set;
    if (set_size(set) * RULES_PER_SENTENCE > all->view->source->rule_count)
        read_all_rules(all->view->source);
    for_each (run, set) {
        int64_t id;
        uint32_t stored;
        for (arrivals_between(in, run->first, run->last); arrivals_next(in, &id, &stored);)
            grouping_add_arrival(all, row_of_stored(all, stored), id);
        grouping_end_run(all);
    }
}

static uint32_t row_of_outside(grouping *all, const id_list *words, group_row row)
{
    uint32_t key = interner_add(all->outside_keys, words->at, words->count * sizeof *words->at);
    row.words = interner_bytes(all->outside_keys, key);
    row.length = (uint32_t)words->count;
    row.sentence = ID_NONE;
    if (key == all->outside_rows.count)
        vec_push(all->view->memory, &all->outside_rows, grouping_add_row(all, row));
    return all->outside_rows.at[key];
}

static void add_source(grouping *all, const batch *text, const batch_source *file,
                       const id_list *symbols, const group_row *analyses)
{
    region *memory = all->view->memory;
    const char *name = storable_name(memory, file->name);
    int64_t before = (int64_t)all->outside.count;
    id_list words = {0};
    for (size_t i = file->first_arrival; i < file->first_arrival + file->arrival_count; i++) {
        const arrival *came = &text->arrivals.at[i];
        words.count = 0;
        for (uint32_t j = 0; j < came->length; j++)
            vec_push(memory, &words, symbols->at[text->tokens.at[came->first_token + j]]);
        if (!words.count)
            continue;
        uint32_t row = row_of_outside(all, &words, analyses[i]);
        vec_push(memory, &all->outside,
                 (outside_arrival){{.source = name, .line = (int64_t)came->line, .raw = came->raw},
                                   row});
        grouping_add_arrival(all, row, -(int64_t)all->outside.count);
    }
    if (before == (int64_t)all->outside.count)
        return;
    vec_push(memory, &vec_last(&all->groups).arrivals,
             (arrival_run){-before - 1, -(int64_t)all->outside.count});
    grouping_end_run(all);
}

static const char *name_of_text(region *memory, const batch *text)
{
    const char *path = text->sources.count ? text->sources.at[0].name : "-";
    const char *slash = strrchr(path, '/');
    return strcmp(path, "-") == 0 ? "the input"
                                  : storable_name(memory, slash && slash[1] ? slash + 1 : path);
}

void grouping_add_text(grouping *all, const batch *text, const group_row *analyses)
{
    region *memory = all->view->memory;
    id_list symbols = {0};
    for (uint32_t id = 0; id < interner_count(text->words); id++)
        vec_push(memory, &symbols,
                 grammar_word(all->view->g, interner_bytes(text->words, id),
                              interner_size(text->words, id)));
    grouping_begin_group(all, name_of_text(memory, text));
    for_each (file, &text->sources)
        add_source(all, text, file, &symbols, analyses);
}

stored_arrival grouping_arrival(const grouping *all, int64_t id, uint32_t *row)
{
    if (id < 0) {
        *row = all->outside.at[-id - 1].row;
        return all->outside.at[-id - 1].came;
    }
    stored_arrival came = arrivals_get(quoter_arrivals(all->view->quotes), id);
    *row = (uint32_t)table_get(all->row_of, came.sentence, 0) - 1;
    if (*row == ID_NONE)
        store_damaged(all->view->source->store, all->view->memory, "an arrival has two sentences");
    return came;
}
