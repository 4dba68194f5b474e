/* Daylight in a cave: where the Sun falls through its openings, and what the sunlit rock throws back. No GL.
 * Points and directions are local (see solid.h), and light is in units of full sunlight. */
#pragma once

#include "view/caves/solid.h"

enum { GLOW_SPOTS = 40 };

/* Sun margins are held within this. */
#define GLOW_MARGIN_RAD 0.12
/* No daylight is reckoned farther than this from an opening. */
#define GLOW_REACH_M 330.0

/* A piece of an opening's sunlit patch. */
typedef struct {
    Vec3 at, normal;
} GlowSpot;

typedef struct {
    GlowSpot spots[GLOW_SPOTS];
    int count;
    double spot_m2; /* the share of the beam's cross-section that each takes */
    Vec3 heart;     /* in the open under the opening: rock that sees this has its light */
} OpeningGlow;

typedef struct {
    Vec3 sun;
    OpeningGlow openings[CAVE_OPENINGS_MAX];
} Glow;

void glow_find(Glow *glow, const RockSolid *solid, Vec3 sun);

/* The angle by which the Sun clears the rock, seen from a point on it; negative in shadow. It changes evenly
 * across a shadow's edge, which therefore stays sharp between a mesh's vertices. */
double glow_sun_margin_rad(const Glow *glow, const RockSolid *solid, Vec3 at, Vec3 normal);

/* The opening that lights a point most, or -1 if none reaches it. */
int glow_opening_for(const RockSolid *solid, Vec3 at);
/* How much of that opening's light gets to a point on the rock, 0..1. Slow. */
double glow_reaching(const Glow *glow, const RockSolid *solid, Vec3 at, Vec3 normal);

/* What falls on a face, if nothing is in the way. */
typedef struct {
    double light;
    Vec3 toward; /* tilting the face's normal by t adds t . toward */
} Bounce;

Bounce glow_bounce(const Glow *glow, const RockSolid *solid, Vec3 at, Vec3 normal);
