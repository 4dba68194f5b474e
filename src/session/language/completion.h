/* What Tab offers at the prompt. */
#pragma once

#include "sim/command.h"
#include "sim/vehicle.h"

enum { COMPLETION_MAX = 16 };

typedef struct {
    char lines[COMPLETION_MAX][COMMAND_LINE_SIZE]; /* whole commands that start with what was typed */
    int count;
    char common[COMMAND_LINE_SIZE]; /* the longest start that all matches share: what Tab gives */
} Completions;

void command_complete(const Vehicle *vehicle, const char *typed, Completions *completions);
