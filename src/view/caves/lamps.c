/* The numbers here are chosen by eye. */
#include "view/caves/lamps.h"

#include "math/scalar.h"

static const Vec3 WHITE_LAMP = {0.94, 1, 1.08}, FLAME = {1, 0.5, 0.2}, FLOODLIGHT = {1, 0.74, 0.42},
                  BEACON = {1, 0.06, 0.03};
static const double OUTPOST_RANGE_M = 700, ALL_ROUND = -9, FLOOD_RISE_M = 2.5;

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
        (CaveLamp){raised(state->centre, 2), vec3_scale(up, -1), vec3_scale(WHITE_LAMP, 0.85 * state->lamp),
                   14 + 0.4 * state->clearance_m, -2};
    const double flicker = 1 + 0.06 * sin(71 * pose->time_s) + 0.04 * sin(113 * pose->time_s);
    lamps->items[LAMP_FLAME] =
        (CaveLamp){pose_point(pose, state->craft->engine), up,
                   vec3_scale(FLAME, 2.2 * state->lamp * flicker * sqrt(pose->thrust.main)), 12, ALL_ROUND};
}

/* Its mast and its dome each carry a floodlight, which is taken to be a little higher so as to light them
 * too. */
static void add_outpost(CaveLamps *lamps, const SceneState *state, const Pad *pad, double strength) {
    const Structure *first = &state->sites->structures[pad->first_structure];
    for (const Structure *building = first; building < first + pad->structure_count; building++) {
        const bool mast = building->kind == STRUCTURE_MAST;
        const Vec3 top = raised(building->position, building->size_m.z);
        if (mast || building->kind == STRUCTURE_DOME)
            lamps->items[mast ? LAMP_FLOOD : LAMP_SECOND_FLOOD] =
                (CaveLamp){raised(top, FLOOD_RISE_M), pad->direction, vec3_scale(FLOODLIGHT, 2.6 * strength),
                           27, ALL_ROUND};
        if (mast)
            lamps->items[LAMP_BEACON] =
                (CaveLamp){top, pad->direction,
                           vec3_scale(BEACON, 1.5 * strength * (1 + sin(3 * state->wall_s))), 12, ALL_ROUND};
    }
}

CaveLamps lamps_gather(const SceneState *state, Vec3 eye) {
    CaveLamps lamps = {0};
    add_craft(&lamps, state);
    const Pad *nearest = NULL;
    double nearest_m = OUTPOST_RANGE_M, next_m = OUTPOST_RANGE_M;
    for (const Pad *pad = state->sites->pads; pad < state->sites->pads + state->sites->pad_count; pad++) {
        const double away_m = vec3_distance(pad->position, eye);
        if (away_m > next_m || pad->kind != PAD_CAVE) continue;
        next_m = fmax(away_m, nearest_m);
        if (away_m < nearest_m) nearest = pad, nearest_m = away_m;
    }
    /* One outpost's lamps fade before the next one's take their place. */
    if (nearest) add_outpost(&lamps, state, nearest, smoothstep(0, 100, next_m - nearest_m));
    return lamps;
}

void lamps_draw(const CaveLamps *lamps, Quads *sprites) {
    for (const CaveLamp *flood = &lamps->items[LAMP_FLOOD]; flood <= &lamps->items[LAMP_SECOND_FLOOD];
         flood++)
        if (flood->reach_m > 0)
            quads_lamp(
                sprites,
                raised(flood->position, (flood == &lamps->items[LAMP_FLOOD] ? -1.8 : 0.2) - FLOOD_RISE_M),
                0.7, tint_scale((Tint){1, 0.85f, 0.6f}, 0.6 * flood->colour.x));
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
    return (ModelLamps){vec3_unit(vec3_lerp(overhead, to_flood, share)), vec3_scale(all, 1.25 * eased),
                        vec3_scale(all, 0.5 * eased), lerp(0.45, 0.7, share)};
}
