/* Decides what is heard: from a game, how loud each loop is and which other clips start, and what is felt. No
 * device. */
#pragma once

#include "audio/synth.h"
#include "input/controller.h"
#include "sim/vehicle.h"

typedef struct {
    double gain, pitch; /* a gain of 0 is silence */
} Voice;

/* A zeroed one is silent, and takes whatever game it first hears as it finds it. */
typedef struct {
    Voice voices[CLIP_COUNT]; /* a clip that does not loop has a gain only in the update that starts it */
    Rumble rumble;
    double jolt; /* the part of that which is dying away */

    bool listening; /* the rest is as the last update found it */
    int64_t tick, messages;
    unsigned cues[CUE_COUNT];
    LiftState lift;
    Parachute parachute;
    bool contact_light;
    double descent_m_s; /* before any contact */
} Mixer;

/* `vehicle` is NULL for silence; pass that once between two games. */
void mixer_update(Mixer *mixer, const Vehicle *vehicle, double elapsed_s);
