/* The height function at single points, for physics and probes. Results depend only on the terrain and the
 * position, bit for bit; a Ground merely remembers recent work, so nearby points are fast. One thread each.
 * Directions are body-fixed and of any length; heights are above the body's sphere. */
#pragma once

#include "terrain/height/types.h"

typedef struct Ground Ground;

Ground *ground_create(const Terrain *terrain);
void ground_destroy(Ground *ground);
const Terrain *ground_terrain(const Ground *ground);

/* Calls `job` for each index in [0, count), shared among the threads that the terrain was opened with.
 * Neighbouring indices mostly get the same Ground. */
typedef void GroundJob(void *context, int index, Ground *ground);
void ground_for_each(const Terrain *terrain, int count, GroundJob *job, void *context);

/* The ground that is drawn, boulders and pads included. */
double ground_height_m(Ground *ground, Vec3 direction);

/* The ground without features narrower than about `spacing_m`. Much cheaper for scattered points. */
double ground_smooth_height_m(Ground *ground, Vec3 direction, double spacing_m);

/* No ground within `radius_m` of the point is higher than this. It is tighter for a smaller radius, and
 * cheap for a large one. */
double ground_upper_bound_m(Ground *ground, Vec3 direction, double radius_m);

/* The grey value, 0..255, seen from far enough that features are `spacing_m` wide. For maps. */
double ground_albedo(Ground *ground, Vec3 direction, double spacing_m);
