#include "sim/sites/remote.h"

#include "math/exact.h"
#include "math/random.h"
#include "os/memory.h"
#include "terrain/caves/caves.h"

/* Level ground beyond the marked pad. */
static const double TERRACE_M = 13, YARD_M = 24;
static const double CLEARING_OUT[] = {0.5, 0.72}; /* in radii of the field */
static const double BOULDER_M[] = {2.2, 7.5}, BOULDER_GAP_M = 3;
enum { WALLS = 7, STAKES = 6, BOULDERS = 26, MOST_PARTS = 1 + STAKES + BOULDERS, MOST_DRAWS = 400 };

typedef struct {
    Sites *sites;
    Pad *pad;
    Quat lane;
    Random random;
} RemotePlan;

/* On the pad's level plane, with y along its lane. */
static Vec3 polar_m(double bearing_rad, double distance_m) {
    return (Vec3){distance_m * exact_sin(bearing_rad), distance_m * exact_cos(bearing_rad), 0};
}

static Vec3 position_of(const RemotePlan *plan, Vec3 offset_m) {
    return vec3_add(plan->pad->position, quat_rotate(plan->lane, offset_m));
}

static void add(RemotePlan *plan, StructureKind kind, Vec3 offset_m, double turn_rad, Vec3 size_m) {
    const Quat turn = quat_from_rotation((Vec3){0, 0, -turn_rad});
    plan->sites->structures[plan->sites->structure_count++] =
        (Structure){kind, position_of(plan, offset_m), quat_multiply(plan->lane, turn), size_m};
    plan->pad->structure_count++;
}

/* A wall stops falling rock on three sides, and steps down toward the open one, which is +y. */
static void build_ledge(RemotePlan *plan, double height_m) {
    const double step_rad = radians(34), thickness_m = 2, radius_m = plan->pad->radius_m;
    const double inner_m = radius_m + TERRACE_M - 4;
    const double length_m = 2 * (inner_m + thickness_m) * exact_sin(step_rad / 2) / exact_cos(step_rad / 2);
    plan->pad->levelled_m = radius_m + TERRACE_M;
    plan->pad->wall_m = height_m;
    for (int i = -WALLS / 2; i <= WALLS / 2; i++) {
        const double bearing_rad = PI + i * step_rad;
        add(plan, STRUCTURE_WALL, polar_m(bearing_rad, inner_m + thickness_m / 2), bearing_rad + PI,
            (Vec3){length_m, thickness_m, height_m * (1 - 0.06 * i * i)});
    }
    add(plan, STRUCTURE_HALL, polar_m(PI, radius_m + 5.5), PI / 2, (Vec3){5, 11, 4.5});
    add(plan, STRUCTURE_TANK, polar_m(PI + 1.3 * step_rad, radius_m + 6), 0, (Vec3){4, 4, 5.5});
}

static void build_roof(RemotePlan *plan, double height_m) {
    const double radius_m = plan->pad->radius_m;
    plan->pad->levelled_m = radius_m + YARD_M;
    add(plan, STRUCTURE_TOWER, (Vec3){0}, 0, (Vec3){2 * radius_m, 2 * radius_m, height_m});
    add(plan, STRUCTURE_HALL, (Vec3){-radius_m - 5, 0, 0}, PI / 2, (Vec3){6, 11, 4.5});
    add(plan, STRUCTURE_DOME, (Vec3){-radius_m - 15, 0, 0}, 0, (Vec3){14, 14, 7});
    add(plan, STRUCTURE_TANK, (Vec3){radius_m + 8, 6, 0}, 0, (Vec3){6, 6, 8});
    add(plan, STRUCTURE_SOLAR, (Vec3){radius_m + 16, 0, 0}, 0, (Vec3){4, 22, 3});
}

static bool has_room(const RemotePlan *plan, Vec3 offset_m, double width_m) {
    const Structure *built = &plan->sites->structures[plan->pad->first_structure];
    for (int i = 0; i < plan->pad->structure_count; i++)
        if (vec3_distance(built[i].position, position_of(plan, offset_m)) <
            (built[i].size_m.x + width_m) / 2 + BOULDER_GAP_M)
            return false;
    return true;
}

/* A flag in the middle, stakes round the edge, and boulders, of which most are small. */
static void build_field(RemotePlan *plan) {
    Random *random = &plan->random;
    const double radius_m = plan->pad->radius_m, bearing_rad = random_between(random, 0, 2 * PI);
    const Vec3 clearing_m =
        polar_m(bearing_rad, radius_m * random_between(random, CLEARING_OUT[0], CLEARING_OUT[1]));
    plan->pad->clearing = vec3_unit(position_of(plan, clearing_m));
    plan->pad->levelled_m = radius_m;
    add(plan, STRUCTURE_MARKER, (Vec3){0}, 0, (Vec3){3.5, 3.5, 9});
    for (int i = 0; i < STAKES; i++)
        add(plan, STRUCTURE_MARKER, polar_m(2 * PI * i / STAKES, radius_m), i, (Vec3){1.4, 1.4, 3.6});
    for (int draw = 0; draw < MOST_DRAWS && plan->pad->structure_count < MOST_PARTS; draw++) {
        const double share = random_unit(random), turn_rad = random_between(random, 0, 2 * PI);
        const double width_m = BOULDER_M[0] + (BOULDER_M[1] - BOULDER_M[0]) * share * share;
        const Vec3 offset_m = polar_m(turn_rad, 1.1 * radius_m * sqrt(random_unit(random)));
        if (vec3_distance(offset_m, clearing_m) > CLEARING_RADIUS_M + width_m &&
            has_room(plan, offset_m, width_m))
            add(plan, STRUCTURE_BOULDER, offset_m, draw, (Vec3){width_m, width_m, width_m / 2});
    }
}

static void build_pit(RemotePlan *plan) {
    for (int i = 0; i < 4; i++)
        add(plan, STRUCTURE_MARKER, polar_m(PI / 4 + i * PI / 2, PIT_CLEARING_M), i, (Vec3){1.4, 1.4, 3.6});
}

/* The lane is the tube's own line, and the buildings stand to either side of it. */
static void build_cave(RemotePlan *plan) {
    const double side_m = plan->pad->radius_m + 12;
    plan->pad->levelled_m = 2.2 * plan->pad->radius_m;
    add(plan, STRUCTURE_DOME, (Vec3){-side_m - 3, 6, 0}, 0, (Vec3){16, 16, 8});
    add(plan, STRUCTURE_HALL, (Vec3){-side_m - 1, -11, 0}, 0, (Vec3){7, 18, 5});
    add(plan, STRUCTURE_HALL, (Vec3){side_m + 1, 6, 0}, 0, (Vec3){9, 24, 6});
    add(plan, STRUCTURE_TANK, (Vec3){side_m, -12, 0}, 0, (Vec3){6, 6, 8});
    add(plan, STRUCTURE_MAST, (Vec3){side_m - 2, -20, 0}, 0, (Vec3){2, 2, 14});
}

bool remote_build(Sites *sites, double sphere_m, double height_m, Error *error) {
    if (sites->structure_count + MOST_PARTS > STRUCTURE_MAX) return error_set(error, "too many structures");
    Pad *pad = &sites->pads[sites->pad_count - 1];
    pad->position = vec3_scale(pad->direction, sphere_m);
    pad->first_structure = sites->structure_count;
    const double place[] = {pad->direction.x, pad->direction.y, pad->direction.z};
    RemotePlan plan = {sites, pad, geo_attitude(pad->direction, (Angles){pad->heading_rad}),
                       .random = {random_mix_doubles(0, place, 3)}};
    if (pad->kind == PAD_LEDGE) build_ledge(&plan, height_m);
    if (pad->kind == PAD_ROOF) build_roof(&plan, height_m);
    if (pad->kind == PAD_FIELD) build_field(&plan);
    if (pad->kind == PAD_PIT) build_pit(&plan);
    if (pad->kind == PAD_CAVE) build_cave(&plan);
    return true;
}

bool remote_add_underground(Sites *sites, const char *name, const Pit *pit, int hall, double sphere_m,
                            Error *error) {
    const double pit_pad_m = 11, cave_pad_m = 14;
    SCOPED CaveLayout *layout = layout_create(pit);
    const int station = hall ? layout_hall(layout, hall) : 0;
    if (station < 0) return error_set(error, "the tubes of %s have %d halls", pit->name, layout->hall_count);
    const Vec3 direction = layout_direction(pit, sphere_m, layout->stations[station].at);
    Pad *pad = &sites->pads[sites_add_pad(sites, name, direction, hall ? cave_pad_m : pit_pad_m)];
    pad->kind = hall ? PAD_CAVE : PAD_PIT;
    pad->heading_rad =
        hall ? geo_bearing_rad(
                   direction,
                   layout_direction(pit, sphere_m, layout->stations[layout->stations[station].parent].at))
             : pit->bearing_rad;
    return remote_build(sites, sphere_m, 0, error);
}
