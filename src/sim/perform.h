/* Carries out the commands that belong to a flight: GROUP_BOOSTERS, GROUP_FLYING and GROUP_CAREER. Given the
 * same ones at the same ticks, a game repeats exactly. One that fails changes nothing. */
#pragma once

#include "sim/command.h"

bool perform(Game *game, const Command *command, Error *error);
