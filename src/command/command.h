/* The command language: one line in, one Command out. `#` starts a comment; a leading `/`, letter case, extra
 * spaces and the line's ending make no difference. */
#pragma once

#include "command/action.h"
#include "game/game.h"

enum { COMMAND_LINE_SIZE = 512, COMPLETION_MAX = 16 };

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

/* An unknown command's error gives the nearest match. */
bool command_parse(const char *line, Command *command, Error *error);

typedef struct {
    char lines[COMPLETION_MAX][COMMAND_LINE_SIZE]; /* whole commands that start with what was typed */
    int count;
    char common[COMMAND_LINE_SIZE]; /* the longest start that all matches share: what Tab gives */
} Completions;

void command_complete(const Game *game, const char *typed, Completions *completions);
