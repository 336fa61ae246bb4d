/* cmocka, with the headers that it needs first, a tolerant comparison and seeded random numbers. */
#ifndef PT_TESTS_CHECK_H
#define PT_TESTS_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define PLUGIN_PATH PT_BUILD "/lib/libpintle.so"

/* Unlike assert_float_equal, this fails for NaN. */
#define assert_near(actual, expected, tolerance) \
    check_near((double)(actual), (double)(expected), (double)(tolerance), #actual, __FILE__, __LINE__)
#define assert_within_percent(actual, expected, percent) \
    assert_near(actual, expected, fabs((double)(expected)) * (percent) / 100)
#define assert_below(actual, limit) check_below((double)(actual), (double)(limit), #actual, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *what, const char *file, int line);
void check_below(double actual, double limit, const char *what, const char *file, int line);

/* Any number is a seed. */
uint32_t random_below(uint64_t *seed, uint32_t limit);
float random_between(uint64_t *seed, float lower, float upper);
/* A unit quaternion, spread evenly over all rotations. */
void random_rotation(uint64_t *seed, float rotation[4]);

#endif
