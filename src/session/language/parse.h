/* The command language: one line in, one Command out. `#` starts a comment; a leading `/`, letter case, extra
 * spaces and the line's ending make no difference. */
#pragma once

#include "sim/command.h"
#include "sim/game.h"

enum { COMPLETION_MAX = 16 };

/* An unknown command's error gives the nearest match. */
bool command_parse(const char *line, Command *command, Error *error);

typedef struct {
    char lines[COMPLETION_MAX][COMMAND_LINE_SIZE]; /* whole commands that start with what was typed */
    int count;
    char common[COMMAND_LINE_SIZE]; /* the longest start that all matches share: what Tab gives */
} Completions;

void command_complete(const Game *game, const char *typed, Completions *completions);
