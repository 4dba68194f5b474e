/* The numbers here are chosen by eye, beside the Apollo photographs. */
#include "render/exposure.h"

#include <math.h>

#include "math/scalar.h"

static const double ORDINARY_SPREAD = 0.3, DARKEST = 0.5;

void reading_add(Reading *sum, const Reading *part) {
    sum->pixels += part->pixels;
    sum->first += part->first;
    sum->second += part->second;
    sum->sixth += part->sixth;
}

/* The level is that of the mean light, unless that would burn out the highlights. The mean of the sixth power
 * stands for those: unlike a percentile, it notices a small peak, and changes smoothly as one comes into
 * view. */
Metering metering_of(const Reading *reading, double frame_pixels, double expected) {
    static const double HIGHLIGHT_ROOM = 1.45, ENOUGH_GROUND = 0.001;
    if (!(reading->first > 0)) return (Metering){log(expected), ORDINARY_SPREAD};
    const double mean = reading->first / reading->pixels, rms = sqrt(reading->second / reading->pixels),
                 highlights = pow(reading->sixth / reading->pixels, 1.0 / 6);
    const double level = fmax(fmax(rms, highlights / HIGHLIGHT_ROOM), DARKEST);
    const double spread = fmax(sqrt(fmax(rms * rms - mean * mean, 0)), highlights - rms) / mean;
    const double trust = smoothstep(0, ENOUGH_GROUND, reading->pixels / frame_pixels);
    return (Metering){lerp(log(expected), log(level), trust), lerp(ORDINARY_SPREAD, fmin(spread, 1), trust)};
}

bool adaptation_set(Adaptation *adaptation, Metering metering, double now_s) {
    const bool same = adaptation->started && adaptation->metering.log_level == metering.log_level &&
                      adaptation->metering.spread == metering.spread;
    *adaptation = (Adaptation){true, now_s, metering};
    return same;
}

/* Small changes are followed slowly, so that a passing crater does not make the picture pump. Large ones,
 * such as sunrise over a rim or a cut to another camera, are followed fast. */
bool adaptation_ease(Adaptation *adaptation, Metering metering, double now_s) {
    static const double SLOW_S = 1, LARGE = 0.25, FASTEST = 4, UNSEEN = 0.002;
    const Metering from = adaptation->metering;
    const double gap = fmax(fabs(metering.log_level - from.log_level), fabs(metering.spread - from.spread));
    if (!adaptation->started || gap < UNSEEN) return adaptation_set(adaptation, metering, now_s);
    const double share = 1 - exp((adaptation->at_s - now_s) / SLOW_S * fmin(1 + gap / LARGE, FASTEST));
    *adaptation = (Adaptation){
        true,
        now_s,
        {lerp(from.log_level, metering.log_level, share), lerp(from.spread, metering.spread, share)}};
    return false;
}

/* The curve's contrast at x = 1 is about 2 / (1 - black). It rises as the spread falls, as a printer would
 * take harder paper for a flat negative. A scene of sunlight and shadow gets a higher toe instead. */
static Tone tone_of(double exposure, double spread) {
    const double contrast = clamp(0.72 / fmax(spread, 0.01), 2.4, 6);
    return (Tone){exposure, 1 - 2 / contrast, lerp(0.16, 0.72, smoothstep(0.3, 1, spread))};
}

/* A dim scene is not brought all the way up, so that shadow looks like shadow and night like night. */
Tone tone_metered(Metering metering) {
    static const double HALF_ADAPTED = 10;
    const double level = exp(metering.log_level), shown = 1.08 * sqrt(level / (level + HALF_ADAPTED));
    const double dim = 1 - smoothstep(0.6, 0.95, shown);
    return tone_of(pow(shown * MIDDLE_BRIGHTNESS / level, 2),
                   lerp(metering.spread, fmax(metering.spread, ORDINARY_SPREAD), dim));
}

Tone tone_fixed(double exposure) { return tone_of(exposure, ORDINARY_SPREAD); }

double tone_shown(const Tone *tone, double brightness) {
    const double x = brightness * sqrt(tone->exposure) / MIDDLE_BRIGHTNESS;
    const double u = tone->toe * x + (1 - tone->toe) * pow(fmax(x - tone->black, 0) / (1 - tone->black), 2);
    return u / (1 + u);
}
