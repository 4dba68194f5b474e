/* What the instruments show. Nothing here changes a flight. */
#pragma once

#include "flight/flight.h"

typedef struct {
    LatLon place;
    double altitude_m;   /* of the centre of mass, above the sphere */
    Vec3 velocity;       /* east, north and up, over the ground */
    double forward_m_s;  /* along the heading */
    double sideways_m_s; /* to the right of it */
    Angles angles;
    /* For a compass: the heading that it would have if it were stood upright by the shortest way. That in
     * `angles` swings right round as the nose passes through the vertical. */
    double facing_rad;
    Criteria criteria;     /* as they stand now: agl, slope, tilt, drift and descent */
    double ceiling_m;      /* from its roof up to rock; INFINITY under open sky */
    unsigned failing;      /* bits (1 << criterion) that fail now or, after a crash, failed at impact */
    double mass_kg;        /* with a hooked load */
    double fuel_share;     /* 0..1; 1 for a craft that needs no fuel */
    double delta_v_m_s;    /* INFINITY for such a craft, as the next two are */
    double hover_s;        /* how long the fuel would hold it up */
    double range_m;        /* the longest hop that the fuel allows; half the circumference at most */
    bool reaches_anywhere; /* the range is that most */
    double braking_m_s2;   /* what the brake key gives */
    double hover_throttle; /* the setting that bears its weight; above 1 if none does */
    double lift_ratio;     /* thrust in this gear over weight */
    Vec3 wind;             /* east, north and up */
    bool parachute_safe;   /* there is one, there is air, and opening it now would not tear it */
} Readout;

double readout_facing_rad(Vec3 position, Quat attitude); /* see Readout */
Readout readout_take(const Physics *physics, const Flight *flight);
/* The same for every frame of a display. Above 30 m it leaves out ground too fine to matter from there, which
 * costs a millisecond to read along a fast track. */
Readout readout_glance(const Physics *physics, const Flight *flight);

/* The brake-now cues. Each is the share of the thrust in this gear that stopping in time would take if it
 * began now: 0 when there is no need, and above 1 when it is too late. Warn from about 0.6. */
double readout_lift_need(const Physics *physics, const Flight *flight);               /* before the ground */
double readout_brake_need(const Physics *physics, const Flight *flight, Vec3 target); /* over a place */

/* Where a slow load that hangs would come to rest if the brake or kill drift were applied now. */
Vec3 readout_load_stop(const Physics *physics, const Flight *flight);

/* The fastest that time should run now, from 1 to 1000. It falls as the ground nears. */
double readout_safe_warp(const Physics *physics, const Flight *flight);
