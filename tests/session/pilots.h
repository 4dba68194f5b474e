/* Models of players, which fly a session to its target with the commands that keys give. Each sees the
 * instruments roughly, has keys that are either up or down, acts 300 to 380 ms after it looks, and now and
 * then fumbles a key. To play a career: take a job, engage the autopilot or not, and call pilot_land(). */
#pragma once

#include "session/session.h"

typedef enum {
    PILOT_NEWCOMER, /* five keys, and loose limits */
    PILOT_STRAIGHT, /* hover, sink and the brake, but never a turn */
    PILOT_AIDED,    /* steers, and leaves the height to hover and sink */
    PILOT_SKILLED,  /* no aid: the throttle bears most of the weight, and it allows for its own delay */
    PILOT_PUPIL,    /* does what the coach says, and nothing else */
} PilotKind;

/* Waits for the autopilot, if that is on, and flies until the craft is down or ten minutes have passed. The
 * seed gives the pilot's tastes and errors. Returns whether it landed on the pad that was marked. */
bool pilot_land(Session *session, PilotKind kind, int seed);
