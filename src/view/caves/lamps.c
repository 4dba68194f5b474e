/* The numbers here are chosen by eye. */
#include "view/caves/lamps.h"

#include "math/scalar.h"
#include "view/caves/space.h"

static const Vec3 WHITE_LAMP = {0.94, 1, 1.08}, FLAME = {1, 0.5, 0.2}, FLOODLIGHT = {1, 0.74, 0.42},
                  BEACON = {1, 0.06, 0.03};
static const double OUTPOST_RANGE_M = 700, ALL_ROUND = -9;

static void add_craft(CaveLamps *lamps, const SceneState *state) {
    const Pose *pose = &state->pose;
    const Vec3 up = vec3_unit(state->centre);
    if (state->crashed) {
        const double fire = 6 * exp(-(pose->time_s - state->flight->touchdown.time_s) / 3) + 0.5;
        lamps->items[LAMP_FLAME] =
            (CaveLamp){raised(state->centre, 3), up, vec3_scale(FLAME, fire), 16, ALL_ROUND};
        return;
    }
    /* The headlamp is on gimbals, or leaning forward would take it off the way ahead. */
    const Vec3 ahead = vec3_unit(vec3_add_scaled(pose_heading(pose), up, -0.06));
    lamps->items[LAMP_HEAD] =
        (CaveLamp){state->centre, ahead, vec3_scale(WHITE_LAMP, 4.2 * state->lamp), 58, 0.3};
    lamps->items[LAMP_BELLY] =
        (CaveLamp){raised(state->centre, 2), vec3_scale(up, -1), vec3_scale(WHITE_LAMP, 1.3 * state->lamp),
                   14 + 0.4 * state->clearance_m, -2};
    const double flicker = 1 + 0.06 * sin(71 * pose->time_s) + 0.04 * sin(113 * pose->time_s);
    lamps->items[LAMP_FLAME] =
        (CaveLamp){pose_point(pose, state->craft->engine), up,
                   vec3_scale(FLAME, 3 * state->lamp * flicker * sqrt(pose->thrust.main)), 12, ALL_ROUND};
}

static void add_outpost(CaveLamps *lamps, const SceneState *state, const Pad *pad, double strength) {
    const Quat lane = geo_attitude(pad->direction, (Angles){pad->heading_rad});
    for (int side = 0; side < 2; side++) {
        const Vec3 own = {(side ? -1.3 : 1.3) * pad->radius_m, (side ? 0.6 : -0.6) * pad->radius_m, 11};
        lamps->items[LAMP_FLOOD + side] =
            (CaveLamp){vec3_add(pad->position, quat_rotate(lane, own)), pad->direction,
                       vec3_scale(FLOODLIGHT, 1.7 * strength), 26, ALL_ROUND};
    }
    const Structure *first = &state->sites->structures[pad->first_structure];
    for (const Structure *mast = first; mast < first + pad->structure_count; mast++)
        if (mast->kind == STRUCTURE_MAST)
            lamps->items[LAMP_BEACON] =
                (CaveLamp){raised(mast->position, mast->size_m.z), pad->direction,
                           vec3_scale(BEACON, strength * (1 + sin(3 * state->wall_s))), 10, ALL_ROUND};
}

CaveLamps lamps_gather(const SceneState *state, Vec3 eye) {
    CaveLamps lamps = {0};
    add_craft(&lamps, state);
    const Pad *nearest = NULL;
    double nearest_m = OUTPOST_RANGE_M, next_m = OUTPOST_RANGE_M;
    for (const Pad *pad = state->sites->pads; pad < state->sites->pads + state->sites->pad_count; pad++) {
        const double away_m = vec3_distance(pad->position, eye);
        if (away_m > next_m || !pad->structure_count ||
            space_cover(state->ground, raised(pad->position, 3)) < 0.5)
            continue;
        next_m = fmax(away_m, nearest_m);
        if (away_m < nearest_m) nearest = pad, nearest_m = away_m;
    }
    /* One outpost's lamps fade before the next one's take their place. */
    if (nearest) add_outpost(&lamps, state, nearest, smoothstep(0, 100, next_m - nearest_m));
    return lamps;
}

/* As shaders/rock.vert has it. */
static Vec3 light_from(const CaveLamp *lamp, Vec3 point) {
    const Vec3 way = vec3_sub(point, lamp->position);
    const double square_m2 = vec3_dot(way, way) + 1, reach_m2 = lamp->reach_m * lamp->reach_m;
    const double beam =
        clamp((vec3_dot(way, lamp->aim) / sqrt(square_m2) - lamp->edge) / (1 - lamp->edge), 0, 1);
    return vec3_scale(lamp->colour, beam * beam * reach_m2 / (square_m2 + reach_m2));
}

Vec3 lamps_light(const CaveLamps *lamps, Vec3 point) {
    Vec3 sum = {0};
    for (int i = 0; i < CAVE_LAMPS; i++) sum = vec3_add(sum, light_from(&lamps->items[i], point));
    return sum;
}

/* Away from floodlights, the key is the craft's own light, back from the roof. */
ModelLamps lamps_on_model(const CaveLamps *lamps, Vec3 centre) {
    const CaveLamp *flood = &lamps->items[LAMP_FLOOD];
    const Vec3 flooded = vec3_add(light_from(flood, centre), light_from(flood + 1, centre));
    const Vec3 all = lamps_light(lamps, centre);
    const double share = smoothstep(0.02, 0.3, flooded.y);
    const LocalFrame frame = geo_frame(centre);
    const Vec3 overhead = geo_from_local(&frame, (Vec3){0.3, -0.2, 0.93});
    const Vec3 to_flood =
        vec3_unit(vec3_add_scaled(vec3_unit(vec3_sub(flood->position, centre)), frame.up, 0.5));
    const double eased = 1 / (1 + 0.5 * all.y); /* white paint would burn out beside dark rock */
    return (ModelLamps){vec3_unit(vec3_lerp(overhead, to_flood, share)), vec3_scale(all, 0.5 * eased),
                        vec3_scale(all, 0.3 * eased), lerp(0.45, 0.7, share)};
}
