#include "session/regrounding.h"

#include "flight/collision.h"
#include "flight/placement.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "session/language/parse.h"

/* Away from where it stood, the craft clears the ground by this much for each metre, up to a limit. */
static const double CLEARANCE_SLOPE = 0.02, CLEARANCE_M = 30;
static const double CLIMB_SLOPE = 0.25; /* on the way over a hill */

typedef struct {
    double path_m; /* flown over the ground up to this frame */
    double lift_m;
    double extra_m; /* more lift, to clear hills */
    double free_m;  /* the path to the nearest frame that is fixed */
    bool fixed;     /* its clearance is known */
} FrameLift;

/* Frames from one jump to the next. */
typedef struct {
    const Recording *recording;
    const Vehicle *vehicle;
    RecordedFrame *frames;
    FrameLift *lifts;
    int count;
} Stretch;

static double clearance_m(const Physics *physics, const Pose *pose, double lift_m) {
    static const double NEAR_M = 15;
    const Vec3 position = vec3_add_scaled(pose->position, vec3_unit(pose->position), lift_m);
    const double rough_m = collision_rough_clearance_m(physics, position);
    return rough_m > NEAR_M ? rough_m : collision_clearance_m(physics, position, pose->attitude);
}

static bool was_blown_up(const Recording *recording, int64_t tick) {
    for (const TimedCommand *at = recording->commands; at < recording->commands + recording->command_count;
         at++) {
        Command command;
        if (at->tick == tick && command_parse(at->line, &command, &(Error){0}) &&
            command.action == ACTION_EXPLODE)
            return true;
    }
    return false;
}

static void measure_path(Stretch stretch) {
    for (int i = 1; i < stretch.count; i++) {
        /* Time counts a little, so that a purely vertical flight has a length too. */
        const RecordedFrame *before = &stretch.frames[i - 1];
        stretch.lifts[i].path_m = stretch.lifts[i - 1].path_m +
                                  geo_distance_m(before->pose.position, stretch.frames[i].pose.position,
                                                 stretch.vehicle->physics.body.radius_m) +
                                  0.1 * FLIGHT_TICK_S * (double)(stretch.frames[i].tick - before->tick + 1);
    }
}

static double resting_lift_m(const Vehicle *vehicle, const RecordedFrame *frame) {
    Flight flight = {.position = frame->pose.position,
                     .attitude = frame->pose.attitude,
                     .status = frame->status,
                     .fuel_kg = frame->fuel_kg,
                     .cargo_kg = frame->cargo_kg,
                     .gravity_m_s2 = vehicle->flight.gravity_m_s2};
    flight_set_clearance(&vehicle->physics, &flight, 0);
    return vec3_length(flight.position) - vec3_length(frame->pose.position);
}

/* Of a stay on the ground, the highest frame at rest: lower ones ride a base's lift. Else it is the first. */
static const RecordedFrame *resting_frame(const RecordedFrame *first, const RecordedFrame *end) {
    static const double RESTING_M_S = 0.01;
    const RecordedFrame *best = NULL;
    for (const RecordedFrame *at = first; at < end; at++)
        if (vec3_length(at->pose.velocity) < RESTING_M_S &&
            (!best || vec3_length(at->pose.position) > vec3_length(best->pose.position)))
            best = at;
    return best ? best : first;
}

/* A stay on the ground moves as a whole. */
static void fix_stays(Stretch stretch) {
    for (int first = 0, end; first < stretch.count; first = end + 1) {
        for (end = first; end < stretch.count && stretch.frames[end].status != FLIGHT_FLYING;) end++;
        if (end == first || was_blown_up(stretch.recording, stretch.frames[first].tick)) continue;
        const double lift_m =
            resting_lift_m(stretch.vehicle, resting_frame(stretch.frames + first, stretch.frames + end));
        for (int i = first; i < end; i++) {
            stretch.lifts[i].fixed = true;
            stretch.lifts[i].lift_m = lift_m;
        }
    }
}

/* Fills the frames between two that are fixed. Either may be NULL, at an end of the stretch. */
static void blend(FrameLift *first, const FrameLift *end, const FrameLift *before, const FrameLift *after) {
    for (FrameLift *at = first; at < end; at++) {
        at->free_m = fmin(before ? at->path_m - before->path_m : INFINITY,
                          after ? after->path_m - at->path_m : INFINITY);
        if (before && after)
            at->lift_m =
                lerp(before->lift_m, after->lift_m, smoothstep(before->path_m, after->path_m, at->path_m));
        else if (before || after)
            at->lift_m = (before ? before : after)->lift_m;
    }
}

static void blend_flights(Stretch stretch) {
    FrameLift *const lifts = stretch.lifts;
    for (int first = 0, end; first < stretch.count; first = end + 1) {
        for (end = first; end < stretch.count && !lifts[end].fixed;) end++;
        blend(lifts + first, lifts + end, first > 0 ? &lifts[first - 1] : NULL,
              end < stretch.count ? &lifts[end] : NULL);
    }
}

/* A climb begins well before its hill, but never moves a fixed frame. */
static void spread_climb(FrameLift *at, const FrameLift *beside) {
    const double ramp_m = beside->extra_m - CLIMB_SLOPE * fabs(at->path_m - beside->path_m);
    at->extra_m = fmax(at->extra_m, fmin(ramp_m, at->free_m));
}

static void clear_hills(Stretch stretch) {
    FrameLift *const lifts = stretch.lifts;
    for (int i = 0; i < stretch.count; i++) {
        if (lifts[i].fixed) continue;
        const double wanted_m = fmin(CLEARANCE_SLOPE * lifts[i].free_m, CLEARANCE_M);
        lifts[i].extra_m = fmax(
            wanted_m - clearance_m(&stretch.vehicle->physics, &stretch.frames[i].pose, lifts[i].lift_m), 0);
    }
    for (int i = 1; i < stretch.count; i++) spread_climb(&lifts[i], &lifts[i - 1]);
    for (int i = stretch.count - 2; i >= 0; i--) spread_climb(&lifts[i], &lifts[i + 1]);
    for (FrameLift *at = lifts; at < lifts + stretch.count; at++) at->lift_m += at->extra_m;
}

/* A slung load stays on the ground if it lay there, and otherwise goes with the craft. */
static void move_load(const Physics *physics, RecordedFrame *frame, double lift_m) {
    if (frame->sling.state == SLING_EMPTY) return;
    Vec3 *position = &frame->pose.load_position;
    const Vec3 up = vec3_unit(*position);
    *position = frame->sling.touching
                    ? vec3_add_scaled(physics_ground_at(physics, up), up, frame->sling.load.size_m.z / 2)
                    : vec3_add_scaled(*position, up, lift_m);
}

static void move_poses(Stretch stretch) {
    for (int i = 0; i < stretch.count; i++) {
        Pose *pose = &stretch.frames[i].pose;
        const Vec3 up = vec3_unit(pose->position);
        pose->position = vec3_add_scaled(pose->position, up, stretch.lifts[i].lift_m);
        move_load(&stretch.vehicle->physics, &stretch.frames[i], stretch.lifts[i].lift_m);
        /* Close to the ground, settling onto a new slope is no part of the speed that it landed at. */
        if (stretch.lifts[i].free_m < 2 || i + 1 == stretch.count) continue;
        const double seconds = FLIGHT_TICK_S * (double)(stretch.frames[i + 1].tick - stretch.frames[i].tick);
        if (seconds > 0)
            pose->velocity = vec3_add_scaled(
                pose->velocity, up, (stretch.lifts[i + 1].lift_m - stretch.lifts[i].lift_m) / seconds);
    }
}

void regrounding_fit(Recording *recording, const Vehicle *vehicle) {
    SCOPED FrameLift *lifts = NEW(FrameLift, recording->frame_count);
    lifts[0].fixed = true;
    lifts[0].lift_m = vec3_length(vehicle->flight.position) - vec3_length(recording->frames[0].pose.position);
    for (int first = 0, end; first < recording->frame_count; first = end) {
        for (end = first + 1; end < recording->frame_count && !recording->frames[end].jump;) end++;
        const Stretch stretch = {recording, vehicle, recording->frames + first, lifts + first, end - first};
        measure_path(stretch);
        fix_stays(stretch);
        blend_flights(stretch);
        clear_hills(stretch);
        move_poses(stretch);
    }
}
