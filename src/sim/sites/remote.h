/* Remote pads: the ledges, roofs, fields, pits and caves that belong to the bases, read from
 * data/places/BODY.ini. Each is built so that it can be landed on whatever the ground there proves to be. A
 * ledge is cut level, a roof stands on its own tower, and a field has one clearing. */
#pragma once

#include "sim/sites/sites.h"

/* Adds them after the bases' own pads. A body need not have the file. */
bool remote_read(Sites *sites, const Body *body, Error *error);

/* Lays out the structures of the last pad, whose kind and radius are set. `height_m` is that of a roof's
 * deck, or of a ledge's wall. */
bool remote_build(Sites *sites, double sphere_m, double height_m, Error *error);
/* Adds the pad of a pit's floor (hall 0), or of one of its halls, with its structures. */
bool remote_add_underground(Sites *sites, const char *name, const Pit *pit, int hall, double sphere_m,
                            Error *error);
