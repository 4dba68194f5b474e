#include "math/exact.h"

#include "math/scalar.h"
#include "math/vec3.h"
#include "os/memory.h"

/* Constants in two parts. The first has trailing zero bits, so its product with a small integer is exact. */
static const double HALF_PI_HIGH = 0x1.921fb544p0, HALF_PI_LOW = 0x1.0b4611a626331p-34;
static const double LN2_HIGH = 0x1.62e42feep-1, LN2_LOW = 0x1.a39ef35793c76p-33;

static const double INVERSE_FACTORIAL[] = {
    1.0,
    1.0,
    1.0 / 2,
    1.0 / 6,
    1.0 / 24,
    1.0 / 120,
    1.0 / 720,
    1.0 / 5040,
    1.0 / 40320,
    1.0 / 362880,
    1.0 / 3628800,
    1.0 / 39916800,
    1.0 / 479001600,
    1.0 / 6227020800,
    1.0 / 87178291200,
    1.0 / 1307674368000,
    1.0 / 20922789888000,
    1.0 / 355687428096000,
};

/* The sum of x^k / (first + k stride)!, which is the Taylor series of exp, sin and cos alike. */
static double factorial_series(double x, int first, int stride) {
    double sum = 0;
    for (int n = COUNT_OF(INVERSE_FACTORIAL) - stride + first; n >= 0; n -= stride)
        sum = sum * x + INVERSE_FACTORIAL[n];
    return sum;
}

/* The sum of x^k / (2k + 1), which is the series of atan and atanh alike, for |x| up to 0.04. */
static double odd_series(double x) {
    static const double INVERSE_ODD[] = {1.0,      1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11,
                                         1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21, 1.0 / 23};
    double sum = 0;
    for (int k = COUNT_OF(INVERSE_ODD) - 1; k >= 0; k--) sum = sum * x + INVERSE_ODD[k];
    return sum;
}

static double sine_after_quarter_turns(double angle_rad, double extra_turns) {
    const double turns = floor(angle_rad * (2 / PI) + 0.5);
    const double rest = angle_rad - turns * HALF_PI_HIGH - turns * HALF_PI_LOW;
    const double quadrant = turns + extra_turns - 4 * floor((turns + extra_turns) / 4);
    const double value = quadrant == 0 || quadrant == 2 ? rest * factorial_series(-rest * rest, 1, 2)
                                                        : factorial_series(-rest * rest, 0, 2);
    return quadrant < 2 ? value : -value;
}

double exact_sin(double angle_rad) { return sine_after_quarter_turns(angle_rad, 0); }
double exact_cos(double angle_rad) { return sine_after_quarter_turns(angle_rad, 1); }
double exact_tan(double angle_rad) { return exact_sin(angle_rad) / exact_cos(angle_rad); }

/* For t in 0..1. Halving the angle twice brings it into the series' range. */
static double arctangent(double t) {
    for (int i = 0; i < 2; i++) t /= 1 + sqrt(1 + t * t);
    return 4 * t * odd_series(-t * t);
}

double exact_atan2(double y, double x) {
    if (x == 0 && y == 0) return 0;
    const double acute = fabs(y) <= fabs(x) ? arctangent(fabs(y / x)) : PI / 2 - arctangent(fabs(x / y));
    const double angle = x < 0 ? PI - acute : acute;
    return y < 0 ? -angle : angle;
}

static double other_side(double x) { return sqrt(fmax(0, (1 - x) * (1 + x))); }
double exact_asin(double x) { return exact_atan2(x, other_side(x)); }

double exact_exp(double x) {
    if (isnan(x)) return x;
    x = clamp(x, -800, 800);
    const double doublings = floor(x / (LN2_HIGH + LN2_LOW) + 0.5);
    return ldexp(factorial_series(x - doublings * LN2_HIGH - doublings * LN2_LOW, 0, 1), (int)doublings);
}

double exact_log(double x) {
    if (x <= 0) return -INFINITY;
    if (!isfinite(x)) return x;
    int doublings;
    double mantissa = frexp(x, &doublings);
    if (mantissa < sqrt(0.5)) {
        mantissa *= 2;
        doublings--;
    }
    const double s = (mantissa - 1) / (mantissa + 1);
    return doublings * LN2_HIGH + (doublings * LN2_LOW + 2 * s * odd_series(s * s));
}

double exact_pow(double base, double exponent) { return exact_exp(exponent * exact_log(base)); }
