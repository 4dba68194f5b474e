/* What the view asks of the open space, in caves and out of them. No GL. Positions are body-fixed, and
 * `spacing_m` is as for daylight_clearance_m(). Away from caves these ask the height field alone. */
#pragma once

#include "sim/sites/daylight.h"
#include "terrain/caves/caves.h"

/* The cave that may lie straight under or over a point, or NULL. */
const Cave *space_cave(const Ground *ground, Vec3 point);
bool space_is_open(Ground *ground, Vec3 point); /* not in rock */
/* Height above the floor, which in a tube is the tube's. */
double space_height_m(Ground *ground, Vec3 point, double spacing_m);
/* Straight up to the roof; INFINITY under open sky. */
double space_headroom_m(Ground *ground, Vec3 point);
/* 0 in the open, and 1 well inside a tube. */
double space_cover(Ground *ground, Vec3 point);
/* In a tube or a pit, or so near to one that its walls matter to a camera. */
bool space_is_confined(Ground *ground, Vec3 point);
/* The share of the Sun that shows past roofs, the walls of pits and the terrain, 0..1. */
double space_sunlight(Ground *ground, Vec3 point, Vec3 sun);

/* The normal of the tube's wall or roof that a point has gone into; zero if it has not. */
Vec3 space_wall_at(Ground *ground, Vec3 point);

/* How far a straight way from an open point leads, as a share of it, with room for a camera at its end. */
double space_free_share(Ground *ground, Vec3 from, Vec3 to);
/* Moves a free camera, which stops at the rock or goes along it. */
Vec3 space_move(Ground *ground, Vec3 from, Vec3 way);
/* Where a way ends that slides along a tube's walls in place of going through them. */
Vec3 space_slide(Ground *ground, Vec3 from, Vec3 way);
