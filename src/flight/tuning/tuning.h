/* The autopilot's parameters: what `moonhaul tune` evolves, and the INI file that holds them. */
#pragma once

#include "base/field.h"

typedef enum {
    TUNING_BRAKE_SHARE,   /* of full thrust, that a braking burn plans on */
    TUNING_DESCENT_SHARE, /* of the thrust beyond hovering, that the last descent plans on */
    TUNING_SETTLE,  /* how gently it closes on the site, as a multiple of the time the craft takes to turn */
    TUNING_GATE_M,  /* the height kept above the ground on the way to the site */
    TUNING_FLARE_M, /* the height from which it sinks at the touchdown speed */
    TUNING_TOUCHDOWN,  /* that speed, as a share of the limit */
    TUNING_HANDOVER_S, /* how long before stopping it picks a site, when it was given none */
    TUNING_COUNT
} TuningParameter;

typedef struct {
    double values[TUNING_COUNT];
} Tuning;

/* A parameter's key in files, its range, and its place in `tuning`. */
Field tuning_field(Tuning *tuning, TuningParameter parameter);

Tuning tuning_default(void);
bool tuning_load(Tuning *tuning, const char *path, Error *error);
bool tuning_save(const Tuning *tuning, const char *path, Error *error);

/* Where the user's tuning of a craft is kept, as a new string. */
char *tuning_user_path(const char *craft_name);
/* That tuning, or the default if there is no such file. */
bool tuning_load_user(Tuning *tuning, const char *craft_name, Error *error);
