/* Private to the module: a slung load as a body of its own. It moves as a point mass, and its box turns to
 * hang along the cable or to lie on the ground. */
#pragma once

#include "flight/state.h"

/* The radius of the circle through the corners of its base. */
static inline double load_radius_m(const SlungLoad *load) {
    return vec3_length((Vec3){load->size_m.x, load->size_m.y, 0}) / 2;
}
/* How far from a load's centre the craft lands beside it. */
static inline double load_berth_m(const Craft *craft, const SlungLoad *load) {
    return craft_footprint_m(craft) + load_radius_m(load) + 2.5;
}
static inline Obstacle load_obstacle(const Sling *sling) {
    return (Obstacle){OBSTACLE_BOX, sling->position, sling->attitude, vec3_scale(sling->load.size_m, 0.5)};
}
static inline void load_unhook(Sling *sling) {
    sling->state = SLING_LOOSE;
    sling->overrun_m = sling->tension_n = 0;
}

double load_clearance_m(const Physics *physics, const Sling *sling); /* negative below the ground */
void load_seat(const Physics *physics, Sling *sling); /* at rest on the ground, straight above or below */

/* One tick, in two parts, between which the cable acts. The second returns FlightEvent bits. */
void load_fall(const Physics *physics, Flight *flight);
unsigned load_touch(const Physics *physics, Flight *flight, Vec3 from);
/* A blow at this speed. Returns FlightEvent bits. */
unsigned load_strike(Sling *sling, double speed_m_s);
