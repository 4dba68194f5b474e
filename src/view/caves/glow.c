#include "view/caves/glow.h"

#include "math/scalar.h"

/* Basalt throws back a tenth of the light. An eye that has got used to the shade makes more of that than a
 * screen can, so both bounces are brighter than in life. */
static const double FIRST_BOUNCE = 0.24, LATER_BOUNCES = 0.018;
static const double NIGHT_SKY = 0.0006; /* starlight and earthshine, as the terrain has them */
static const double OVER_RIM_M = 5;     /* no rock round an opening is higher */

static double apart_m(Vec3 a, Vec3 b) { return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

/* False if it lands outside the hole. */
static bool fall(const RockSolid *solid, const RockOpening *opening, Vec3 from, Vec3 sun, GlowSpot *spot) {
    if (rock_clearance_m(solid, from) <= 0) return false;
    for (;;) {
        const Vec3 next = vec3_add_scaled(from, sun, -1.5);
        if (rock_clearance_m(solid, next) <= 0) {
            spot->at = rock_crossing(solid, from, next);
            spot->normal = rock_face(solid, spot->at).normal;
            return spot->at.z < opening->top.z - 2;
        }
        from = next;
    }
}

void glow_find(Glow *glow, const RockSolid *solid, Vec3 sun) {
    *glow = (Glow){sun};
    for (int i = 0; i < solid->opening_count; i++) {
        const RockOpening *opening = &solid->openings[i];
        OpeningGlow *own = &glow->openings[i];
        const int node = solid->cave->openings[i].node;
        const double beam_m = (i ? 1 : 1.25) * opening->hole_m;
        own->heart = vec3_add(solid->floors[node], (Vec3){0, 0, 0.55 * solid->cave->nodes[node].height_m});
        own->spot_m2 = PI * beam_m * beam_m * sun.z / GLOW_SPOTS;
        for (int ray = 0; ray < GLOW_SPOTS && sun.z > 0; ray++) { /* a spiral, by the golden angle */
            const double out_m = beam_m * sqrt((ray + 0.5) / GLOW_SPOTS);
            const Vec3 from =
                vec3_add(opening->top, (Vec3){out_m * cos(2.4 * ray), out_m * sin(2.4 * ray), 0});
            own->count += fall(solid, opening, from, sun, &own->spots[own->count]);
        }
    }
}

/* How far the way to the Sun runs before it is clear of an opening; 0 if it passes near none. */
static double way_out_m(const RockSolid *solid, Vec3 at, Vec3 sun) {
    for (const RockOpening *opening = solid->openings; opening < solid->openings + solid->opening_count;
         opening++) {
        const Vec3 to_axis = {opening->top.x - at.x, opening->top.y - at.y, 0};
        const double level = sun.x * sun.x + sun.y * sun.y, toward_m = vec3_dot(to_axis, sun);
        const double reach_m = opening->half_m - 1;
        const double square = toward_m * toward_m - level * (vec3_dot(to_axis, to_axis) - reach_m * reach_m);
        if (square < 0) continue;
        const double side_m = level > 1e-9 ? (toward_m + sqrt(square)) / level : INFINITY;
        const double way_m = fmin(side_m, fmax(opening->top.z + OVER_RIM_M - at.z, 1) / sun.z);
        const Vec3 end = vec3_add_scaled(at, sun, way_m);
        if (way_m > 0 && apart_m(end, opening->top) < reach_m + 0.5 &&
            end.z > opening->top.z - GLOW_MARGIN_RAD * way_m - OVER_RIM_M)
            return way_m;
    }
    return 0;
}

/* The least angle by which a ray clears the rock, within `most_rad` either way. */
static double margin_rad(const RockSolid *solid, Vec3 from, Vec3 way, double length_m, double most_rad) {
    double least_rad = most_rad, along_m = 2;
    while (along_m < length_m && least_rad > -most_rad) {
        const double clearance_m = rock_clearance_m(solid, vec3_add_scaled(from, way, along_m));
        least_rad = fmin(least_rad, clearance_m / along_m);
        along_m += clamp(0.6 * fabs(clearance_m), 0.8, 3.5);
    }
    return fmax(least_rad, -most_rad);
}

double glow_sun_margin_rad(const Glow *glow, const RockSolid *solid, Vec3 at, Vec3 normal) {
    const double way_m = glow->sun.z > 0 ? way_out_m(solid, at, glow->sun) : 0;
    if (way_m == 0) return -GLOW_MARGIN_RAD;
    return margin_rad(solid, vec3_add_scaled(at, normal, 0.6), glow->sun, way_m, GLOW_MARGIN_RAD);
}

static double beyond_m(const RockOpening *opening, Vec3 at) {
    return apart_m(at, opening->top) - opening->hole_m;
}

int glow_opening_for(const RockSolid *solid, Vec3 at) {
    int nearest = 0;
    for (int i = 1; i < solid->opening_count; i++)
        if (beyond_m(&solid->openings[i], at) < beyond_m(&solid->openings[nearest], at)) nearest = i;
    return beyond_m(&solid->openings[nearest], at) < GLOW_REACH_M ? nearest : -1;
}

/* It dies away before another opening takes over. */
static double fading(const RockSolid *solid, int index, Vec3 at) {
    const double own_m = beyond_m(&solid->openings[index], at);
    double spare_m = GLOW_REACH_M - own_m;
    for (int i = 0; i < solid->opening_count; i++)
        if (i != index) spare_m = fmin(spare_m, beyond_m(&solid->openings[i], at) - own_m);
    return smoothstep(0, 140, spare_m);
}

double glow_reaching(const Glow *glow, const RockSolid *solid, Vec3 at, Vec3 normal) {
    const double softness_rad = 0.16;
    const int index = glow_opening_for(solid, at);
    if (index < 0) return 0;
    const double in_shaft = smoothstep(12, 4, beyond_m(&solid->openings[index], at));
    if (in_shaft == 1 || at.z > solid->openings[index].top.z - 12) return 1;
    const Vec3 from = vec3_add_scaled(at, normal, 3), way = vec3_sub(glow->openings[index].heart, from);
    const double margin = margin_rad(solid, from, vec3_unit(way), vec3_length(way), softness_rad);
    return fmax(in_shaft, smoothstep(-softness_rad, 0.4 * softness_rad, margin)) * fading(solid, index, at);
}

Bounce glow_bounce(const Glow *glow, const RockSolid *solid, Vec3 at, Vec3 normal) {
    const int index = glow_opening_for(solid, at);
    if (index < 0) return (Bounce){0};
    const OpeningGlow *own = &glow->openings[index];
    const RockOpening *opening = &solid->openings[index];
    const double hole_m2 = opening->hole_m * opening->hole_m;
    const Vec3 to_sky = vec3_sub(opening->top, at);
    Bounce sum = {NIGHT_SKY * hole_m2 / (hole_m2 + vec3_dot(to_sky, to_sky))};
    for (const GlowSpot *spot = own->spots; spot < own->spots + own->count; spot++) {
        const Vec3 to_spot = vec3_sub(spot->at, at), way = vec3_unit(to_spot);
        const double square_m2 = vec3_dot(to_spot, to_spot), facing = vec3_dot(way, normal);
        /* Rough rock sends some light along its own face. */
        const double sent = fmax(0.2 - 0.8 * vec3_dot(way, spot->normal), 0);
        const double light = FIRST_BOUNCE * own->spot_m2 * sent / (PI * square_m2 + hole_m2 + 200);
        const double later = LATER_BOUNCES * own->spot_m2 / (PI * (square_m2 + 2 * hole_m2 + 900));
        const double taken = smoothstep(-0.3, 0.1, facing);
        sum.light += light * taken * fmax(facing, 0.12) + later;
        sum.toward = vec3_add_scaled(sum.toward, way, 0.6 * light * taken + later);
    }
    return sum;
}
