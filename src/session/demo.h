/* A lesson's demonstration. It does what the coach says, and nothing else. A zeroed one is off. */
#pragma once

#include "sim/command.h"
#include "sim/vehicle.h"

typedef struct {
    bool flying;
    Command doing;
} Demo;

enum { DEMO_COMMANDS = 2 };

/* Call it before each tick. It fills in the commands to give, and returns their number. */
int demo_steer(Demo *demo, const Vehicle *vehicle, Command commands[DEMO_COMMANDS]);
