/* The rock in and round a cave, where the ground may be a wall or a roof. All points are positions. */
#pragma once

#include "flight/physics.h"

/* Whether a point is so near to a pit or a tube that the ground under it does not tell what it may touch. */
bool rock_is_close(const Physics *physics, Vec3 point);
/* True only if a ball round such a point is clear of rock. It reads no ground. */
bool rock_is_clear(const Physics *physics, Vec3 centre, double radius_m);
/* The cave that a point is in, which is below the rim of its pit or in one of its tubes; or NULL. */
const Cave *rock_cave_at(const Physics *physics, Vec3 point);

/* From a point to the nearest rock, along the `normal` out of it; negative within it. Beyond `reach_m` it may
 * be any greater figure, with no normal. */
double rock_distance_m(const Physics *physics, Vec3 point, double reach_m, Vec3 *normal);
/* The share of a straight move at which a point first is in rock that rock_is_close() to, or INFINITY. */
double rock_sweep(const Physics *physics, Vec3 from, Vec3 to);
/* How far it is straight up to rock; INFINITY under open sky. */
double rock_ceiling_m(const Physics *physics, Vec3 point);
/* A point in a tube, moved away from the walls and the roof until a ball of this radius is clear of them. */
Vec3 rock_make_room(const Physics *physics, Vec3 point, double radius_m);
