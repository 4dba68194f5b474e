/* How far an eye can see along a cave's tubes on each bearing, judged on the map, where the tubes are chains
 * of discs. It never falls short, and spares drawing what lies round a bend. No GL. Points are local; see
 * solid.h. */
#pragma once

#include "view/caves/solid.h"

enum { SIGHTLINES = 512 };

typedef struct {
    Vec3 eye;
    double reach_m[SIGHTLINES];
} Sightlines;

/* An eye that is not `inside` looks in through the openings. */
void sightlines_find(Sightlines *lines, const RockSolid *solid, Vec3 eye, bool inside);
/* False if all of a sphere is out of sight. */
bool sightlines_reach(const Sightlines *lines, Vec3 centre, double radius_m);
