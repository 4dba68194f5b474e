/* How a session is set up. */
#pragma once

#include "session/game.h"
#include "sim/action.h"

/* Each may be NULL. */
typedef struct {
    void *context;
    void (*view_action)(void *context, ActionId action); /* those of GROUP_VIEW */
    /* The world is about to be freed, because another takes its place: let go of it. */
    void (*game_closing)(void *context);
    void (*status)(void *context, const Vehicle *vehicle); /* takes the place of the usual message */
    void (*ticked)(void *context, const Vehicle *vehicle);
} SessionHooks;

typedef struct {
    GameOptions game;   /* if it is isolated, the last flight is not kept either */
    const char *record; /* where to write everything flown in the last game, or NULL */
    bool interactive; /* a person is playing: best scores count, and a flight that is loaded starts paused */
    SessionHooks hooks;
} SessionOptions;
