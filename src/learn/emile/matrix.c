/* Two sentences share a context exactly when they share its prefix and its suffix. So only the
 * pairs whose prefix and suffix both recur are listed, a small part of all. */
#include "learn/emile/matrix.h"

#include "learn/emile/trie.h"

/* Numbers the prefixes, or the suffixes, of the corpus; 0 is the empty one. */
typedef struct {
    trie nodes;   /* how many sentences reach each */
    id_list path; /* the nodes of the sentence at hand that enough sentences reach */
    bool backwards;
} affix_tree;

typedef struct {
    uint64_t context; /* its prefix and suffix */
    place where;
    uint32_t expression; /* ID_NONE if it is too long */
} sighting;

/* A line before the lines are put in order. */
typedef struct {
    uint32_t degree, id;
    size_t first, end; /* among the sightings: all of a context's, the first of an expression's */
} draft_line;

typedef VEC(draft_line) draft_lines;

typedef struct {
    region *memory;
    const model *corpus;
    const unsigned *longest;
    least_expressions least;
    VEC(sighting) sightings;
    draft_lines lines[SIDES];
} builder;

static symbol_id word_from_edge(const affix_tree *tree, const sentence *s, uint32_t depth)
{
    return s->words[tree->backwards ? s->length - 1 - depth : depth];
}

static affix_tree affixes_of(builder *b, bool backwards)
{
    affix_tree tree = {.nodes = trie_new(b->memory, 0), .backwards = backwards};
    for_each (s, &b->corpus->sentences) {
        region_poll(b->memory);
        uint32_t node = 0;
        for (uint32_t i = 0; s->count && i < MIN(s->length - 1, b->longest[CONTEXT]); i++) {
            node = trie_extend(&tree.nodes, node, word_from_edge(&tree, s, i));
            tree.nodes.values.at[node]++;
        }
    }
    return tree;
}

static void trace_shared_affixes(builder *b, affix_tree *tree, const sentence *s)
{
    tree->path.count = 0;
    vec_push(b->memory, &tree->path, 0);
    for (uint32_t i = 0; i < MIN(s->length - 1, b->longest[CONTEXT]); i++) {
        uint32_t node = trie_child(&tree->nodes, vec_last(&tree->path), word_from_edge(tree, s, i));
        if (tree->nodes.values.at[node] < b->least)
            break;
        vec_push(b->memory, &tree->path, node);
    }
}

static bool is_short(const builder *b, place where)
{
    return where.end - where.start <= b->longest[EXPRESSION];
}

/* Counts the short pairs of each context in `short_pairs` or, with `listing`, lists the pairs of
 * the contexts that have enough. */
static void visit_pairs(builder *b, affix_tree *prefixes, affix_tree *suffixes, table *short_pairs,
                        bool listing)
{
    for (sentence_id id = 0; id < b->corpus->sentences.count; id++) {
        const sentence *s = &b->corpus->sentences.at[id];
        if (!s->count)
            continue;
        region_poll(b->memory);
        trace_shared_affixes(b, prefixes, s);
        trace_shared_affixes(b, suffixes, s);
        uint32_t longest = MIN(s->length - 1, b->longest[CONTEXT]);
        for (uint32_t before = 0; before < prefixes->path.count; before++)
            for (uint32_t after = 0; after < suffixes->path.count && before + after <= longest;
                 after++) {
                uint64_t context = pair_key(prefixes->path.at[before], suffixes->path.at[after]);
                place where = {id, before, s->length - after};
                if (!listing && is_short(b, where))
                    ++*table_at(short_pairs, context);
                else if (listing && table_get(short_pairs, context, 0) >= (context ? b->least : 1))
                    vec_push(b->memory, &b->sightings, (sighting){context, where, ID_NONE});
            }
    }
}

static void list_sightings(builder *b)
{
    affix_tree prefixes = affixes_of(b, false), suffixes = affixes_of(b, true);
    table *short_pairs = table_new(b->memory);
    visit_pairs(b, &prefixes, &suffixes, short_pairs, false);
    visit_pairs(b, &prefixes, &suffixes, short_pairs, true);
}

static int highest_degree_first(const void *left, const void *right)
{
    const draft_line *a = left, *b = right;
    return a->degree != b->degree ? ORDER(b->degree, a->degree) : ORDER(a->id, b->id);
}

static int by_context_then_expression(const void *left, const void *right)
{
    const sighting *a = left, *b = right;
    if (a->context != b->context)
        return ORDER(a->context, b->context);
    return ORDER(pair_key(a->expression, a->where.sentence),
                 pair_key(b->expression, b->where.sentence));
}

static void number_expressions(builder *b, region *memory, matrix *pairs)
{
    interner *texts = interner_new(b->memory);
    draft_lines *lines = &b->lines[EXPRESSION];
    for_each (seen, &b->sightings) {
        if (!is_short(b, seen->where))
            continue;
        const symbol_id *words = b->corpus->sentences.at[seen->where.sentence].words;
        seen->expression = interner_add(texts, words + seen->where.start,
                                        (seen->where.end - seen->where.start) * sizeof *words);
        if (seen->expression == lines->count)
            vec_push(b->memory, lines,
                     (draft_line){0, seen->expression, (size_t)(seen - b->sightings.at), 0});
        lines->at[seen->expression].degree++;
    }
    vec_sort(lines, highest_degree_first);
    vec_reserve(memory, &pairs->lines[EXPRESSION], lines->count);
    uint32_t *rank = NEW(b->memory, uint32_t, lines->count);
    for_each (expression, lines) {
        rank[expression->id] = (uint32_t)(expression - lines->at);
        vec_push(memory, &pairs->lines[EXPRESSION],
                 (line){NULL, expression->degree, b->sightings.at[expression->first].where});
    }
    for_each (seen, &b->sightings)
        seen->expression = seen->expression == ID_NONE ? ID_NONE : rank[seen->expression];
}

static void number_contexts(builder *b, region *memory, matrix *pairs)
{
    draft_lines *lines = &b->lines[CONTEXT];
    vec_sort(&b->sightings, by_context_then_expression);
    for (size_t i = 0; i < b->sightings.count; i++) {
        if (!i || b->sightings.at[i].context != b->sightings.at[i - 1].context)
            vec_push(b->memory, lines, (draft_line){0, (uint32_t)lines->count, i, i});
        vec_last(lines).degree += b->sightings.at[i].expression != ID_NONE;
        vec_last(lines).end++;
    }
    vec_sort(lines, highest_degree_first);
    for_each (context, lines) {
        const sighting *first = &b->sightings.at[context->first];
        if (!first->context)
            pairs->whole_context = (uint32_t)(context - lines->at);
        vec_push(memory, &pairs->lines[CONTEXT], (line){NULL, context->degree, first->where});
    }
}

/* Gives each line its stretch of one array, and leaves it empty. */
static void share_out_crossings(region *memory, matrix *pairs, side which)
{
    size_t total = 0;
    for_each (own, &pairs->lines[which])
        total += own->degree;
    uint32_t *crossings = NEW(memory, uint32_t, total);
    for_each (own, &pairs->lines[which]) {
        own->crossings = crossings;
        crossings += own->degree;
        own->degree = 0;
    }
}

static void cross_lines(const builder *b, region *memory, matrix *pairs)
{
    size_t contexts = pairs->lines[CONTEXT].count;
    share_out_crossings(memory, pairs, CONTEXT);
    share_out_crossings(memory, pairs, EXPRESSION);
    pairs->first_place = NEW(memory, size_t, contexts + 1);
    for (uint32_t id = 0; id < contexts; id++) {
        line *context = &pairs->lines[CONTEXT].at[id];
        const draft_line *drafted = &b->lines[CONTEXT].at[id];
        for (size_t i = drafted->first; i < drafted->end; i++) {
            const sighting *seen = &b->sightings.at[i];
            vec_push(memory, &pairs->places, seen->where);
            if (seen->expression == ID_NONE)
                continue;
            line *expression = &pairs->lines[EXPRESSION].at[seen->expression];
            context->crossings[context->degree++] = seen->expression;
            expression->crossings[expression->degree++] = id;
        }
        pairs->first_place[id + 1] = pairs->places.count;
    }
}

matrix *matrix_of(region *memory, const model *corpus, const unsigned longest[SIDES],
                  least_expressions least)
{
    matrix *pairs = NEW(memory, matrix, 1);
    *pairs = (matrix){.corpus = corpus, .whole_context = ID_NONE};
    builder b = {
        .memory = region_child(memory), .corpus = corpus, .longest = longest, .least = least};
    list_sightings(&b);
    number_expressions(&b, memory, pairs);
    region_poll(memory);
    number_contexts(&b, memory, pairs);
    cross_lines(&b, memory, pairs);
    region_close(b.memory);
    return pairs;
}

uint32_t sorted_position(const uint32_t *rising, uint32_t count, uint32_t wanted)
{
    uint32_t low = 0;
    for (uint32_t left = count; left > 1; left -= left / 2)
        low += rising[low + left / 2] <= wanted ? left / 2 : 0;
    return count && rising[low] == wanted ? low : ID_NONE;
}

uint64_t place_hash(const model *corpus, place where, side which)
{
    const sentence *s = &corpus->sentences.at[where.sentence];
    uint64_t hash = which == CONTEXT ? where.start : 0;
    for (uint32_t i = 0; i < s->length; i++)
        if ((i >= where.start && i < where.end) == (which == EXPRESSION)) {
            const char *word = corpus->grammar->symbols.at[s->words[i]].text;
            hash = hash_bytes(word, strlen(word), hash);
        }
    return hash;
}
