/* cmocka, with a region for each test. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/region.h"

/* Runs `body` in a fresh region; a failure raised on it fails the test. */
void run_in_region(void (*body)(region *memory, void *context));

/* Defines a test for cmocka_unit_test, whose body has `region *memory`. */
#define TEST(name)                                                                                 \
    static void name##_body(region *memory, void *context);                                        \
    static void name(void **state)                                                                 \
    {                                                                                              \
        (void)state;                                                                               \
        run_in_region(name##_body);                                                                \
    }                                                                                              \
    static void name##_body(region *memory __attribute__((unused)),                                \
                            void *context __attribute__((unused)))

/* cmocka's own comparison of floats accepts NaN. */
#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double actual_ = (actual), expected_ = (expected);                                         \
        if (!(fabs(actual_ - expected_) <= (tolerance)))                                           \
            fail_msg("%.9g is not %.9g", actual_, expected_);                                      \
    } while (0)

#endif
