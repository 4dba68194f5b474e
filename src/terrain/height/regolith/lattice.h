/* Random points on the sphere, drawn from a lattice that fills space and not from the cube's grid, so that
 * they show no seam. A point is the same bits whatever area it was found for. */
#pragma once

#include "terrain/height/landform.h"

typedef struct {
    double spacing_rad; /* there is one point to this squared */
    double reach_rad;   /* points this near an area are found for it */
    double occupancy;   /* points whose chance is this or more are left out */
    uint64_t seed;
} PointLattice;

typedef struct {
    Vec3 centre;   /* unit vector */
    double chance; /* in 0..1 */
    uint64_t hash; /* for drawing whatever stands there */
} LatticePoint;

/* The bounds of a rectangle of the grid on the unit sphere, along its face's two axes. */
typedef struct {
    int face;
    double low[2], high[2];
    Cap cap;
} LatticeArea;

typedef void LatticeVisitor(void *context, const LatticePoint *point);

LatticeArea lattice_area(GridRect rect);
void lattice_visit(const PointLattice *lattice, const LatticeArea *area, LatticeVisitor *visit,
                   void *context);

/* A factor on how common things are, for things that lie in fields about `width_rad` wide: most ground has
 * few and some has many. It averages 1, and is at most LATTICE_DENSEST_FIELD. */
double lattice_field(const LatticePoint *point, double width_rad);
#define LATTICE_DENSEST_FIELD 2.8

/* Takes the next 16 bits of a hash as a number in 0..1. */
static inline double lattice_take(uint64_t *bits) {
    const double value = (double)(*bits & 0xffff) * 0x1p-16;
    *bits >>= 16;
    return value;
}
