/* Carries out the commands that belong to a flight: GROUP_BOOSTERS, GROUP_FLYING and GROUP_CAREER. Given the
 * same ones at the same ticks, a flight repeats exactly. One that fails changes nothing. */
#pragma once

#include "sim/command.h"

/* First flies the command's vehicle on to the command's tick. */
bool perform(World *world, const Command *command, Error *error);
