/* Exposure and tone: how the light in view decides the grey that each brightness is shown as.
 *
 * Brightness is the square root of light, scaled so that ground of grey g is g bright under a high Sun. The
 * cast takes a Reading of it. That gives a Metering, which an Adaptation follows, and a Metering gives the
 * Tone. */
#pragma once

#include <stdbool.h>

/* Sums over the pixels of ground: of 1, and of their brightness to the powers 1, 2 and 6. */
typedef struct {
    double pixels, first, second, sixth;
} Reading;

typedef struct {
    double log_level; /* of the brightness to expose for */
    double spread;    /* of brightness, as a share of its mean */
} Metering;

/* With x = brightness * sqrt(exposure) / MIDDLE_BRIGHTNESS, a pixel is u / (1 + u) of white, where
 *
 *     u = toe x + (1 - toe) (max(x - black, 0) / (1 - black))^2.
 *
 * So x = 1 is half of white, and no light is enough to reach white. `black` adds contrast, and `toe` keeps
 * the shadows readable. */
typedef struct {
    double exposure; /* the factor on light */
    double black, toe;
} Tone;
enum { MIDDLE_BRIGHTNESS = 128 };

/* What one camera has got used to. A zeroed one has seen nothing yet. */
typedef struct {
    bool started;
    double at_s;
    Metering metering;
} Adaptation;

void reading_add(Reading *sum, const Reading *part);

/* Where next to none of the frame's pixels are ground, it meters for the `expected` brightness. */
Metering metering_of(const Reading *reading, double frame_pixels, double expected);

/* Both return true if the adaptation already had that metering. The first takes it at once. The second moves
 * toward it by the time since the last call, and arrives when no difference could be seen. */
bool adaptation_set(Adaptation *adaptation, Metering metering, double now_s);
bool adaptation_ease(Adaptation *adaptation, Metering metering, double now_s);

Tone tone_metered(Metering metering);
/* The curve of an ordinary scene, at this exposure. */
Tone tone_fixed(double exposure);
/* The share of white that a brightness is shown as. */
double tone_shown(const Tone *tone, double brightness);
