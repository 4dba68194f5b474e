#include "view/caves/sightlines.h"

#include <stdlib.h>

static const double STEP_RAD = 2 * PI / SIGHTLINES;
static const double BULGE_M = 7; /* of a wall past its tube's width, where it is rough or two tubes meet */

typedef struct {
    double away_m, bearing_rad, radius_m;
    int first, last; /* the lines that meet it, before they are wrapped */
} MapDisc;

/* It is widened so as to hold for the bearings between the lines too. */
static MapDisc disc_of(Vec3 eye, Vec3 centre, double radius_m) {
    const double east_m = centre.x - eye.x, north_m = centre.y - eye.y;
    MapDisc disc = {sqrt(east_m * east_m + north_m * north_m), atan2(north_m, east_m) + 2 * PI};
    disc.radius_m = radius_m + STEP_RAD * disc.away_m;
    const double half_rad = disc.radius_m < disc.away_m ? asin(disc.radius_m / disc.away_m) : PI;
    disc.first = (int)ceil((disc.bearing_rad - half_rad) / STEP_RAD);
    disc.last = (int)floor((disc.bearing_rad + half_rad) / STEP_RAD);
    return disc;
}

/* Lines that have got as far as the disc go on through it. Returns whether any did. */
static bool pass_through(Sightlines *lines, const MapDisc *disc, bool from_above) {
    bool passed = false;
    for (int i = disc->first; i <= disc->last; i++) {
        double *reach_m = &lines->reach_m[i % SIGHTLINES];
        if ((!from_above && *reach_m < disc->away_m - disc->radius_m) ||
            *reach_m > disc->away_m + disc->radius_m)
            continue;
        const double along_m = disc->away_m * cos(i * STEP_RAD - disc->bearing_rad);
        const double half_m =
            sqrt(fmax(disc->radius_m * disc->radius_m - disc->away_m * disc->away_m + along_m * along_m, 0));
        if ((!from_above && *reach_m < along_m - half_m) || *reach_m >= along_m + half_m) continue;
        *reach_m = along_m + half_m;
        passed = true;
    }
    return passed;
}

static int nearer_first(const void *a, const void *b) {
    const MapDisc *first = a, *second = b;
    const double apart_m = first->away_m - first->radius_m - (second->away_m - second->radius_m);
    return (apart_m > 0) - (apart_m < 0);
}

void sightlines_find(Sightlines *lines, const RockSolid *solid, Vec3 eye, bool inside) {
    MapDisc discs[CAVE_NODES_MAX + CAVE_OPENINGS_MAX];
    int count = 0;
    *lines = (Sightlines){eye};
    for (int i = 0; i < solid->opening_count; i++) {
        discs[count] = disc_of(eye, solid->openings[i].top, solid->openings[i].reach_m);
        pass_through(lines, &discs[count++], !inside);
    }
    for (int i = 0; i < solid->cave->node_count; i++)
        discs[count++] = disc_of(eye, solid->floors[i],
                                 hypot(solid->cave->nodes[i].half_width_m + BULGE_M, CAVE_STEP_M / 2));
    qsort(discs, (size_t)count, sizeof *discs, nearer_first);
    for (bool passed = true; passed;) {
        passed = false;
        for (int i = 0; i < count; i++) passed |= pass_through(lines, &discs[i], false);
    }
}

bool sightlines_reach(const Sightlines *lines, Vec3 centre, double radius_m) {
    const MapDisc disc = disc_of(lines->eye, centre, radius_m);
    for (int i = disc.first; i <= disc.last; i++)
        if (lines->reach_m[i % SIGHTLINES] > disc.away_m - radius_m) return true;
    return false;
}
