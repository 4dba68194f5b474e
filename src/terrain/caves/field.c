#include "terrain/caves/field.h"

#include <stdlib.h>

#include "os/memory.h"
#include "terrain/caves/noise.h"
#include "terrain/height/internal.h"

static const double BLEND_M = 3; /* over which two surfaces are rounded into one */
static const double CELL_M = 48;
static const double BENCH_M = 2.4, BENCH_FACE_M = 5, LEDGE_M = 1.1, HEAP_M = 4.5;

static double smooth_min(double a, double b) {
    const double overlap = BLEND_M - fabs(a - b), least = a < b ? a : b;
    return overlap > 0 ? least - overlap * overlap / (4 * BLEND_M) : least;
}

static double smooth_max(double a, double b) { return -smooth_min(-a, -b); }
static Vec3 flat(Vec3 v) { return (Vec3){v.x, v.y, 0}; }

static TubeSection section_at(const TubeSpan *span, double t) {
    const TubeSection *s = span->sections;
#define ALONG(member) catmull_rom(s[0].member, s[1].member, s[2].member, s[3].member, t)
    return (TubeSection){{ALONG(floor.x), ALONG(floor.y), ALONG(floor.z)},
                         ALONG(half_width_m),
                         ALONG(height_m),
                         lerp(s[1].roughness, s[2].roughness, t)};
#undef ALONG
}

typedef struct {
    double broad, fine;
} RockNoise;

/* A vault with a short level crown, which is widest a fifth of the way up. The last flows have left a bench
 * at the foot of each wall, and a ledge higher up. */
static double section_distance_m(const TubeSection *section, Vec3 at, RockNoise noise) {
    const double out_m = vec3_length(flat(vec3_sub(at, section->floor))), up_m = at.z - section->floor.z;
    const double width_m = section->half_width_m, height_m = section->height_m;
    const double vault_m = 0.8 * height_m, crown_m = 0.4 * (width_m - vault_m);
    const double across_m = out_m > crown_m ? (out_m - crown_m) * vault_m / (width_m - crown_m) : 0;
    const double ledge = smoothstep(3.5, 0, fabs(up_m - 0.42 * height_m));
    const double wall_m = vec3_length((Vec3){across_m, up_m - 0.2 * height_m, 0}) - vault_m +
                          LEDGE_M * ledge + 2 * noise.broad + 0.6 * noise.fine;
    const double edge_m = 0.84 * width_m - 2.5 + 1.5 * noise.broad;
    const double floor_m = BENCH_M * smoothstep(edge_m - BENCH_FACE_M, edge_m, out_m) +
                           section->roughness * (0.45 * noise.broad + 0.12 * noise.fine);
    return smooth_max(wall_m, floor_m - up_m);
}

/* Where a point is along a span, from 0 to 1; negative if it is in another's space. */
static double share_along(const TubeSpan *span, Vec3 at) {
    const double past_m = vec3_dot(vec3_sub(at, span->sections[1].floor), span->ahead[0]);
    const double short_m = vec3_dot(vec3_sub(span->sections[2].floor, at), span->ahead[1]);
    if (past_m < 0) return span->capped[0] && short_m > 0 ? 0 : -1;
    if (short_m <= 0) return span->capped[1] ? 1 : -1;
    return past_m / (past_m + short_m);
}

/* The roof has fallen in, and lies beneath as the cap of a ball. */
static double with_skylight_m(const Skylight *skylight, Vec3 at, RockNoise noise, double distance_m) {
    const Vec3 offset = vec3_sub(at, skylight->floor);
    const double out_m = vec3_length(flat(offset)), ball_m = 2 * skylight->radius_m;
    const double side_m = out_m - skylight->radius_m + 1.8 * noise.broad + 0.8 * noise.fine;
    const double shaft_m = fmax(side_m, fmax(2 * HEAP_M - offset.z, at.z - skylight->top_z));
    const double heap_m =
        vec3_length((Vec3){out_m, offset.z - HEAP_M + ball_m, 0}) - ball_m + 1.1 * noise.fine;
    return smooth_max(smooth_min(distance_m, shaft_m), -heap_m);
}

static RockNoise noise_of(const TubeField *field, Vec3 at) {
    return (RockNoise){noise_at(at, 21, field->seed), noise_at(at, 6.5, field->seed + 1)};
}

static double cell_of(const TubeField *field, double x) { return (x + field->reach_m) / CELL_M; }

double field_distance_m(const TubeField *field, Vec3 at) {
    if (!(fabs(at.x) < field->reach_m && fabs(at.y) < field->reach_m)) return CAVE_FAR_M;
    const int cell = (int)cell_of(field, at.y) * field->side + (int)cell_of(field, at.x);
    if (field->firsts[cell] == field->firsts[cell + 1]) return CAVE_FAR_M;
    const RockNoise noise = noise_of(field, at);
    double distance_m = CAVE_FAR_M + BLEND_M;
    for (int i = field->firsts[cell]; i < field->firsts[cell + 1]; i++) {
        const TubeSpan *span = &field->spans[field->members[i]];
        const double share = share_along(span, at);
        if (share < 0) continue;
        const TubeSection section = section_at(span, share);
        distance_m = smooth_min(distance_m, section_distance_m(&section, at, noise));
    }
    for (const Skylight *skylight = field->skylights; skylight < field->skylights + field->skylight_count;
         skylight++)
        if (vec3_length(flat(vec3_sub(at, skylight->floor))) < 2 * (skylight->radius_m + CAVE_FAR_M))
            distance_m = with_skylight_m(skylight, at, noise, distance_m);
    return clamp(distance_m, -CAVE_FAR_M, CAVE_FAR_M);
}

Vec3 field_position(const TubeField *field, Vec3 local) {
    const double east = local.x / field->rim_m, north = local.y / field->rim_m;
    const Vec3 direction = {east, north, sqrt(1 - east * east - north * north)};
    return vec3_scale(geo_from_local(&field->frame, direction), field->rim_m + local.z);
}

/* Where a tube ends, its line is taken to run straight on. */
static TubeSection section_beyond(const TubeSection *end, const TubeSection *inner) {
    TubeSection beyond = *end;
    beyond.floor = vec3_add(end->floor, flat(vec3_sub(end->floor, inner->floor)));
    return beyond;
}

static TubeSpan span_to(const CaveLayout *layout, const TubeSection *sections, int index) {
    const CaveStation *stations = layout->stations;
    const int parent = stations[index].parent;
    TubeSpan span = {
        .capped = {parent == 0 || stations[parent].tube != stations[index].tube,
                   index + 1 == layout->count || stations[index + 1].tube != stations[index].tube}};
    TubeSection *own = span.sections;
    own[1] = sections[parent];
    own[2] = sections[index];
    own[0] = span.capped[0] ? section_beyond(&own[1], &own[2]) : sections[stations[parent].parent];
    own[3] = span.capped[1] ? section_beyond(&own[2], &own[1]) : sections[index + 1];
    for (int end = 0; end < 2; end++)
        span.ahead[end] = vec3_unit(flat(vec3_sub(own[end + 2].floor, own[end].floor)));
    /* Beside a vault, the distance grows by at least 0.68 a metre. */
    span.reach_m =
        fmax(own[1].half_width_m, own[2].half_width_m) + (CAVE_FAR_M + 2 * BLEND_M + TUBE_NOISE_M) / 0.68;
    return span;
}

/* Counts a span in each cell that it may reach or, once there are `members`, lists it there. */
static void enrol(TubeField *field, int index, int *counts) {
    const TubeSpan *span = &field->spans[index];
    const Vec3 from = flat(span->sections[1].floor), to = flat(span->sections[2].floor);
    const Vec3 middle = vec3_lerp(from, to, 0.5);
    const double reach = (span->reach_m + vec3_distance(from, to) / 2) / CELL_M;
    const double x = cell_of(field, middle.x), y = cell_of(field, middle.y);
    for (int row = max_int((int)(y - reach), 0); row <= min_int((int)(y + reach), field->side - 1); row++)
        for (int column = max_int((int)(x - reach), 0); column <= min_int((int)(x + reach), field->side - 1);
             column++) {
            const int cell = row * field->side + column;
            if (field->members) field->members[field->firsts[cell] + counts[cell]] = (uint16_t)index;
            counts[cell]++;
        }
}

void field_index(TubeField *field, const CaveLayout *layout, const TubeSection *sections) {
    field->spans = NEW(TubeSpan, layout->count);
    for (int i = 1; i < layout->count; i++) {
        const TubeSpan span = field->spans[field->span_count++] = span_to(layout, sections, i);
        field->reach_m = fmax(field->reach_m, vec3_length(flat(sections[i].floor)) + span.reach_m);
    }
    field->cosine_squared = 1 - field->reach_m * field->reach_m / (field->rim_m * field->rim_m);
    field->side = (int)cell_of(field, field->reach_m) + 1;
    const int cells = field->side * field->side;
    SCOPED int *counts = NEW(int, cells);
    for (int i = 0; i < field->span_count; i++) enrol(field, i, counts);
    field->firsts = NEW(int, cells + 1);
    for (int cell = 0; cell < cells; cell++) {
        field->firsts[cell + 1] = field->firsts[cell] + counts[cell];
        counts[cell] = 0;
    }
    field->members = NEW(uint16_t, field->firsts[cells] + 1);
    for (int i = 0; i < field->span_count; i++) enrol(field, i, counts);
}

void field_destroy(TubeField *field) {
    free(field->spans);
    free(field->firsts);
    free(field->members);
    free(field);
}
