/* Lays the sentences end to end, and sorts their places by the symbols that lead up to each. */
#include "grammar/ngrams.h"

enum { HISTORY = 3 }; /* symbols before the predicted one */

typedef struct {
    region *memory;
    const grammar *grammar;
    id_list words, tags; /* gram_symbols, with edges around each sentence */
    id_list owners;      /* for each place, its index among `weights` */
    VEC(int64_t) weights;
    id_list places; /* those that are predicted */
    node_list nodes;
    gram_symbol highest;
} stream;

static gram_symbol symbol_of(stream *text, symbol_id id)
{
    const symbol *s = &text->grammar->symbols.at[id];
    gram_symbol code = 2 * s->origin + !s->is_word;
    text->highest = MAX(text->highest, code);
    return code;
}

/* A rule that lists a whole sentence says nothing about its words. */
static void tag_tokens(stream *text, derivation tree, size_t first)
{
    const grammar *g = text->grammar;
    derivation_nodes(g, tree, text->memory, &text->nodes);
    for_each (node, &text->nodes) {
        const rule *r = &g->rules.at[node->rule];
        if (!rule_is_lexical(r) && (r->arity || r->length == text->nodes.at[0].end))
            continue;
        for (uint32_t i = node->start; i < node->end; i++)
            text->tags.at[first + i] = symbol_of(text, r->head);
    }
}

/* Without a tree, the tags are left out. */
static void lay_sentence(stream *text, const sentence *s, const derivation *tree, int64_t weight)
{
    if (!weight)
        return;
    size_t first = text->words.count + HISTORY, end = first + s->length + 1;
    vec_resize(text->memory, &text->words, end);
    vec_resize(text->memory, &text->owners, end);
    for (size_t place = first; place < end; place++) {
        if (place + 1 < end)
            text->words.at[place] = symbol_of(text, s->words[place - first]);
        text->owners.at[place] = (uint32_t)text->weights.count;
        vec_push(text->memory, &text->places, (uint32_t)place);
    }
    vec_push(text->memory, &text->weights, weight);
    if (tree) {
        vec_append(text->memory, &text->tags, text->words.at + text->tags.count,
                   end - text->tags.count);
        tag_tokens(text, *tree, first);
    }
}

/* A column is a symbol for each place; NULL for none. */
typedef struct {
    const gram_symbol *last, *second, *third, *next;
} columns;

static gram_symbol cell(const gram_symbol *column, uint32_t place)
{
    return column ? column[place - HISTORY] : SENTENCE_EDGE;
}

static columns columns_of(const stream *text, gram_family family)
{
    const gram_symbol *words = text->words.at, *tags = text->tags.at;
    if (family == WORD_GRAMS)
        return (columns){words + 2, words + 1, words, words + HISTORY};
    if (family == TAG_GRAMS)
        return (columns){tags + 2, tags + 1, NULL, tags + HISTORY};
    return (columns){NULL, words + HISTORY, NULL, tags + HISTORY};
}

/* A stable radix sort, with digits as wide as the number of places repays. */
static void sort_by(stream *text, const gram_symbol *column, id_list *spare)
{
    unsigned width = text->places.count >> 16 ? 16 : 8;
    uint32_t mask = (1U << width) - 1, *starts = NEW(text->memory, uint32_t, mask + 2);
    for (unsigned shift = 0; column && shift < 32 && text->highest >> shift; shift += width) {
        memset(starts, 0, (mask + 2) * sizeof *starts);
        for_each (place, &text->places)
            starts[(cell(column, *place) >> shift & mask) + 1]++;
        for (uint32_t digit = 0; digit < mask; digit++)
            starts[digit + 1] += starts[digit];
        for_each (place, &text->places)
            spare->at[starts[cell(column, *place) >> shift & mask]++] = *place;
        id_list sorted = *spare;
        *spare = text->places;
        text->places = sorted;
    }
    region_free(starts);
    region_poll(text->memory);
}

static int gram_order(const gram *a, const gram *b)
{
    if (a->second != b->second)
        return ORDER(a->second, b->second);
    return a->third != b->third ? ORDER(a->third, b->third) : ORDER(a->next, b->next);
}

/* Adds a gram that sorts no earlier than the row's last. */
static void extend_row(region *memory, gram_row *row, gram added)
{
    if (!row->count || gram_order(&vec_last(row), &added))
        vec_push(memory, row, added);
    else if (!(vec_last(row).count += added.count))
        row->count--;
}

void ngrams_count(region *memory, const grammar *g, const sentence *sentences, size_t count,
                  gram_family family, gram_row_visitor *visit, void *visitor)
{
    stream text = {.memory = region_child(memory), .grammar = g};
    for (const sentence *s = sentences; s < sentences + count; s++) {
        if (family == WORD_GRAMS) {
            lay_sentence(&text, s, NULL, s->count - s->stored_count);
        } else {
            lay_sentence(&text, s, &s->stored_tree, -s->stored_count);
            lay_sentence(&text, s, &s->tree, s->count);
        }
    }
    columns by = text.places.count ? columns_of(&text, family) : (columns){0};
    id_list spare = {0};
    vec_resize(text.memory, &spare, text.places.count);
    const gram_symbol *least_first[] = {by.next, by.third, by.second, by.last};
    for (size_t i = 0; i < COUNT_OF(least_first); i++)
        sort_by(&text, least_first[i], &spare);
    gram_row row = {0};
    for_each (place, &text.places) {
        extend_row(text.memory, &row,
                   (gram){cell(by.second, *place), cell(by.third, *place), cell(by.next, *place),
                          text.weights.at[text.owners.at[*place]]});
        if (place < &vec_last(&text.places) && cell(by.last, place[1]) == cell(by.last, *place))
            continue;
        if (row.count)
            visit(visitor, family, cell(by.last, *place), &row);
        row.count = 0;
    }
    region_close(text.memory);
}

void ngrams_add(region *memory, const gram_row *a, const gram_row *b, gram_row *sum)
{
    sum->count = 0;
    vec_reserve(memory, sum, a->count + b->count);
    for (size_t i = 0, k = 0; i < a->count || k < b->count;) {
        bool from_a = k == b->count || (i < a->count && gram_order(&a->at[i], &b->at[k]) <= 0);
        extend_row(memory, sum, from_a ? a->at[i++] : b->at[k++]);
    }
}
