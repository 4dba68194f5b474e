/* One thing for a vehicle to do. Keys, screens, scripts, the coach and recordings all make these; only the
 * prompt and files hold them as text. A zeroed one does nothing. */
#pragma once

#include "sim/action.h"
#include "sim/world.h"

enum { COMMAND_LINE_SIZE = 512 };

typedef struct {
    ActionId action;
    bool given; /* it has the argument that its action takes */
    Booster booster;
    double number, pitch_deg; /* a switch is 0 or 1; a mass that is left out is infinite */
    union {
        Start start;                  /* for ACTION_PLACE */
        char name[COMMAND_LINE_SIZE]; /* of a pad, good, file... */
    };
    VehicleId vehicle;
    int64_t tick; /* it is carried out when the vehicle's `ticks` is this */
} Command;

static inline Command command_of(ActionId action) { return (Command){action, .name = ""}; }
static inline Command command_number(ActionId action, double number) {
    return (Command){action, true, .number = number};
}
/* A level of 0 releases the booster. */
static inline Command command_hold(Booster booster, double level) {
    return (Command){level > 0 ? ACTION_HOLD : ACTION_RELEASE, true, booster, level};
}
Command command_named(ActionId action, const char *name);

/* The same action with the same argument, whenever and for whomever. */
bool command_equal(const Command *a, const Command *b);

static inline ActionId booster_action(Booster booster) { return (ActionId)(ACTION_ACCELERATE + booster); }
static inline Booster action_booster(ActionId action) { return (Booster)(action - ACTION_ACCELERATE); }
