/* Seeded random numbers that are the same on every machine (SplitMix64). */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} random_source;

static inline uint64_t mix_bits(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

/* Each `stream` of a seed is independent, so parallel jobs need not share a source. */
static inline random_source random_seeded(uint64_t seed, uint64_t stream)
{
    return (random_source){mix_bits(mix_bits(seed + 1) + stream)};
}

static inline uint64_t random_bits(random_source *source)
{
    return mix_bits(source->state += 0x9e3779b97f4a7c15U);
}

static inline uint32_t random_below(random_source *source, uint32_t bound)
{
    return (uint32_t)((random_bits(source) >> 32) * bound >> 32);
}

/* In [0, 1). */
static inline double random_fraction(random_source *source)
{
    return (double)(random_bits(source) >> 11) * 0x1p-53;
}

#endif
