#include "compare/groups.h"

#include "store/sources.h"

grouping *grouping_new(version_view *view)
{
    grouping *all = NEW(view->memory, grouping, 1);
    *all = (grouping){.view = view,
                      .row_of = table_new(view->memory),
                      .outside_keys = interner_new(view->memory)};
    return all;
}

static void begin_group(grouping *all, const char *name)
{
    vec_push(all->view->memory, &all->groups, (group){.name = name});
    vec_push(all->view->memory, &all->orders, (sentence_order){0});
}

static uint32_t add_row(grouping *all, group_row row)
{
    vec_push(all->view->memory, &all->rows, row);
    vec_push(all->view->memory, &all->member_of, ID_NONE);
    return (uint32_t)all->rows.count - 1;
}

static void add_arrival(grouping *all, uint32_t row, int64_t id)
{
    group *last = &vec_last(&all->groups);
    uint32_t *place = &all->member_of.at[row];
    if (*place >= last->members.count || last->members.at[*place].row != row) {
        *place = (uint32_t)last->members.count;
        vec_push(all->view->memory, &last->members, (group_member){row, 0, id});
    }
    last->members.at[*place].count++;
    all->rows.at[row].count++;
    last->tokens += all->rows.at[row].length;
    vec_push(all->view->memory, &vec_last(&all->orders).sentences, row);
}

static void end_run(grouping *all)
{
    sentence_order *order = &vec_last(&all->orders);
    vec_push(all->view->memory, &order->run_ends, order->sentences.count);
}

static uint32_t row_of_stored(grouping *all, uint32_t stored)
{
    int64_t *known = table_at(all->row_of, stored);
    if (!*known) {
        sentence_id id = view_held_sentence(all->view, stored);
        const sentence *s = view_sentence(all->view, id);
        *known = 1 + add_row(all, (group_row){s->words, s->length, .sentence = id});
    }
    return (uint32_t)*known - 1;
}

void grouping_add_set(grouping *all, const char *name, const arrival_set *set)
{
    arrival_reader *in = quoter_arrivals(all->view->quotes);
    begin_group(all, name);
    for_each (run, set) {
        int64_t id;
        uint32_t stored;
        for (arrivals_between(in, run->first, run->last); arrivals_next(in, &id, &stored);)
            add_arrival(all, row_of_stored(all, stored), id);
        end_run(all);
    }
}

static uint32_t row_of_outside(grouping *all, const id_list *words,
                               const outside_sentence *analysis)
{
    uint32_t key = interner_add(all->outside_keys, words->at, words->count * sizeof *words->at);
    group_row row = {interner_bytes(all->outside_keys, key), (uint32_t)words->count, ID_NONE,
                     .outside = analysis};
    if (key == all->outside_rows.count)
        vec_push(all->view->memory, &all->outside_rows, add_row(all, row));
    return all->outside_rows.at[key];
}

void grouping_add_text(grouping *all, const batch *text, outside_sentence *analyses)
{
    region *memory = all->view->memory;
    id_list symbols = {0}, words = {0};
    for (uint32_t id = 0; id < interner_count(text->words); id++)
        vec_push(memory, &symbols,
                 grammar_word(all->view->g, interner_bytes(text->words, id),
                              interner_size(text->words, id)));
    const char *path = text->sources.count ? text->sources.at[0].name : "-",
               *slash = strrchr(path, '/');
    begin_group(all, strcmp(path, "-") == 0
                         ? "the input"
                         : storable_name(memory, slash && slash[1] ? slash + 1 : path));
    for_each (file, &text->sources) {
        const char *name = storable_name(memory, file->name);
        for (size_t i = file->first_arrival; i < file->first_arrival + file->arrival_count; i++) {
            const arrival *came = &text->arrivals.at[i];
            analyses[i].first =
                (stored_arrival){.source = name, .line = (int64_t)came->line, .raw = came->raw};
            words.count = 0;
            for (uint32_t j = 0; j < came->length; j++)
                vec_push(memory, &words, symbols.at[text->tokens.at[came->first_token + j]]);
            if (words.count)
                add_arrival(all, row_of_outside(all, &words, &analyses[i]), 0);
        }
        if (file->arrival_count)
            end_run(all);
    }
}

void grouping_spans(const grouping *all, uint32_t row, span_list *spans)
{
    const outside_sentence *outside = all->rows.at[row].outside;
    spans->count = 0;
    if (outside)
        vec_append(all->view->memory, spans, outside->spans.at, outside->spans.count);
    else
        view_spans(all->view, all->rows.at[row].sentence, spans);
}

const stored_template *grouping_template(const grouping *all, uint32_t row)
{
    const group_row *counted = &all->rows.at[row];
    return counted->outside ? counted->outside->template
                            : view_template(all->view, counted->sentence);
}
