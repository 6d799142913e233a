#include "learn/classes/gain.h"

enum { LANES = 8 };

typedef float floats __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float))));
typedef int32_t integers __attribute__((vector_size(LANES * sizeof(float))));

/* Both versions do the same operations in the same order, so they give the same bits. */
#ifdef __x86_64__
#define WIDE __attribute__((target_clones("avx2", "default")))
#else
#define WIDE
#endif

size_t gain_width(size_t classes)
{
    return (classes + LANES - 1) / LANES * LANES;
}

float *gain_rows(region *memory, size_t rows, size_t width, float filling)
{
    float *cells = region_resize(memory, NULL, rows * width, sizeof *cells);
    for (size_t i = 0; i < rows * width; i++)
        cells[i] = filling;
    return cells;
}

/* log2 from the exponent, and a polynomial fitted to the mantissa. The sign is ignored: rounding
 * can leave an emptied count just below zero. */
static inline __attribute__((always_inline)) void add_logs(float *scores, const floats *x,
                                                           float weight)
{
    integers bits = (integers)*x;
    floats m = (floats)((bits & 0x7fffff) | 0x3f800000) - 1.0F;
    floats exponent = __builtin_convertvector((bits >> 23 & 0xff) - 127, floats);
    *(floats *)scores +=
        weight * (exponent + m * (1.43807F + m * (-0.67467F + m * (0.31797F + m * -0.08137F))));
}

/* The growth is `added` times log2(x) at a point 1/e of the way along when the count is small,
 * and halfway when it is large. */
WIDE static void add_growth(float *scores, const float *counts, size_t width, float added,
                            float weight)
{
    for (size_t i = 0; i < width; i += LANES) {
        floats count = *(const floats *)(counts + i);
        floats x = count + added * (0.3679F + 0.1321F * count / (count + 0.3F * added));
        add_logs(scores + i, &x, weight * added);
    }
}

WIDE static void add_plain(float *scores, const float *counts, size_t width, float weight)
{
    for (size_t i = 0; i < width; i += LANES)
        add_logs(scores + i, (const floats *)(counts + i), weight);
}

void gain_add(float *scores, const float *counts, size_t width, float added, float weight)
{
    if (added > 0)
        add_growth(scores, counts, width, added, weight);
}

void gain_add_log(float *scores, const float *counts, size_t width, float weight)
{
    add_plain(scores, counts, width, weight);
}
