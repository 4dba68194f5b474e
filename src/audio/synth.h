/* Makes every sound of the game from tones and filtered noise. No device is involved, and the samples are the
 * same each time. In vacuum a pilot hears only what the hull carries, so the sounds are low and dry. */
#pragma once

#include <stdint.h>

enum { SYNTH_RATE_HZ = 24000 };

typedef enum {
    /* These repeat without a seam. */
    CLIP_ENGINE,
    CLIP_THRUSTERS,
    CLIP_WIND,
    CLIP_LIFT,
    CLIP_DESCENT_ALARM,
    CLIP_FUEL_ALARM,
    CLIP_LOOPS,

    CLIP_IGNITION = CLIP_LOOPS,
    CLIP_VALVE,
    CLIP_CONTACT,
    CLIP_CRASH,
    CLIP_LANDED,
    CLIP_LATCH,
    CLIP_PARACHUTE,
    CLIP_RADIO,
    CLIP_CALL,
    CLIP_CONTACT_LIGHT,
    CLIP_FANFARE,
    CLIP_MOVE,
    CLIP_CHOOSE,
    CLIP_REFUSE,
    CLIP_SHUTTER,
    CLIP_COUNT
} Clip;

/* Mono samples. Release them with free(). */
int16_t *synth_clip(Clip clip, int *count);
