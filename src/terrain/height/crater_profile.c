#include "terrain/height/crater_profile.h"

#include "math/scalar.h"
#include "os/memory.h"

static const double SAMPLES_OF_BLUR[CRATER_BLURS] = {0, 1.5, 2.1, 3, 4.2, 5.6, 7.5, 10, 13};
/* Gridded data is its ground blurred by about this much, in samples. */
static const double BLUR_SAMPLES = 0.6;

typedef struct {
    double floor; /* its radius */
    double rim;   /* its height above the plain */
    int terraces;
    double peak;
} CraterShape;

static const CraterShape SHAPES[CRATER_FORMS] = {
    [CRATER_BOWL] = {0.15, 0.25, 0, 0},         [CRATER_WORN] = {0.45, 0.25, 0, 0},
    [CRATER_FLAT_FLOORED] = {0.58, 0.28, 2, 0}, [CRATER_PEAKED] = {0.58, 0.28, 3, 0.5},
    [CRATER_FLOODED] = {0.86, 0.62, 0, 0},
};

/* 0 at the foot of the wall and 1 at the rim. Each terrace is a bench and the scarp behind it. */
static double wall(CraterForm form, double t) {
    if (form == CRATER_WORN) return smoothstep(0, 1, t);
    const int terraces = SHAPES[form].terraces;
    if (terraces == 0) return t * (0.35 + 0.65 * t);
    const double steps = t * (0.7 + 0.3 * t) * terraces, whole = fmin(floor(steps), terraces - 1);
    const double stepped =
        (whole + smoothstep(0.45, 1.08, steps - whole) / smoothstep(0.45, 1.08, 1)) / terraces;
    return lerp(t, stepped, 0.85) * (0.55 + 0.45 * t);
}

static double height(CraterForm form, double r) {
    const CraterShape *shape = &SHAPES[form];
    if (r >= 1) {
        const double inward = fmax(2 - r, 0), cubed = inward * inward * inward;
        const double flank = form == CRATER_WORN      ? smoothstep(1.8, 1, r)
                             : form == CRATER_FLOODED ? cubed * cubed * inward
                                                      : cubed / r;
        return shape->rim * flank;
    }
    const double peak = shape->peak * smoothstep(0.16, -0.04, r);
    return shape->rim - 1 + peak +
           (r > shape->floor ? wall(form, (r - shape->floor) / (1 - shape->floor)) : 0);
}

static double read_table(const float *table, double r) {
    return table[(int)fmin(r * PROFILE_STEPS / 2 + 0.5, PROFILE_STEPS)];
}

/* A binomial blur of the round shape, in two dimensions. */
static void blur(const float *sharp, double sigma, float *blurred) {
    enum { EVERY = 4 };
    static const double WEIGHTS[] = {20 / 64.0, 15 / 64.0, 6 / 64.0, 1 / 64.0};
    const double spacing = sigma / sqrt(1.5);
    for (int step = 0; step < PROFILE_STEPS; step += EVERY) {
        const double r = 2.0 * step / PROFILE_STEPS;
        double sum = 0;
        for (int j = 0; j < COUNT_OF(WEIGHTS); j++)
            for (int i = 1 - COUNT_OF(WEIGHTS); i < COUNT_OF(WEIGHTS); i++) {
                const double x = r + i * spacing, y = j * spacing;
                sum += (j ? 2 : 1) * WEIGHTS[j] * WEIGHTS[i < 0 ? -i : i] *
                       read_table(sharp, sqrt(x * x + y * y));
            }
        blurred[step] = (float)(sum * smoothstep(2, 1.6, r));
    }
    for (int step = 0; step < PROFILE_STEPS; step++) {
        const int before = step - step % EVERY;
        blurred[step] =
            (float)lerp(blurred[before], blurred[before + EVERY], (double)(step - before) / EVERY);
    }
}

void crater_profiles_make(CraterProfiles *profiles) {
    *profiles = (CraterProfiles){0};
    for (CraterForm form = 0; form < CRATER_FORMS; form++) {
        /* Averaging neighbours rounds the rim, which would otherwise alias on the grid. */
        for (int step = 0; step < PROFILE_STEPS; step++) {
            const double r = 2.0 * step / PROFILE_STEPS, half = 1.5 / PROFILE_STEPS;
            profiles->sharp[form][step] =
                (float)((height(form, fabs(r - half)) + height(form, r + half)) / 2);
        }
        for (const float *at = profiles->sharp[form]; at < profiles->sharp[form] + PROFILE_STEPS; at++)
            profiles->steepest[form] =
                fmaxf(profiles->steepest[form], fabsf(at[1] - at[0]) * PROFILE_STEPS / 2);
        for (int i = 1; i < CRATER_BLURS; i++)
            blur(profiles->sharp[form], 2 * BLUR_SAMPLES / SAMPLES_OF_BLUR[i], profiles->blurred[form][i]);
    }
}

int crater_profile_blur(double samples) {
    int index = 0;
    while (index + 1 < CRATER_BLURS && samples > (SAMPLES_OF_BLUR[index] + SAMPLES_OF_BLUR[index + 1]) / 2)
        index++;
    return samples < 1.2 ? 0 : index;
}
