/* Batches of flat shapes for one view: soft sprites, and paint on the ground. No GL. Whatever is added widens
 * the frustum's bounds, and what is out of view is left out. Positions are body-fixed. */
#pragma once

#include "view/scene/frustum.h"

/* As displayed. A sprite's is premultiplied, so with no alpha it only adds light. Paint multiplies the ground
 * by twice its colour, and its alpha is its strength. */
typedef struct {
    float r, g, b, a;
} Tint;

static inline Tint tint_scale(Tint tint, double factor) {
    const float k = (float)factor;
    return (Tint){tint.r * k, tint.g * k, tint.b * k, tint.a * k};
}

/* The layout is the shader's. */
typedef struct {
    vec3s position; /* from the eye */
    vec2s place, half_size;
    float slack_m; /* how far behind the drawn ground it may lie and still show */
    Tint tint;
} QuadVertex;

enum { QUADS_MAX = 4096 };

typedef struct {
    Frustum *frustum;
    int count;
    QuadVertex vertices[4 * QUADS_MAX];
} Quads;

/* The batches of a view, in the order of drawing. */
typedef struct {
    Quads decals;  /* sprites on the ground */
    Quads paving;  /* paint that no terrain can hide */
    Quads marks;   /* other paint */
    Quads dust;    /* over the paint, and under the shadows, which fall on it */
    Quads sprites; /* among the models */
    Quads lines;   /* over everything */
} Layers;

/* Empties them for a new view. */
void layers_begin(Layers *layers, Frustum *frustum);

/* A round blob that faces the eye. Below a pixel in size it fades instead of shrinking. */
void quads_blob(Quads *quads, Vec3 centre, double radius_m, Tint tint);
/* A lamp: a bright point in a faint halo, which carries much further than a blob. */
void quads_lamp(Quads *quads, Vec3 centre, double radius_m, Tint tint);
/* A streak that fades toward both ends. */
void quads_streak(Quads *quads, Vec3 from, Vec3 to, double radius_m, Tint tint);
/* A cable, the same from end to end. */
void quads_cord(Quads *quads, Vec3 from, Vec3 to, double radius_m, Tint tint);
/* A jet that is brightest at `from`, and widens as it fades. */
void quads_jet(Quads *quads, Vec3 from, Vec3 to, double from_radius_m, double to_radius_m, Tint tint);
/* A line a pixel or two wide, which the ground never hides. */
void quads_line(Quads *quads, Vec3 from, Vec3 to, Tint tint);
/* A blob that lies flat. */
void quads_decal(Quads *quads, Vec3 centre, double radius_m, Tint tint);
/* A round sheet of dust across `normal`, whose rays have run `travel` lengths of their texture. The tint is
 * not premultiplied, and its alpha is the sheet's thickness. */
void quads_sheet(Quads *quads, Vec3 centre, Vec3 normal, double radius_m, double travel, Tint tint);

/* Paint on level ground: a bar with smooth edges. Given the `centre` of an arc that runs clockwise, its ends
 * are cut to meet the arc's other chords. */
void quads_stroke(Quads *quads, Vec3 from, Vec3 to, double width_m, const Vec3 *centre, Tint tint);
/* An area of paint, with no smoothing. */
void quads_fill(Quads *quads, const Vec3 corners[4], Tint tint);
