/* Where a craft goes with its engines off. Nothing here changes a flight. */
#pragma once

#include "flight/state.h"

/* The conic that it follows in vacuum. Heights are above the sphere. */
typedef struct {
    double periapsis_m;
    double apoapsis_m, period_s; /* INFINITY if it escapes */
    double eccentricity, inclination_rad;
    bool stable; /* it returns, and clears all ground and air */
} Orbit;

enum { FORECAST_POINTS = 256 };

typedef struct {
    Vec3 points[FORECAST_POINTS]; /* body-fixed, from the craft to the impact, or for one revolution */
    int count;
    bool hits; /* the last point is on the ground */
    double impact_in_s, impact_speed_m_s;
} Forecast;

Orbit forecast_orbit(const Physics *physics, const Flight *flight);
/* Drag is included. It is cheap enough for every frame. */
void forecast_path(const Physics *physics, const Flight *flight, Forecast *forecast);
