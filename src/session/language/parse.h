/* The command language: one line in, one Command out. `#` starts a comment; a leading `/`, letter case, extra
 * spaces and the line's ending make no difference. */
#pragma once

#include "sim/command.h"
#include "sim/vehicle.h"

/* A line that holds no command gives ACTION_NONE. An unknown command's error gives the nearest match. */
bool command_parse(const char *line, Command *command, Error *error);

typedef struct {
    char text[COMMAND_LINE_SIZE];
} CommandLine;

/* The line that parses to the command, with every bit of its numbers. */
CommandLine command_format(const Command *command);
