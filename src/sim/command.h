#pragma once

#include "sim/action.h"
#include "sim/game.h"

enum { COMMAND_LINE_SIZE = 512 };

typedef struct {
    bool blank; /* the line held no command */
    ActionId action;
    bool given; /* something followed the action's name */
    ActionId booster;
    double number, pitch_deg; /* a switch is 0 or 1; a mass that is left out is infinite */
    Start start;
    char name[COMMAND_LINE_SIZE]; /* of a pad, good, file...: as typed, without quotes */
    char line[COMMAND_LINE_SIZE]; /* the whole command, tidied; it parses to the same */
} Command;
