#include "view/scene/landmarks.h"

#include "math/scalar.h"
#include "sim/landmarks/growth.h"
#include "sim/landmarks/surroundings.h"

static const double LEAST_RADIUS_PX = 4, ROAD_M = 7, RUT_M = 0.7, RUTS_SEEN_PX = 1.2;
static const Tint ROAD = {0.41f, 0.41f, 0.41f, 1}, RUT = {0.33f, 0.33f, 0.33f, 1};

static bool is_near_enough(const Pad *pad, const Frustum *frustum) {
    return pad->levelled_m > LEAST_RADIUS_PX * frustum_pixel_m(frustum, pad->position);
}

static void draw_light(Quads *sprites, const Solid *light, Stance stance, double wall_s) {
    const Obstacle shape = stance_shape(stance, light->shape);
    const Colour colour = light->finish.colour;
    const Tint tint = tint_scale((Tint){colour.r, colour.g, colour.b}, light->finish.glow);
    const Vec3 half = shape.half_size, along = vec3_scale(quat_up(shape.attitude), half.z);
    const double flash = light->flash_s > 0 ? 0.15 + 3 * exp(-5 * fmod(wall_s / light->flash_s, 1)) : 1;
    if (light->kind == SOLID_LAMP) quads_lamp(sprites, shape.centre, half.x, tint_scale(tint, flash));
    if (light->kind == SOLID_GLOW) quads_blob(sprites, shape.centre, half.x, tint);
    if (light->kind == SOLID_JET)
        quads_jet(sprites, vec3_sub(shape.centre, along), vec3_add(shape.centre, along), half.x, half.y,
                  tint);
}

static void gather_part(Props *props, const SceneState *state, const Landmark *landmark, int index, int id) {
    const LandmarkPart *part = &landmark->parts[index];
    if (part->deliveries > growth_built(state->vehicle, landmark)) return;
    const Stance stance = landmark_part_placed(landmark, state->sites, part, state->machines_s);
    for (const Solid *solid = part->solids; solid < part->solids + part->solid_count; solid++)
        if (!solid_is_matter(solid)) draw_light(props->sprites, solid, stance, state->wall_s);
    const Shape shape = {SHAPE_LANDMARK, .landmark = part};
    props_add_landmark(props, (Prop){id, shape, stance.position, stance.attitude,
                                     stance_point(stance, part->middle), part->radius_m, .floodlit = 1});
}

void landmarks_gather(Props *props, const SceneState *state) {
    const Landmarks *landmarks = state->vehicle->world->landmarks;
    for (int number = 0; number < landmarks->count; number++) {
        const Landmark *landmark = &landmarks->items[number];
        if (!is_near_enough(&state->sites->pads[landmark->pad], props->sprites->frustum)) continue;
        for (int i = 0; i < landmark->part_count; i++)
            gather_part(props, state, landmark, i, number * LANDMARK_PARTS + i);
    }
}

/* A road from afar, and two ruts from close by. */
static void draw_track(Quads *marks, Stance pad, const RoverTrack *track) {
    const int steps = 4 * track->count;
    Stance from = landmark_track_at(track, 0);
    for (int step = 1; step <= steps; step++) {
        const Stance to = landmark_track_at(track, (double)step / steps);
        const bool ruts =
            RUT_M > RUTS_SEEN_PX * frustum_pixel_m(marks->frustum, stance_point(pad, to.position));
        for (int side = -ruts; side <= ruts; side += 2) {
            const Vec3 wheel = {side * ROAD_M / 4, 0, 0};
            quads_stroke(marks, stance_point(pad, stance_point(from, wheel)),
                         stance_point(pad, stance_point(to, wheel)), ruts ? RUT_M : 0.6 * ROAD_M, NULL,
                         ruts ? RUT : ROAD);
        }
        from = to;
    }
}

void landmarks_draw_ground(const SceneState *state, Quads *marks) {
    const Landmarks *landmarks = state->vehicle->world->landmarks;
    for (const Landmark *landmark = landmarks->items; landmark < landmarks->items + landmarks->count;
         landmark++) {
        const Pad *pad = &state->sites->pads[landmark->pad];
        if (!is_near_enough(pad, marks->frustum)) continue;
        const Stance frame = {pad->position, landmark->lane};
        for (const GroundPlot *plot = landmark->plots; plot < landmark->plots + landmark->plot_count; plot++)
            quads_stroke(marks, stance_point(frame, plot->from), stance_point(frame, plot->to), plot->width_m,
                         NULL, (Tint){plot->colour.r, plot->colour.g, plot->colour.b, 1});
        for (int i = 0; i < landmark->track_count; i++) draw_track(marks, frame, &landmark->tracks[i]);
    }
}

/* By how much a ray misses a shape; negative if it goes through. It is right only below `care_m`. */
static double miss_m(const Obstacle *shape, Vec3 from, Vec3 way, double care_m) {
    const double reach_m = obstacle_radius_m(shape) + care_m,
                 middle_m = vec3_dot(vec3_sub(shape->centre, from), way);
    double least_m = INFINITY;
    if (vec3_distance(vec3_add_scaled(from, way, middle_m), shape->centre) > reach_m) return least_m;
    for (double along_m = fmax(0, middle_m - reach_m); along_m < middle_m + reach_m && least_m > 0;) {
        const double gap_m = obstacle_distance_m(shape, vec3_add_scaled(from, way, along_m), &(Vec3){0});
        least_m = fmin(least_m, gap_m);
        along_m += fmax(gap_m, 0.5 * care_m);
    }
    return least_m;
}

static bool is_broad(const Solid *solid, double half_width_m) {
    const Vec3 half = solid->shape.half_size;
    const int wide_ways = solid->shape.shape == OBSTACLE_CONE
                              ? 2 * (fmax(half.x, half.y) > half_width_m)
                              : (half.x > half_width_m) + (half.y > half_width_m) + (half.z > half_width_m);
    return wide_ways >= 2 && (solid->kind == SOLID_PLAIN || solid->kind == SOLID_DISH);
}

double landmarks_sunlight(const SceneState *state, Vec3 centre, double radius_m) {
    const Landmark *landmark = surroundings_landmark(state->vehicle);
    const double care_m = fmax(0.5 * radius_m, 1);
    double least_m = INFINITY;
    for (int i = 0; landmark && i < landmark->part_count; i++) {
        const LandmarkPart *part = &landmark->parts[i];
        if (part->deliveries > growth_built(state->vehicle, landmark)) continue;
        const Stance stance = landmark_part_placed(landmark, state->sites, part, state->machines_s);
        const Vec3 from = quat_unrotate(stance.attitude, vec3_sub(centre, stance.position)),
                   sun = quat_unrotate(stance.attitude, state->ephemeris.sun);
        for (const Solid *solid = part->solids; solid < part->solids + part->solid_count; solid++)
            if (is_broad(solid, care_m)) least_m = fmin(least_m, miss_m(&solid->shape, from, sun, care_m));
    }
    return smoothstep(0, care_m, least_m);
}
