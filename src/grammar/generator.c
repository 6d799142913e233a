/* A draw starts again as soon as it must outgrow the maximum length, which leaves the odds among
 * the sentences that fit as they were. Where almost none fits, it chooses only rules that do. */
#include "grammar/generator.h"

#include "base/heap.h"

enum {
    /* Restarts are paid from a credit of rule choices: this much at first, and more for each draw.
     * It suffices while about one sentence in several thousand fits. */
    FIRST_CREDIT = 4 << 20,
    CREDIT_PER_DRAW = 32 << 10,
    /* A steered draw that makes more choices than this for each word may be in a cycle. */
    CHOICES_PER_WORD = 64,
    CHOICES_PER_POLL = 1 << 20
};

typedef struct {
    symbol_id head;
    uint32_t shortest; /* words in its shortest expression; ID_NONE if it derives none */
    rule_id rule;
    uint32_t length;
    const symbol_id *body;
    double weight_so_far; /* of its head's choices up to and including this one */
} choice;

typedef struct {
    uint32_t shortest;
    uint32_t first_choice, choice_count; /* the shortest first; a word has none */
    choice way_out;                      /* a shortest one that leads into no cycle */
} symbol_choices;

struct generator {
    region *memory;
    symbol_choices *symbols;
    VEC(choice) choices;
    id_list unexpanded; /* a stack */
    id_list drawn;      /* rules */
    int64_t credit;
};

typedef struct {
    symbol_id type;
    uint32_t max_length;
    random_source *random;
    region *memory;
    id_list *words;
} request;

static choice choice_of(const generator *source, const grammar *g, rule_id id)
{
    const rule *r = &g->rules.at[id];
    uint64_t shortest = 0;
    for (uint32_t i = 0; i < r->length; i++)
        shortest += source->symbols[r->body[i]].shortest;
    return (choice){.head = r->head,
                    .shortest = (uint32_t)MIN(shortest, ID_NONE),
                    .rule = id,
                    .length = r->length,
                    .body = region_copy(source->memory, r->body, r->length * sizeof(symbol_id)),
                    .weight_so_far = (double)r->frequency + r->prior};
}

/* Knuth's form of Dijkstra's algorithm: a rule is queued once its body's types are measured. */
static void measure_types(generator *source, const grammar *g)
{
    region *scratch = region_child(source->memory);
    id_list *mentioned_in = NEW(scratch, id_list, g->symbols.count);
    uint32_t *unmeasured = NEW(scratch, uint32_t, g->rules.count);
    int64_t *words = NEW(scratch, int64_t, g->rules.count);
    min_heap ready = {0};
    for (rule_id id = 0; id < g->rules.count; id++) {
        const rule *r = &g->rules.at[id];
        if (!rule_is_live(r))
            continue;
        unmeasured[id] = r->arity;
        words[id] = r->length - r->arity;
        for (uint32_t i = 0; i < r->length; i++)
            if (!is_word(g, r->body[i]))
                vec_push(scratch, &mentioned_in[r->body[i]], id);
        if (!r->arity)
            heap_push(scratch, &ready, words[id], id);
    }
    while (ready.count && ready.at[0].key < ID_NONE) {
        heap_entry next = heap_pop(&ready);
        symbol_id head = g->rules.at[next.id].head;
        if (source->symbols[head].shortest != ID_NONE)
            continue;
        source->symbols[head].way_out = choice_of(source, g, next.id);
        source->symbols[head].shortest = (uint32_t)next.key;
        for_each (id, &mentioned_in[head]) {
            words[*id] += next.key;
            if (!--unmeasured[*id])
                heap_push(scratch, &ready, words[*id], *id);
        }
    }
    region_close(scratch);
}

static int compare_choices(const void *left, const void *right)
{
    const choice *a = left, *b = right;
    if (a->head != b->head)
        return ORDER(a->head, b->head);
    return a->shortest != b->shortest ? ORDER(a->shortest, b->shortest) : ORDER(a->rule, b->rule);
}

static void list_choices(generator *source, const grammar *g)
{
    for (rule_id id = 0; id < g->rules.count; id++)
        if (rule_is_live(&g->rules.at[id]))
            vec_push(source->memory, &source->choices, choice_of(source, g, id));
    vec_sort(&source->choices, compare_choices);
    for_each (next, &source->choices) {
        symbol_choices *head = &source->symbols[next->head];
        if (head->choice_count++)
            next->weight_so_far += next[-1].weight_so_far;
        else
            head->first_choice = (uint32_t)(next - source->choices.at);
    }
}

generator *generator_new(region *memory, const grammar *g)
{
    generator *source = NEW(memory, generator, 1);
    source->memory = memory;
    generator_restart(source);
    source->symbols = NEW(memory, symbol_choices, g->symbols.count);
    for (symbol_id id = 0; id < g->symbols.count; id++)
        source->symbols[id].shortest = is_word(g, id) ? 1 : ID_NONE;
    measure_types(source, g);
    list_choices(source, g);
    return source;
}

void generator_restart(generator *source)
{
    source->credit = FIRST_CREDIT;
}

uint32_t generator_shortest(const generator *source, symbol_id type)
{
    return source->symbols[type].shortest;
}

/* Draws among a type's rules that need at most `room` words. There is one. */
static const choice *choose(const generator *source, const symbol_choices *type, uint32_t room,
                            random_source *random)
{
    const choice *choices = source->choices.at + type->first_choice;
    uint32_t low = 0, last = type->choice_count - 1;
    while (choices[last].shortest > room) {
        uint32_t middle = (low + last + 1) / 2;
        if (choices[middle].shortest > room)
            last = middle - 1;
        else
            low = middle;
    }
    double target = random_fraction(random) * choices[last].weight_so_far;
    for (low = 0; low < last;) {
        uint32_t middle = (low + last) / 2;
        if (choices[middle].weight_so_far > target)
            last = middle;
        else
            low = middle + 1;
    }
    return &choices[low];
}

/* One try, leftmost first. A steered one always succeeds. */
static bool expand(generator *source, const request *wanted, bool steered)
{
    uint32_t spare = wanted->max_length - source->symbols[wanted->type].shortest;
    int64_t choices_left = MIN((int64_t)CHOICES_PER_WORD * wanted->max_length, FIRST_CREDIT);
    wanted->words->count = source->unexpanded.count = source->drawn.count = 0;
    vec_push(source->memory, &source->unexpanded, wanted->type);
    while (source->unexpanded.count) {
        symbol_id id = source->unexpanded.at[--source->unexpanded.count];
        const symbol_choices *next = &source->symbols[id];
        if (!next->choice_count) {
            vec_push(wanted->memory, wanted->words, id);
            continue;
        }
        uint32_t room = spare + next->shortest;
        const choice *chosen = choose(source, next, steered ? room : ID_NONE, wanted->random);
        if (steered && choices_left-- < 0)
            chosen = &next->way_out;
        if (!steered && (source->credit-- < 0 || chosen->shortest > room))
            return false;
        spare = room - chosen->shortest;
        vec_push(source->memory, &source->drawn, chosen->rule);
        if (source->drawn.count % CHOICES_PER_POLL == 0)
            region_poll(source->memory);
        for (uint32_t i = chosen->length; i-- > 0;)
            vec_push(source->memory, &source->unexpanded, chosen->body[i]);
    }
    return true;
}

bool generator_draw(generator *source, symbol_id type, uint32_t max_length, random_source *random,
                    region *memory, id_list *words)
{
    request wanted = {type, MIN(max_length, ID_NONE - 1), random, memory, words};
    if (source->symbols[type].shortest > wanted.max_length)
        return false;
    source->credit = MIN(source->credit + CREDIT_PER_DRAW, FIRST_CREDIT);
    while (source->credit >= 0)
        if (expand(source, &wanted, false))
            return true;
    return expand(source, &wanted, true);
}

derivation generator_derivation(const generator *source)
{
    return (derivation){source->drawn.at, (uint32_t)source->drawn.count};
}
