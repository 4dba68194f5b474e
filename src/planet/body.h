/* A world's physical figures and colours, read from data/bodies/NAME.ini. */
#pragma once

#include <stddef.h>

#include "base/colour.h"

typedef struct {
    char name[32]; /* lower case; packs name their body by it */
    double radius_m;
    double gm_m3_s2;
    double rotation_rad_s;
    double lowest_m, highest_m; /* no real ground lies outside this range */

    /* Air density is air_density_kg_m3 * exp(-height / air_scale_height_m) up to air_top_m; 0 is vacuum. */
    double air_density_kg_m3, air_scale_height_m, air_top_m;

    /* Synthetic detail, as multiples of the Moon's. */
    double craters, roughness, boulders, rock_size;
    double ejecta, rock_brightness; /* how much brighter than the soil; darker if negative */
    double mottling;
    double dark_regions;      /* their share of the globe; a pack's albedo replaces them */
    double dunes;             /* as a multiple of Mars's */
    double smallest_crater_m; /* air stops what would dig smaller ones */

    Colour ground_colour; /* tints the grey ground */
    Colour haze_colour;   /* the sunlit sky at the horizon */
    double visibility_m;  /* at height 0, haze hides 63% over this distance; 0 is none */
} Body;

/* `name` is that of a shipped body, or the path of a file. */
bool body_load(Body *body, const char *name, Error *error);
bool body_parse(Body *body, const char *file, const char *text, size_t size, Error *error);

static inline double body_gravity_m_s2(const Body *body) {
    return body->gm_m3_s2 / (body->radius_m * body->radius_m);
}
