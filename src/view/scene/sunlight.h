/* The light on things above the terrain, and where their shadows fall. No GL. Positions are body-fixed. */
#pragma once

#include "planet/sun.h"
#include "sim/sites/daylight.h"
#include "sim/sites/sites.h"

#define SUN_WIDTH_RAD (2 * SUN_RADIUS_RAD)

/* The share of the Sun that a base's buildings leave to a ball, 0..1. */
double sunlight_past_buildings(const Sites *sites, Vec3 centre, double radius_m, Vec3 sun);

/* Where the shadow of a ball comes down. */
typedef struct {
    bool lands;           /* near enough to be seen */
    double distance_m;    /* along the Sun's rays, from the ball's centre */
    double low_m, high_m; /* the ground there lies between these levels, measured up from that centre */
} ShadowFall;

ShadowFall sunlight_shadow_fall(Ground *ground, Vec3 centre, double radius_m, Vec3 sun);

/* The light at a place, in linear red, green and blue, scaled to the frame's exposure. */
typedef struct {
    Vec3 sun;            /* on a face turned to the whole Sun */
    Vec3 ground;         /* on a face turned straight down, over sunlit ground */
    Vec3 sky;            /* on any face */
    Vec3 shadow;         /* as displayed: level ground in shadow */
    double shadow_ratio; /* that over the same ground in sunlight */
} Sunlight;

Sunlight sunlight_at(const Body *body, const Ephemeris *ephemeris, Vec3 position, double exposure);
