#include "support/check.h"

void check_near(double actual, double expected, double tolerance, const char *what, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.9g, not %.9g within %.3g\n", what, actual, expected, tolerance);
        _fail(file, line);
    }
}

void check_below(double actual, double limit, const char *what, const char *file, int line)
{
    if (!(actual < limit)) {
        print_error("%s is %.9g, not below %.9g\n", what, actual, limit);
        _fail(file, line);
    }
}

/* SplitMix64. */
static uint32_t random_bits(uint64_t *seed)
{
    uint64_t bits = *seed += 0x9e3779b97f4a7c15ULL;
    bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ bits >> 27U) * 0x94d049bb133111ebULL;
    return (uint32_t)((bits ^ bits >> 31U) >> 32U);
}

uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    return (uint32_t)((uint64_t)random_bits(seed) * limit >> 32U);
}

float random_between(uint64_t *seed, float lower, float upper)
{
    return lower + (upper - lower) * (float)(random_bits(seed) >> 8U) / 16777216.0F;
}

void random_rotation(uint64_t *seed, float rotation[4])
{
    float squared = 0;
    while (squared < 0.01F || squared > 1) {
        squared = 0;
        for (int i = 0; i < 4; ++i) {
            rotation[i] = random_between(seed, -1, 1);
            squared += rotation[i] * rotation[i];
        }
    }
    for (int i = 0; i < 4; ++i) {
        rotation[i] /= sqrtf(squared);
    }
}
