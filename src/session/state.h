/* What a session holds, for the modules that make it up. */
#pragma once

#include "session/demo.h"
#include "session/keyboard.h"
#include "session/online/visit.h"
#include "session/options.h"
#include "session/pacing.h"
#include "session/recorder.h"

typedef struct Session {
    SessionOptions options;
    Recorder recorder;
    VisitTicket ticket; /* of the last server, for `rejoin`; its pilot is "" if there has been none */

    /* These start afresh with each game. */
    Game game;
    Visit *visit; /* NULL unless it is on a server */
    Pacing pacing;
    Keyboard keyboard;
    Demo demo;
    unsigned cues[CUE_COUNT]; /* as last acted on */
    double asked_s;           /* when `retry` last asked to be repeated, on the wall clock */
    Command aim;              /* the last one, with the flight's tick */
    ActionId awaited;         /* the wait that is running */
    int64_t wait_ticks;       /* what is left of it */
    bool damage_told;
} Session;
