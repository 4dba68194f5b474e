/* Everything that a flight depends on and does not change. Fill in the public part and zero the rest. One
 * thread at a time may use it, since reading its ground fills a cache. */
#pragma once

#include "flight/craft.h"
#include "flight/obstacle.h"
#include "flight/rules.h"
#include "flight/tuning/tuning.h"
#include "planet/geo.h"
#include "terrain/caves/caves.h"
#include "terrain/height/ground.h"
#include "terrain/height/terrain.h"

/* The ground, as ground.h describes it. */
typedef struct {
    void *context;
    /* A spacing of 0 asks for the ground that is drawn. */
    double (*height_m)(void *context, Vec3 direction, double spacing_m);
    /* No ground within the radius is higher. */
    double (*upper_bound_m)(void *context, Vec3 direction, double radius_m);
    double highest_m;   /* anywhere */
    double finest_m;    /* no spacing less than this is asked for; 0 for a flight */
    const Caves *caves; /* or NULL */
} Surface;

/* Space that is known to be empty. It only saves work. */
typedef struct {
    Vec3 ground_centre; /* within the radius of this, no ground is above upper_bound_m */
    double ground_radius_m, upper_bound_m;
    Vec3 obstacle_centre; /* within the radius of this, there is no obstacle */
    double obstacle_radius_m;
} ClearSpace;

typedef struct {
    Body body;
    Craft craft;
    Rules rules;
    Tuning tuning;
    Surface surface;
    const Obstacle *obstacles; /* not copied */
    int obstacle_count;
    const Deck *decks; /* nor these, which count as part of the ground */
    int deck_count;
    const Vec3 *aprons; /* nor these: where other craft park, and the autopilot does not choose to land */
    int apron_count;

    ClearSpace clear; /* private; zero it again after changing the surface or the obstacles */
} Physics;

Surface physics_surface(Ground *ground); /* the ground outlives it */

/* The height field and the decks alone, without what is narrower than the spacing, which is cheaper to read.
 */
double physics_top_m(const Physics *physics, Vec3 direction, double spacing_m);
Vec3 physics_top_normal(const Physics *physics, Vec3 point); /* across a footpad */

/* The same with the caves, as are all that follow. A `direction` that is a position in a tube gives that
 * tube's floor, and any other gives the first ground that is met from above. */
double physics_smooth_ground_m(const Physics *physics, Vec3 direction, double spacing_m);
/* The direction to a place nearby. From a position in a tube it is a position, and so stays in the tube. */
Vec3 physics_beside(const Physics *physics, Vec3 direction, double bearing_rad, double arc_rad);
/* No ground within the radius is higher. */
double physics_upper_bound_m(const Physics *physics, Vec3 direction, double radius_m);
/* The height of the drawn ground. */
static inline double physics_ground_m(const Physics *physics, Vec3 direction) {
    return physics_smooth_ground_m(physics, direction, 0);
}
Vec3 physics_ground_at(const Physics *physics, Vec3 direction); /* the same, as a position */
static inline double physics_altitude_m(const Physics *physics, Vec3 position) {
    return vec3_length(position) - physics->body.radius_m;
}
/* The steepest ground within the craft's footprint, judged between its centre and eight points on its rim. */
double physics_slope_rad(const Physics *physics, Vec3 direction);
/* At height 0, when a flight starts. */
static inline double physics_gravity_m_s2(const Physics *physics) {
    return physics->rules.gravity_m_s2 > 0 ? physics->rules.gravity_m_s2 : body_gravity_m_s2(&physics->body);
}
/* The body's spin, as the rules have it. */
static inline Vec3 physics_spin(const Physics *physics) {
    return (Vec3){0, 0, physics->rules.rotation ? physics->body.rotation_rad_s : 0};
}

double physics_air_density(const Physics *physics, double altitude_m);   /* kg/m3 */
Vec3 physics_wind(const Physics *physics, Vec3 position, double time_s); /* body-fixed, gusts included */
