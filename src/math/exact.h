/* Elementary functions that give the same bits on every machine, because they use only operations that IEEE
 * 754 rounds correctly. Whatever a flight depends on calls these in place of libm's, whose last bit varies.
 * They are good to a few units in the last place. libm's sqrt, floor, round, fmod, fabs, fmin and fmax are
 * exact already. */
#pragma once

/* Accurate for angles up to a million radians. */
double exact_sin(double angle_rad);
double exact_cos(double angle_rad);
double exact_tan(double angle_rad);

double exact_atan2(double y, double x); /* 0 when both are 0 */
double exact_asin(double x);            /* clamps x to -1..1 */

double exact_exp(double x);
double exact_log(double x);                     /* -INFINITY for x <= 0 */
double exact_pow(double base, double exponent); /* for base > 0 */
