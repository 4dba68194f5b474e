/* What stands in a cabin, or is fixed to its walls. */
#pragma once

#include "view/cabin/cabin.h"

#define RUBBER ((Material){30, 30, 32, .metal = 25})

/* A tube through the points, with rounded bends. */
void furniture_tube(Cabin *cabin, Material material, double radius_m, const Vec3 *points, int count);
#define TUBE(cabin, material, radius_m, ...)                                                                 \
    furniture_tube(cabin, material, radius_m, LIST_OF(Vec3, __VA_ARGS__))
/* A grab handle between two points of a wall, which stands out toward the eye. */
void furniture_handle(Cabin *cabin, Material material, Vec3 from, Vec3 to);
/* A lamp that can be seen, lying between two points. */
void furniture_light(Cabin *cabin, Vec3 from, Vec3 to, Vec3 light);
/* A hand controller on an armrest. `grip` is its foot, and `floor_m` the z of the floor. */
void furniture_stick(Cabin *cabin, Material armrest, Vec3 grip, double floor_m);
/* The back of the pilot's seat, with a stick at each hand. */
void furniture_seat(Cabin *cabin, Material cloth, double floor_m);
