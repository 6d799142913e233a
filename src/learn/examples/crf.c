#include "learn/examples/crf.h"

#include <math.h>

#include "base/table.h"
#include "learn/examples/tuning.h"

/* Rows of weights are padded to whole vectors. */
typedef float lanes __attribute__((vector_size(16), aligned(4)));
enum { LANES = sizeof(lanes) / sizeof(float) };

typedef VEC(float) float_list;

typedef struct {
    size_t first_row, first_tag;
    uint32_t width, length;
} example;

struct crf {
    region *memory;
    uint32_t tag_count, stride;
    table *rows; /* from a feature to its row of `weights`; row 0 stays zero */
    /* The first rows after that are for steps: one from each tag, and one from the start. */
    float_list weights, squares; /* the second by row: its squared gradients so far */
    float rate;
    VEC(example) examples;
    id_list example_rows, example_tags;
};

struct crf_lattice {
    region *memory;
    const crf *field;
    id_list rows;
    float_list scores, forward, backward, steps, gradient;
};

static void add_scaled(float *restrict sum, const float *restrict row, float scale, uint32_t size)
{
    for (uint32_t i = 0; i < size; i += LANES)
        *(lanes *)(sum + i) += *(const lanes *)(row + i) * scale;
}

static float dot(const float *a, const float *b, uint32_t size)
{
    lanes sum = {0};
    for (uint32_t i = 0; i < size; i += LANES)
        sum += *(const lanes *)(a + i) * *(const lanes *)(b + i);
    return sum[0] + sum[1] + sum[2] + sum[3];
}

static float *row_of(const float_list *rows, const crf *field, size_t row)
{
    return rows->at + row * field->stride;
}

/* `from` is the tag before, or the number of tags at the start of a sentence. */
static float *step_weights(const crf *field, slot_tag from)
{
    return row_of(&field->weights, field, 1 + from);
}

static bool may_follow(slot_tag from, slot_tag to)
{
    return !tag_continues(to) || from == to || from == to - 1;
}

static uint32_t add_row(crf *field)
{
    vec_resize(field->memory, &field->weights, field->weights.count + field->stride);
    vec_push(field->memory, &field->squares, FIRST_SQUARES);
    return (uint32_t)field->squares.count - 1;
}

crf *crf_new(region *memory, uint32_t label_count)
{
    crf *field = NEW(memory, crf, 1);
    uint32_t tags = tag_beginning(label_count);
    *field = (crf){memory, tags, (tags + LANES - 1) / LANES * LANES, .rows = table_new(memory)};
    for (uint32_t row = 0; row < tags + 2; row++)
        add_row(field);
    return field;
}

void crf_add_example(crf *field, feature_grid features, const slot_tag *tags)
{
    vec_push(field->memory, &field->examples,
             (example){field->example_rows.count, field->example_tags.count, features.width,
                       features.length});
    vec_append(field->memory, &field->example_tags, tags, features.length);
    for (size_t i = 0; i < (size_t)features.width * features.length; i++) {
        int64_t *row = table_at(field->rows, features.at[i]);
        if (!*row && features.at[i])
            *row = add_row(field);
        vec_push(field->memory, &field->example_rows, (uint32_t)*row);
    }
}

crf_lattice *crf_lattice_new(region *memory, const crf *field)
{
    crf_lattice *l = NEW(memory, crf_lattice, 1);
    *l = (crf_lattice){memory, .field = field};
    return l;
}

static void clear(crf_lattice *l, float_list *rows, size_t count)
{
    rows->count = 0;
    vec_resize(l->memory, rows, count * l->field->stride);
}

static void score_tokens(crf_lattice *l, uint32_t width, uint32_t length, float scale)
{
    const crf *field = l->field;
    clear(l, &l->scores, length);
    for (size_t i = 0; i < (size_t)width * length; i++)
        if (l->rows.at[i])
            add_scaled(row_of(&l->scores, field, i / width),
                       row_of(&field->weights, field, l->rows.at[i]), scale, field->stride);
}

/* ---- Training ---- */

static void exponentiate(float *row, uint32_t count)
{
    float highest = row[0];
    for (uint32_t i = 1; i < count; i++)
        highest = MAX(highest, row[i]);
    for (uint32_t i = 0; i < count; i++)
        row[i] = expf(MAX(row[i] - highest, -30));
}

static void multiply_and_normalise(float *row, const float *by, uint32_t size)
{
    float scale = 1 / dot(row, by, size);
    for (uint32_t i = 0; i < size; i += LANES)
        *(lanes *)(row + i) *= *(const lanes *)(by + i) * scale;
}

static void exponentiate_steps(crf_lattice *l)
{
    const crf *field = l->field;
    clear(l, &l->steps, field->tag_count + 1);
    for (slot_tag from = 0; from <= field->tag_count; from++)
        for (slot_tag to = 0; to < field->tag_count; to++)
            if (may_follow(from, to))
                row_of(&l->steps, field, from)[to] = expf(step_weights(field, from)[to]);
}

/* Leaves in `forward` the chance of each tag given the tokens up to it, and in `backward` a
 * multiple of the chance of the tokens from it on. */
static void pass_both_ways(crf_lattice *l, uint32_t length)
{
    const crf *field = l->field;
    uint32_t tags = field->tag_count, stride = field->stride;
    clear(l, &l->forward, length);
    clear(l, &l->backward, length);
    add_scaled(l->forward.at, row_of(&l->steps, field, tags), 1, stride);
    for (uint32_t i = 0; i < length; i++) {
        float *here = row_of(&l->forward, field, i), *odds = row_of(&l->scores, field, i);
        exponentiate(odds, tags);
        for (slot_tag from = 0; i && from < tags; from++)
            if ((here - stride)[from] > NEGLIGIBLE)
                add_scaled(here, row_of(&l->steps, field, from), (here - stride)[from], stride);
        multiply_and_normalise(here, odds, stride);
    }
    for (uint32_t i = length; i--;) {
        float *here = row_of(&l->backward, field, i);
        for (slot_tag from = 0; from < tags; from++)
            if (row_of(&l->forward, field, i)[from] > NEGLIGIBLE)
                here[from] = i + 1 == length
                                 ? 1
                                 : dot(row_of(&l->steps, field, from), here + stride, stride);
        multiply_and_normalise(here, row_of(&l->scores, field, i), stride);
    }
}

/* AdaGrad, with one rate for a row. */
static void descend(crf *field, uint32_t row, const float *gradient, float squares)
{
    field->squares.at[row] += squares;
    add_scaled(row_of(&field->weights, field, row), gradient,
               field->rate / sqrtf(field->squares.at[row]), field->stride);
}

/* What a feature says of a tag, it says too of the other tag of that slot, and of that place in any
 * slot. With few examples of each slot, this sharing is most of what can be learned. */
static void share(float *gradient, uint32_t tags)
{
    float beginning = 0, continuing = 0;
    for (slot_tag tag = 1; tag < tags; tag += 2) {
        beginning += gradient[tag];
        continuing += gradient[tag + 1];
    }
    gradient[OUTSIDE] *= 1 + SLOT_SHARE + PLACE_SHARE;
    for (slot_tag tag = 1; tag < tags; tag += 2) {
        float slot = SLOT_SHARE * (gradient[tag] + gradient[tag + 1]);
        gradient[tag] += slot + PLACE_SHARE * beginning;
        gradient[tag + 1] += slot + PLACE_SHARE * continuing;
    }
}

static void learn_token(crf *field, crf_lattice *l, const example *e, uint32_t i)
{
    const slot_tag *tags = field->example_tags.at + e->first_tag;
    uint32_t count = field->tag_count, stride = field->stride;
    const float *ahead = row_of(&l->backward, field, i);
    slot_tag true_from = i ? tags[i - 1] : count;
    clear(l, &l->gradient, 2);
    float *token = l->gradient.at, *step = token + stride, total = 0;
    const float *behind = i ? row_of(&l->forward, field, i - 1) : NULL;
    for (slot_tag from = i ? 0 : count; from < count + !i; from++)
        if (!i || behind[from] > NEGLIGIBLE)
            total += (i ? behind[from] : 1) * dot(row_of(&l->steps, field, from), ahead, stride);
    for (slot_tag from = i ? 0 : count; from < count + !i; from++) {
        const float *odds = row_of(&l->steps, field, from);
        float chance = (i ? behind[from] : 1) / total;
        if (from != true_from &&
            ((i && behind[from] <= NEGLIGIBLE) || chance * dot(odds, ahead, stride) < UNTELLING))
            continue;
        for (slot_tag to = 0; to < stride; to++)
            step[to] = -chance * odds[to] * ahead[to];
        step[tags[i]] += from == true_from;
        add_scaled(token, step, 1, stride);
        descend(field, 1 + from, step, dot(step, step, stride));
    }
    float squares = dot(token, token, stride);
    if (squares < UNTELLING * UNTELLING)
        return;
    share(token, count);
    for (uint32_t k = i * e->width; k < (i + 1) * e->width; k++)
        if (l->rows.at[k])
            descend(field, l->rows.at[k], token, squares);
}

/* Dropout keeps a rare word from taking all the credit, which new sentences could not use. */
static void learn_example(crf *field, crf_lattice *l, const example *e, random_source *random)
{
    l->rows.count = 0;
    vec_append(l->memory, &l->rows, field->example_rows.at + e->first_row, e->width * e->length);
    for_each (row, &l->rows)
        *row = random_fraction(random) < DROPOUT ? 0 : *row;
    score_tokens(l, e->width, e->length, 1 / (1 - DROPOUT));
    pass_both_ways(l, e->length);
    for (uint32_t i = 0; i < e->length; i++)
        learn_token(field, l, e, i);
}

void crf_train(crf *field, random_source *random)
{
    region *scratch = region_child(field->memory);
    crf_lattice *l = crf_lattice_new(scratch, field);
    size_t count = field->examples.count;
    size_t updates =
        MAX(MIN(EPOCHS * count, MOST_UPDATES), MAX(FEWEST_EPOCHS * count, FEWEST_UPDATES));
    for (size_t update = 0; update < updates; update++) {
        size_t next = update % count;
        example *drawn = &field->examples.at[next + random_below(random, (uint32_t)(count - next))];
        example e = *drawn;
        *drawn = field->examples.at[next];
        field->examples.at[next] = e;
        if (update % STEP_REFRESH == 0)
            exponentiate_steps(l);
        region_progress(scratch, "learning from the examples", update, updates);
        field->rate = LEARNING_RATE * (1 - (float)update / (float)updates);
        learn_example(field, l, &e, random);
    }
    region_close(scratch);
}

/* ---- Tagging ---- */

void crf_tag(crf_lattice *l, feature_grid features, slot_tag *tags)
{
    const crf *field = l->field;
    if (!l->steps.count)
        exponentiate_steps(l);
    vec_resize(l->memory, &l->rows, (size_t)features.width * features.length);
    for (size_t i = 0; i < l->rows.count; i++)
        l->rows.at[i] = (uint32_t)table_get(field->rows, features.at[i], 0);
    score_tokens(l, features.width, features.length, 1);
    pass_both_ways(l, features.length);
    for (uint32_t i = 0; i < features.length; i++) {
        float best = 0;
        tags[i] = OUTSIDE;
        for (slot_tag tag = 0; tag < field->tag_count; tag++) {
            float odds = row_of(&l->forward, field, i)[tag] * row_of(&l->backward, field, i)[tag] /
                         row_of(&l->scores, field, i)[tag];
            if (odds > best) {
                best = odds;
                tags[i] = tag;
            }
        }
        tags[i] -= !may_follow(i ? tags[i - 1] : OUTSIDE, tags[i]);
    }
}
