/* Against libm, which is good to about one unit in the last place. */
#include "math/exact.h"
#include "math/random.h"
#include "math/vec3.h"
#include "support/check.h"

enum { SAMPLES = 20000 };

#define assert_close(value, truth) assert_near(value, truth, 1.5e-15 * fabs(truth))

TEST(sines_and_cosines) {
    Random random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        const double x = random_between(&random, -1, 1) * pow(10, random_between(&random, -8, 6));
        const double slack = HOST_IS_WINDOWS ? 2e-21 * fabs(x) : 0; /* MinGW's pi is the x87's, of 66 bits */
        assert_near(exact_sin(x), sin(x), 4e-16 * fmin(fabs(x), 1) + slack);
        assert_near(exact_cos(x), cos(x), 4e-16 + slack);
    }
    assert_near(exact_cos(0), 1, 0);
    assert_close(exact_tan(1.2), tan(1.2));
}

TEST(inverse_functions_in_every_quadrant) {
    Random random = {2};
    for (int i = 0; i < SAMPLES; i++) {
        const double x = random_between(&random, -1, 1);
        const double y = random_between(&random, -1, 1) * pow(10, random_between(&random, -9, 9));
        assert_close(exact_atan2(y, x), atan2(y, x));
        assert_close(exact_asin(x), asin(x));
    }
    assert_near(exact_atan2(0, 0), 0, 0);
    assert_near(exact_atan2(0, -1), PI, 0);
    assert_near(exact_asin(1.001), PI / 2, 0);
}

TEST(exponentials_and_logarithms) {
    Random random = {3};
    for (int i = 0; i < SAMPLES; i++) {
        const double x = random_between(&random, -1, 1) * pow(10, random_between(&random, -6, 2.8)),
                     y = exp(x);
        assert_close(exact_exp(x), y);
        assert_close(exact_log(y), log(y));
    }
    assert_near(exact_exp(-1e9), 0, 0);
    assert_true(exact_exp(1e9) == INFINITY && exact_log(0) == -INFINITY);
    assert_near(exact_pow(2, 10), 1024, 1e-11);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_and_cosines),
        cmocka_unit_test(inverse_functions_in_every_quadrant),
        cmocka_unit_test(exponentials_and_logarithms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
