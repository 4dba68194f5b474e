/* Private to the module: the signed distance to one cave's tubes. It works in local coordinates, which follow
 * the curve of the body: x east and y north of the pit, and z above the sphere through its rim. */
#pragma once

#include "terrain/caves/layout.h"

/* A cross-section. */
typedef struct {
    Vec3 floor;
    double half_width_m, height_m, roughness;
} TubeSection;

/* From one station to the next. It has the space between the upright planes through its two ends. */
typedef struct {
    TubeSection sections[4]; /* the one before, its own two, and the one after */
    Vec3 ahead[2];           /* the planes' normals */
    bool capped[2];          /* the tube ends there, and it has the space beyond too */
    double reach_m;          /* from its chord, beyond which it changes nothing */
} TubeSpan;

typedef struct {
    Vec3 floor;
    double radius_m, top_z;
} Skylight;

enum { SKYLIGHTS_MAX = 5 };

typedef struct TubeField {
    LocalFrame frame;
    double rim_m; /* from the body's centre */
    uint64_t seed;
    TubeSpan *spans;
    int span_count;
    Skylight skylights[SKYLIGHTS_MAX];
    int skylight_count;

    /* field_index() sets the rest. */
    double reach_m;        /* of the tubes from the pit, on the map */
    double cosine_squared; /* of that as an angle */
    int side;              /* of a square grid of cells round the pit */
    int *firsts;           /* for each cell, and one more: where its spans start in `members` */
    uint16_t *members;
} TubeField;

#define TUBE_NOISE_M 2.6 /* no wall is farther than this outside its section */

/* Makes the spans from a section for each station. */
void field_index(TubeField *field, const CaveLayout *layout, const TubeSection *sections);
void field_destroy(TubeField *field);

static inline Vec3 field_local(const TubeField *field, Vec3 point) {
    const double length_m = vec3_length(point), scale = field->rim_m / length_m;
    return (Vec3){scale * vec3_dot(point, field->frame.east), scale * vec3_dot(point, field->frame.north),
                  length_m - field->rim_m};
}
Vec3 field_position(const TubeField *field, Vec3 local);
double field_distance_m(const TubeField *field, Vec3 at);
