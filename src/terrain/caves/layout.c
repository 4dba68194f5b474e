#include "terrain/caves/layout.h"

#include "math/exact.h"
#include "math/random.h"
#include "os/memory.h"
#include "terrain/caves/noise.h"

static const double NARROWEST_M = 15, WIDEST_M = 75; /* half widths */
static const double USUAL_SLOPE = 0.13, MOUTH_SLOPE = 0.3;
static const double FORK_RAD = 0.9;
enum {
    MOUTH_STEPS = 7, /* over which the floor may fall steeply away from the pit */
    HALL_STEPS = 7,  /* from a hall's middle to either end */
    LEVEL_STEPS = 4, /* the floors are level this far from a fork, so that they meet */
    HALL_GAP_STEPS = 40,
};

/* A tube that is to be laid out. */
typedef struct {
    int from, steps;
    double heading_rad, half_width_m;
    int halls;
    int under; /* the station that it turns back to pass beneath, or 0 */
} TubeOrder;

typedef struct {
    const Pit *pit;
    CaveLayout *layout;
    Random random;
    int tubes;
} LayoutWork;

static double height_for(double half_width_m) { return 10 + 0.62 * half_width_m; }
static double mouth_half_width_m(const Pit *pit) { return fmax(0.58 * pit->shaft_m, NARROWEST_M); }
static double heading_between(Vec3 from, Vec3 to) { return exact_atan2(to.x - from.x, to.y - from.y); }

/* The last hall is just short of the end, and the others are spread evenly before it. */
static int steps_to_hall(const TubeOrder *order, int step) {
    int nearest = CAVE_NODES_MAX;
    for (int i = 1; i <= order->halls; i++) {
        const int middle = (order->steps - HALL_STEPS + 2) * i / order->halls;
        nearest = min_int(nearest, max_int(middle - step, step - middle));
    }
    return nearest;
}

static double half_width_at(const LayoutWork *work, const TubeOrder *order, int step, uint64_t seed) {
    const double along_m = step * CAVE_STEP_M;
    const double usual_m = order->half_width_m * (1 + 0.35 * noise_at((Vec3){along_m, 0, 0}, 130, seed));
    const double hall_m = fmin(WIDEST_M, 2.3 * order->half_width_m);
    double width_m = lerp(usual_m, hall_m, smoothstep(HALL_STEPS, 0.5, steps_to_hall(order, step)));
    width_m = lerp(NARROWEST_M, width_m, smoothstep(-1, 5, order->steps - step));
    const double first_m = work->layout->stations[order->from].half_width_m;
    const double held_m = order->from ? 0 : work->pit->funnel_m;
    return fmax(lerp(first_m, width_m, smoothstep(held_m, held_m + 130, along_m)), NARROWEST_M);
}

/* It stops short if it would leave the cave's bounds, or come back to the pit. */
static void lay_tube(LayoutWork *work, TubeOrder order) {
    CaveLayout *layout = work->layout;
    const Pit *pit = work->pit;
    const uint64_t seed = random_next(&work->random);
    double heading_rad = order.heading_rad, course_rad = heading_rad;
    for (int step = 1, parent = order.from; step <= order.steps && layout->count < CAVE_NODES_MAX; step++) {
        const CaveStation *last = &layout->stations[parent];
        const double along_m = step * CAVE_STEP_M, half_width_m = half_width_at(work, &order, step, seed);
        if (order.under && step > 8) {
            course_rad = heading_between(last->at, layout->stations[order.under].at);
            if (vec3_distance(last->at, layout->stations[order.under].at) < 4 * CAVE_STEP_M) order.under = 0;
        }
        const double wander_rad =
            order.under ? 0 : 1.5 * smoothstep(3, 9, step) * noise_at((Vec3){0, along_m, 0}, 170, seed + 1);
        /* No bend is so tight that the inner wall folds over. */
        const double sharpest_rad = CAVE_STEP_M / (1.5 * half_width_m + 60);
        const double off_rad = course_rad + wander_rad - heading_rad;
        heading_rad +=
            clamp(0.5 * (off_rad - 2 * PI * round(off_rad / (2 * PI))), -sharpest_rad, sharpest_rad);
        const Vec3 at =
            vec3_add_scaled(last->at, (Vec3){exact_sin(heading_rad), exact_cos(heading_rad), 0}, CAVE_STEP_M);
        const bool at_mouth = order.from == 0 && step <= MOUTH_STEPS + 3;
        if (vec3_length(at) > pit->length_m || (!at_mouth && vec3_length(at) < pit->funnel_m + 90)) break;

        const int to_hall = steps_to_hall(&order, step);
        const bool level = to_hall <= 2 || step <= (order.from ? LEVEL_STEPS : 1);
        layout->stations[layout->count] =
            (CaveStation){at,
                          half_width_m,
                          height_for(half_width_m),
                          parent,
                          work->tubes,
                          last->along_m + CAVE_STEP_M,
                          .steepest = level                             ? 0
                                      : at_mouth && step <= MOUTH_STEPS ? MOUTH_SLOPE
                                                                        : USUAL_SLOPE,
                          .roughness = smoothstep(2, 4, to_hall) * (order.from ? 1 : smoothstep(1, 3, step)),
                          .hall = to_hall == 0 ? ++layout->hall_count : 0};
        parent = layout->count++;
    }
    work->tubes++;
}

static bool is_plain(const CaveLayout *layout, int first, int last) {
    for (int i = first; i <= last; i++)
        if (layout->stations[i].steepest != USUAL_SLOPE) return false;
    return true;
}

/* Branches leave the main tube to alternate sides, between its halls. The first turns back and passes under
 * it. */
static void lay_branches(LayoutWork *work, int main_steps) {
    CaveStation *stations = work->layout->stations;
    double side = random_unit(&work->random) < 0.5 ? -1 : 1;
    bool first = true;
    for (int fork = MOUTH_STEPS + 3; fork < main_steps - 8; fork++) {
        if (!is_plain(work->layout, fork - 1, fork + LEVEL_STEPS)) continue;
        for (int i = fork - 1; i <= fork + LEVEL_STEPS; i++) stations[i].steepest = 0;
        const int under = first && fork + 17 < main_steps ? fork + 17 : 0;
        TubeOrder order = {
            fork, (int)(main_steps * random_between(&work->random, 0.2, 0.35)) + (under ? 28 : 6),
            heading_between(stations[fork].at, stations[fork + 2].at) + side * FORK_RAD, .under = under};
        order.half_width_m = random_between(&work->random, 18, 24);
        order.halls = order.steps >= 24;
        lay_tube(work, order);
        fork += 24 + main_steps / 12;
        side = -side;
        first = false;
    }
}

CaveLayout *layout_create(const Pit *pit) {
    CaveLayout *layout = NEW(CaveLayout, 1);
    LayoutWork work = {pit, layout, {pit->seed}};
    const double mouth_m = mouth_half_width_m(pit);
    layout->stations[layout->count++] = (CaveStation){{0}, mouth_m, height_for(mouth_m), -1};
    const int steps = (int)(pit->length_m / CAVE_STEP_M);
    lay_tube(&work, (TubeOrder){0, steps, pit->bearing_rad, random_between(&work.random, 27, 33),
                                max_int((steps + HALL_GAP_STEPS / 4) / HALL_GAP_STEPS, 1)});
    const int main_steps = layout->count - 1;
    lay_tube(&work,
             (TubeOrder){0, steps / 5 + 4, pit->bearing_rad + PI, random_between(&work.random, 19, 25)});
    lay_branches(&work, main_steps);
    return layout;
}

int layout_hall(const CaveLayout *layout, int hall) {
    for (int i = 0; i < layout->count; i++)
        if (layout->stations[i].hall == hall) return i;
    return -1;
}

Vec3 layout_direction(const Pit *pit, double radius_m, Vec3 at) {
    const LocalFrame frame = geo_frame(pit->direction);
    const double east = at.x / radius_m, north = at.y / radius_m;
    return geo_from_local(&frame, (Vec3){east, north, sqrt(1 - east * east - north * north)});
}
