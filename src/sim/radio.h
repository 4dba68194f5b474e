/* What controllers and other pilots say, read from data/radio.ini. */
#pragma once

#include "sim/vehicle.h"

typedef enum {
    RADIO_DEPARTURE,
    RADIO_INBOUND,
    RADIO_INBOUND_LEDGE,
    RADIO_INBOUND_ROOF,
    RADIO_INBOUND_FIELD,
    RADIO_INBOUND_PIT,
    RADIO_INBOUND_CAVE,
    RADIO_SOFT,
    RADIO_FAIR,
    RADIO_HARD,
    RADIO_AUTOPILOT,
    RADIO_OFF_PAD,
    RADIO_EMERGENCY,
    RADIO_IN_TIME,
    RADIO_TOO_LATE,
    RADIO_JETTISON,
    RADIO_STRANDED,
    RADIO_RESCUE,
    RADIO_CRASH,
    RADIO_APRON,
    RADIO_HOLDING_SHORT,
    RADIO_HOLDING_ON_APRON,
    RADIO_GIVING_WAY,
    RADIO_FREIGHTER_INBOUND,
    RADIO_FREIGHTER_LEAVING,
    RADIO_CREW_DOWN,
    RADIO_CREW_LOST,
    RADIO_OCCASIONS
} Occasion;

typedef struct Radio Radio;

Radio *radio_load(Error *error); /* release it with free() */

/* The controller of a pad's base speaks: the occasion's next line, or the words given. */
void radio_say(Vehicle *vehicle, int pad, Occasion occasion);
void radio_quote(Vehicle *vehicle, int pad, const char *text);
/* Someone else says the occasion's next line. */
void radio_say_as(Vehicle *vehicle, const char *sender, Occasion occasion);
