#include "session/demo.h"

#include "sim/scenario/coach.h"

enum { REACTION_TICKS = 15 };

int demo_steer(Demo *demo, const Vehicle *vehicle, Command commands[DEMO_COMMANDS]) {
    if (!vehicle->result.over && vehicle->flight.tick % REACTION_TICKS) return 0;
    const Command next = vehicle->result.over ? command_of(ACTION_NONE) : coach_hint(vehicle).command;
    if (next.action == ACTION_HOLD && command_equal(&next, &demo->doing)) return 0;
    int count = 0;
    if (demo->doing.action != ACTION_NONE) commands[count++] = command_of(ACTION_RELEASE_ALL);
    if (next.action != ACTION_NONE) commands[count++] = next;
    *demo = (Demo){!vehicle->result.over, next};
    return count;
}
