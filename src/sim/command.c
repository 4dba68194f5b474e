#include "sim/command.h"

#include <stdio.h>
#include <string.h>

_Static_assert(ACTION_HOLD - ACTION_ACCELERATE == BOOSTER_COUNT, "each booster is an action");

Command command_named(ActionId action, const char *name) {
    Command command = {action, true, .name = ""};
    snprintf(command.name, sizeof command.name, "%s", name);
    return command;
}

bool command_equal(const Command *a, const Command *b) {
    return a->action == b->action && a->given == b->given && a->booster == b->booster &&
           a->number == b->number && a->pitch_deg == b->pitch_deg &&
           !memcmp(a->name, b->name, a->action == ACTION_PLACE ? sizeof a->start : strlen(a->name) + 1);
}
