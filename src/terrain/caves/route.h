/* The way through a cave: down the pit's shaft, and along the centre lines of its tubes. */
#pragma once

#include "terrain/caves/caves.h"

typedef struct {
    Vec3 points[CAVE_NODES_MAX + 3];
    int count;
} CaveRoute;

/* The place to hover over the pit, where every way in begins and every way out ends. */
Vec3 route_gate(const Cave *cave);
/* Whether a point is straight above the inner part of the shaft, or in it. */
bool route_is_over_shaft(const Cave *cave, Vec3 point);
/* The node that ends the stretch of centre line nearest to a point in the cave. For the shaft it is 0. */
int route_node_at(const Cave *cave, Vec3 point);

/* From the centre line nearest to `from` (on the last leg, from there itself), to `to` itself, which is in
 * the cave or is its gate. It has two points or more. */
void route_find(CaveRoute *route, const Cave *cave, Vec3 from, Vec3 to);
double route_length_m(const CaveRoute *route);
Vec3 route_point_at(const CaveRoute *route, double along_m); /* or its end */
/* The index of the farthest point within `reach_m` that can be flown to in a straight line. */
int route_lead(const CaveRoute *route, double reach_m);
