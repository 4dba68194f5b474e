#include "view/scene/state.h"

#include "flight/readout.h"
#include "sim/landmarks/surroundings.h"

/* Fine ground is costly to make, and from high up it makes no difference. */
static const double HIGH_M = 1500, COARSE_SPACING_M = 500;

const Deck *state_deck_under(const SceneState *state, Vec3 place) {
    const double thickness_m = 2;
    const Deck *deck = obstacle_deck_at(state->sites->decks, state->sites->deck_count, place, 0);
    return deck && vec3_length(place) > deck->top_m - thickness_m ? deck : NULL;
}

void state_update(SceneState *state, Snapshot *snapshot, Pose pose) {
    const Vehicle *vehicle = &snapshot->vehicle;

    const bool lowered = vehicle->career && vehicle->career->lift_depth_m > 0;
    state->vehicle = vehicle;
    /* Models are kept by their craft's address, so each of a fleet needs its own. */
    const Career *career = vehicle->career;
    state->craft = career ? &career->economy->craft[career->fleet.flown].craft : &vehicle->physics.craft;
    const Flight *flight = state->flight = &vehicle->flight;
    state->sites = vehicle->world->sites;
    state->ground = snapshot->ground;
    state->pose = pose;
    state->machines_s = surroundings_clock_s(vehicle, pose.time_s - flight_time_s(flight));
    state->others = snapshot->others;
    state->other_count = snapshot->other_count;
    state->showcase = snapshot->showcase;
    state->ephemeris = vehicle_ephemeris(vehicle);
    state->crashed = flight->status == FLIGHT_CRASHED;
    state->lift_depth_m =
        lowered ? fmax(1e-3, vec3_length(flight->position) - vec3_length(pose.position)) : 0;
    state->radius_m = craft_radius_m(state->craft);
    state->centre = raised(pose.position, state->lift_depth_m);
    const double roughly_m = space_height_m(state->ground, pose.position, COARSE_SPACING_M);
    state->clearance_m = roughly_m > HIGH_M ? roughly_m : space_height_m(state->ground, state->centre, 0.5);
    state->confined = space_is_confined(state->ground, state->centre);
    state->cover = space_cover(state->ground, state->centre);
    state->deck = state_deck_under(state, state->centre);
    if (state->deck) state->clearance_m = vec3_length(state->centre) - state->deck->top_m;
}

const Craft *state_shown_craft(const SceneState *state) {
    if (!state->showcase.shown) return state->craft;
    return &state->vehicle->career->economy->craft[state->showcase.craft].craft;
}

Vec3 pose_heading(const Pose *pose) {
    return quat_forward(
        geo_attitude(pose->position, (Angles){readout_facing_rad(pose->position, pose->attitude)}));
}

Vec3 state_nearest_copy(const SceneState *state, Vec3 place) {
    const Physics *physics = &state->vehicle->physics;
    if (physics->rules.wrap_m == 0) return place;
    const double period_rad = physics->rules.wrap_m / physics->body.radius_m;
    const double apart_rad = atan2(state->pose.position.y, state->pose.position.x) - atan2(place.y, place.x);
    return quat_rotate(quat_from_rotation((Vec3){0, 0, period_rad * round(apart_rad / period_rad)}), place);
}
