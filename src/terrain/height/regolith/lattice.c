#include "terrain/height/regolith/lattice.h"

#include "math/random.h"
#include "math/scalar.h"

static const uint64_t AXIS_PRIMES[3] = {0x9e3779b97f4a7c15u, 0xc2b2ae3d27d4eb4fu, 0x165667b19e3779f9u};

static int64_t whole_below(double x) { return (int64_t)x - (x < (double)(int64_t)x); }

/* Linear in the cell's indices, so that a step along an axis adds a constant. */
static uint64_t cell_key(Vec3 point) {
    return (uint64_t)whole_below(point.x) * AXIS_PRIMES[0] + (uint64_t)whole_below(point.y) * AXIS_PRIMES[1] +
           (uint64_t)whole_below(point.z) * AXIS_PRIMES[2];
}

static Vec3 take_offset(uint64_t *bits) {
    const double x = lattice_take(bits), y = lattice_take(bits), z = lattice_take(bits);
    return (Vec3){x - 0.5, y - 0.5, z - 0.5};
}

double lattice_field(const LatticePoint *point, double width_rad) {
    /* Each point looks a random way off, which blurs the cells' edges. */
    uint64_t bits = point->hash * AXIS_PRIMES[0] >> 16;
    bits = random_mix(cell_key(vec3_add_scaled(take_offset(&bits), point->centre, 1 / width_rad)));
    /* The cube of a chance averages 1/4. */
    const double chance = lattice_take(&bits);
    return 0.4 + (LATTICE_DENSEST_FIELD - 0.4) * chance * chance * chance;
}

typedef struct {
    double low, high;
} Span;

/* The range of a / |(a, b, 1)| over a rectangle. */
static Span sphere_span(Span a, Span b) {
    const double near_b = clamp(0, b.low, b.high), far_b = fmax(fabs(b.low), fabs(b.high));
    const double low_b = a.low < 0 ? near_b : far_b, high_b = a.high > 0 ? near_b : far_b;
    return (Span){a.low / sqrt(1 + a.low * a.low + low_b * low_b),
                  a.high / sqrt(1 + a.high * a.high + high_b * high_b)};
}

LatticeArea lattice_area(GridRect rect) {
    const Span u = {cube_coordinate(rect.level, (double)rect.x),
                    cube_coordinate(rect.level, (double)(rect.x + rect.width))};
    const Span v = {cube_coordinate(rect.level, (double)rect.y),
                    cube_coordinate(rect.level, (double)(rect.y + rect.height))};
    const Span across = sphere_span(u, v), down = sphere_span(v, u);
    return (LatticeArea){
        rect.face, {across.low, down.low}, {across.high, down.high}, landform_cap_around(rect)};
}

/* The range of x^2 over i..i+1. */
static Span squares(double i) {
    return i < 0 ? (Span){(i + 1) * (i + 1), i * i} : (Span){i * i, (i + 1) * (i + 1)};
}

static int64_t root_below(double x) { return x > 0 ? (int64_t)sqrt(x) : 0; }

/* A cell holds one random point. It counts if it lies within half a spacing of the sphere, which gives one
 * point per spacing squared however the sphere cuts the lattice. */
void lattice_visit(const PointLattice *lattice, const LatticeArea *area, LatticeVisitor *visit,
                   void *context) {
    if (lattice->occupancy <= 0) return;
    const CubeFace *face = &CUBE_FACE[area->face];
    const double radius = 1 / lattice->spacing_rad, furthest = area->cap.chord + lattice->reach_rad;
    /* In spacings. A point moves by up to half of one in dropping to the sphere. */
    const double margin = lattice->reach_rad * radius + 0.5;
    const int64_t first_i = whole_below(area->low[0] * radius - margin),
                  last_i = whole_below(area->high[0] * radius + margin),
                  last_j = whole_below(area->high[1] * radius + margin);
    const uint64_t per_i = cell_key(face->u_axis), per_j = cell_key(face->v_axis),
                   per_k = cell_key(face->normal);
    const uint64_t origin =
        cell_key(vec3_scale(vec3_add(vec3_add(face->u_axis, face->v_axis), face->normal), 0.5)) +
        lattice->seed;
    for (int64_t j = whole_below(area->low[1] * radius - margin); j <= last_j; j++) {
        const Span jj = squares((double)j);
        const Span shell = {(radius - 0.5) * (radius - 0.5) - jj.high,
                            (radius + 0.5) * (radius + 0.5) - jj.low};
        for (int64_t i = first_i; i <= last_i; i++) {
            const Span ii = squares((double)i);
            const int64_t last_k = root_below(shell.high - ii.low);
            for (int64_t k = root_below(shell.low - ii.high); k <= last_k; k++) {
                const uint64_t hash =
                    random_mix(origin + (uint64_t)i * per_i + (uint64_t)j * per_j + (uint64_t)k * per_k);
                uint64_t bits = hash;
                const double chance = lattice_take(&bits);
                if (chance >= lattice->occupancy) continue;
                const Vec3 column =
                    vec3_add_scaled(vec3_scale(face->u_axis, (double)i + 0.5), face->v_axis, (double)j + 0.5);
                const Vec3 at =
                    vec3_add(vec3_add_scaled(column, face->normal, (double)k + 0.5), take_offset(&bits));
                const double length = vec3_length(at);
                if (fabs(length - radius) >= 0.5) continue;
                const LatticePoint point = {vec3_scale(at, 1 / length), chance, hash};
                if (vec3_distance(point.centre, area->cap.centre) < furthest) visit(context, &point);
            }
        }
    }
}
