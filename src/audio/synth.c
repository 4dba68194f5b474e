#include "audio/synth.h"

#include "math/random.h"
#include "math/scalar.h"
#include "math/vec3.h"
#include "os/memory.h"

enum { LAYERS_MAX = 7 };

typedef enum {
    WAVE_TONE,
    WAVE_REED,    /* a tone with odd harmonics */
    WAVE_NOISE,   /* a band of noise around the frequency */
    WAVE_CRACKLE, /* sparse clicks that ring at the frequency */
} Wave;

/* One ingredient. With no length it lasts the whole clip and repeats with it, so a tone must then fit the
 * clip a whole number of times. */
typedef struct {
    Wave wave;
    double hz, gain;
    double start_s, length_s;
    double decay_s;   /* to 1/e; 0 is steady */
    double glide;     /* octaves per second */
    double sharpness; /* of a band: its Q */
    double flutter_hz;
} SoundLayer;

typedef struct {
    double length_s, peak;
    SoundLayer layers[LAYERS_MAX];
} ClipRecipe;

#define BAND(centre_hz, level, q, ...)                                                                       \
    { WAVE_NOISE, centre_hz, level, .sharpness = q, __VA_ARGS__ }
#define BURST(centre_hz, level, start, decay)                                                                \
    { WAVE_NOISE, centre_hz, level, start, 6 * (decay), decay, 0, 1 }
#define THUMP(from_hz, level, start, decay)                                                                  \
    { WAVE_TONE, from_hz, level, start, 6 * (decay), decay, -2.5 }
#define CHIME(pitch_hz, level, start, decay)                                                                 \
    { WAVE_TONE, pitch_hz, level, start, 6 * (decay), decay }
#define BEEP(pitch_hz, start, length)                                                                        \
    { WAVE_REED, pitch_hz, 1, start, length }

static const ClipRecipe RECIPES[CLIP_COUNT] = {
    [CLIP_ENGINE] = {3,
                     0.6,
                     {BAND(52, 1, 2.5),
                      BAND(115, 0.9, 1.6, .flutter_hz = 11),
                      BAND(300, 0.45, 0.9),
                      {WAVE_CRACKLE, 620, 0.14, .sharpness = 1.5}}},
    [CLIP_THRUSTERS] = {1,
                        0.3,
                        {BAND(1700, 0.6, 1.2), BAND(520, 1, 1.4, .flutter_hz = 28), BAND(160, 0.6, 2)}},
    [CLIP_WIND] = {3,
                   0.4,
                   {BAND(420, 1, 3, .flutter_hz = 2.0 / 3), BAND(900, 0.6, 5, .flutter_hz = 1),
                    BAND(140, 0.7, 1)}},
    [CLIP_LIFT] = {2,
                   0.3,
                   {{WAVE_REED, 55, 1},
                    {WAVE_TONE, 110.5, 0.7},
                    {WAVE_TONE, 442, 0.16, .flutter_hz = 6},
                    BAND(240, 0.5, 2, .flutter_hz = 3),
                    {WAVE_CRACKLE, 900, 0.06, .sharpness = 8}}},
    [CLIP_DESCENT_ALARM] = {0.5, 0.2, {BEEP(988, 0, 0.13), BEEP(740, 0.16, 0.13)}},
    [CLIP_FUEL_ALARM] = {3, 0.16, {BEEP(523, 0, 0.11), BEEP(523, 0.2, 0.11)}},

    [CLIP_IGNITION] = {0.5, 0.4, {THUMP(95, 1, 0, 0.07), BURST(260, 0.6, 0, 0.08)}},
    [CLIP_VALVE] = {0.16, 0.22, {THUMP(210, 1, 0, 0.018), BURST(1300, 0.5, 0, 0.008)}},
    [CLIP_CONTACT] = {0.9,
                      0.8,
                      {THUMP(78, 1, 0, 0.1), BURST(210, 0.5, 0, 0.06), CHIME(317, 0.12, 0.01, 0.13),
                       CHIME(731, 0.05, 0.01, 0.08), BURST(1100, 0.06, 0.04, 0.12)}},
    [CLIP_CRASH] = {3.6,
                    0.95,
                    {{WAVE_TONE, 70, 1.2, 0, 1.8, 0.3, -1},
                     BURST(90, 1, 0, 0.6),
                     {WAVE_NOISE, 1500, 0.8, 0, 2, 0.3, -2, 0.7},
                     {WAVE_CRACKLE, 1300, 0.3, 0.1, 3.4, 0.7, -0.3, 12},
                     CHIME(233, 0.25, 0.03, 0.4),
                     THUMP(110, 0.6, 0.45, 0.1),
                     THUMP(130, 0.3, 0.95, 0.08)}},
    [CLIP_LANDED] =
        {1.7, 0.25, {CHIME(659.3, 1, 0.15, 0.16), CHIME(987.8, 1, 0.3, 0.22), CHIME(1975.5, 0.15, 0.3, 0.1)}},
    [CLIP_LATCH] = {0.6,
                    0.45,
                    {THUMP(140, 1, 0, 0.035), CHIME(587, 0.25, 0, 0.05), BURST(2100, 0.25, 0, 0.01),
                     THUMP(100, 0.8, 0.11, 0.06)}},
    [CLIP_PARACHUTE] = {1.4,
                        0.6,
                        {BURST(900, 0.5, 0, 0.03),
                         {WAVE_NOISE, 350, 0.6, 0.05, 1.2, 0.3, -1, 1, 22},
                         THUMP(85, 1.3, 0.3, 0.1)}},
    /* Apollo's ground stations keyed their transmitters with 2,525 Hz. */
    [CLIP_RADIO] = {0.5,
                    0.11,
                    {{WAVE_TONE, 2525, 1, 0, 0.2}, {WAVE_NOISE, 1500, 0.35, 0.2, 0.28, 0.12, 0, 1}}},
    [CLIP_CALL] = {0.14, 0.12, {BURST(1700, 1, 0, 0.004), BURST(1100, 0.4, 0.02, 0.025)}},
    [CLIP_CONTACT_LIGHT] = {0.42, 0.18, {BEEP(1175, 0, 0.4)}},
    [CLIP_FANFARE] = {2.4,
                      0.3,
                      {CHIME(523.3, 1, 0, 0.15), CHIME(659.3, 1, 0.13, 0.15), CHIME(784, 1, 0.26, 0.2),
                       CHIME(1046.5, 1, 0.42, 0.32), CHIME(523.3, 0.6, 0.42, 0.32)}},
    [CLIP_MOVE] = {0.06, 0.1, {CHIME(1320, 1, 0, 0.008)}},
    [CLIP_CHOOSE] = {0.22, 0.15, {CHIME(880, 1, 0, 0.015), CHIME(1320, 1, 0.05, 0.025)}},
    [CLIP_REFUSE] = {0.24, 0.15, {BEEP(196, 0, 0.09), BEEP(165, 0.11, 0.12)}},
    [CLIP_SHUTTER] = {0.2,
                      0.3,
                      {BURST(2600, 1, 0, 0.006), THUMP(300, 0.8, 0, 0.01), BURST(1800, 0.8, 0.09, 0.012)}},
};

static int samples_in(double seconds) { return (int)lround(seconds * SYNTH_RATE_HZ); }

/* A state-variable filter's two stores. */
typedef struct {
    double low, band;
} Filter;

/* White noise of unit power comes out with about unit power, whatever the band. */
static double filter_band(Filter *filter, double input, double hz, double sharpness) {
    const double step = 2 * PI * hz / SYNTH_RATE_HZ;
    filter->low += step * filter->band;
    filter->band += step * (input - filter->low - filter->band / sharpness);
    return filter->band * sqrt(2 / (step * sharpness));
}

/* Of unit power, and a function of the index, so that a loop can be run through its filter twice. */
static double excitation(const SoundLayer *layer, int index) {
    Random random = {random_mix((uint64_t)layer->hz << 32 | (uint64_t)index)};
    const double white = sqrt(3) * random_between(&random, -1, 1), click_share = 0.004;
    if (layer->wave == WAVE_NOISE) return white;
    return random_unit(&random) < click_share ? white / sqrt(click_share) : 0;
}

static double oscillate(Wave wave, double phase_rad) {
    const double s = sin(phase_rad);
    return wave == WAVE_REED ? s * (1.75 - s * s) : s; /* sin x + (sin 3x) / 4 */
}

static void add_layer(float *mix, int count, const SoundLayer *layer) {
    const bool loops = layer->length_s == 0;
    const int start = samples_in(layer->start_s),
              length = loops ? count : min_int(samples_in(layer->length_s), count - start);
    const int lead_in = loops ? samples_in(0.25) : 0; /* the clip's own end brings the filter up to speed */
    const double edge = samples_in(0.002), glide = exp2(layer->glide / SYNTH_RATE_HZ);
    const double decay = layer->decay_s > 0 ? exp(-1 / (layer->decay_s * SYNTH_RATE_HZ)) : 1;
    Filter filter = {0};
    double hz = layer->hz, gain = layer->gain, phase_rad = 0;
    for (int i = -lead_in; i < length; i++) {
        double value =
            layer->wave < WAVE_NOISE
                ? oscillate(layer->wave, phase_rad)
                : filter_band(&filter, excitation(layer, (i + length) % length), hz, layer->sharpness);
        if (layer->flutter_hz > 0) value *= 1 + 0.4 * sin(2 * PI * layer->flutter_hz * i / SYNTH_RATE_HZ);
        if (!loops) value *= clamp(min_int(i, (length - 1 - i) / 4) / edge, 0, 1);
        if (i >= 0) mix[start + i] += (float)(value * gain);
        phase_rad += 2 * PI * hz / SYNTH_RATE_HZ;
        hz *= glide;
        gain *= decay;
    }
}

int16_t *synth_clip(Clip clip, int *count) {
    const ClipRecipe *recipe = &RECIPES[clip];
    *count = samples_in(recipe->length_s);
    SCOPED float *mix = NEW(float, *count);
    for (int i = 0; i < LAYERS_MAX && recipe->layers[i].gain > 0; i++)
        add_layer(mix, *count, &recipe->layers[i]);

    float largest = 0;
    for (int i = 0; i < *count; i++) largest = fmaxf(largest, fabsf(mix[i]));
    int16_t *samples = NEW(int16_t, *count);
    for (int i = 0; i < *count; i++) samples[i] = (int16_t)lrint(mix[i] / largest * recipe->peak * INT16_MAX);
    return samples;
}
