#include "view/scene/props.h"

#include <string.h>

#include "math/scalar.h"
#include "sim/career/fleet.h"
#include "view/crane/rigging.h"
#include "view/scene/flames.h"

/* Each kind of prop has its own range of ids. */
typedef enum { OWN = 1, PARACHUTE, FRAGMENT, OTHER, CRATE, SLUNG, STRUCTURE, LANDMARK } PropKind;

/* A good landing glows for GREEN_S. */
static const double LEAST_RADIUS_PX = 0.6, GREEN_S = 5;
static const double BEACON_RANGE_M = 20e3;
enum { CRAFT_PROPS = PROP_MAX / 3 }; /* so that a crowd leaves room for the base */

static Vec3 eye_of(const Props *props) { return props->sprites->frustum->camera.eye; }
static int id_of(PropKind kind, int index) { return (int)kind << 16 | index; }

/* Its shadow may be in view when it is not, so only its size is judged here. */
static bool add(Props *props, Prop prop) {
    if (props->count == PROP_MAX ||
        prop.radius_m < LEAST_RADIUS_PX * frustum_pixel_m(props->sprites->frustum, prop.centre))
        return false;
    props->items[props->count++] = prop;
    return true;
}

static Prop craft_prop(int id, Shape shape, const Pose *pose) {
    const Vec3 centre = pose->position, glow = vec3_scale((Vec3){0.3, 0.17, 0.1}, pose->thrust.main);
    return (Prop){
        id, shape, centre, pose->attitude, centre, 1.1 * craft_radius_m(shape.craft), .underlight = glow};
}

static int crates_for(double laden) { return min_int(CRAFT_CRATES, (int)ceil(CRAFT_CRATES * laden)); }

static bool is_aboard(const Craft *craft, const Pose *pose, Vec3 eye) {
    const double margin_m = 0.05;
    const Vec3 own = quat_unrotate(pose->attitude, vec3_sub(eye, pose->position));
    vec3s hull[] = {floats_of(vec3_sub(craft->hull_low, XYZ(0, 0, margin_m))), floats_of(craft->hull_high)};
    return vec3_distance(own, craft->eye) < margin_m || glms_aabb_point(hull, floats_of(own));
}

/* 1 at a good landing, fading to 0. */
static double green_glow(const SceneState *state) {
    const Flight *flight = state->flight;
    if (flight->status != FLIGHT_LANDED || flight->touchdown.outcome != OUTCOME_LANDED ||
        sites_by_field(state->sites, flight->position))
        return 0;
    return (1 - smoothstep(0, GREEN_S, state->pose.time_s - flight->touchdown.time_s)) *
           (1 - smoothstep(0, 2, state->lift_depth_m));
}

/* The canopy streams out behind the craft's way through the air, and sways. */
static void gather_parachute(Props *props, const SceneState *state) {
    const Pose *pose = &state->pose;
    const Vec3 wind = physics_wind(&state->vehicle->physics, pose->position, flight_time_s(state->flight));
    const Vec3 sway = {0.05 * sin(1.7 * pose->time_s), 0.05 * sin(2.3 * pose->time_s), 1};
    const Vec3 stream =
        vec3_unit(vec3_add_scaled(vec3_sub(wind, pose->velocity), vec3_unit(pose->position), 3));
    const Quat attitude =
        quat_multiply(quat_multiply(quat_between(quat_up(pose->attitude), stream), pose->attitude),
                      quat_between(XYZ(0, 0, 1), vec3_unit(sway)));
    const double drag_coefficient = 2, radius_m = sqrt(state->craft->parachute_m2 / drag_coefficient / PI);
    const Vec3 tie = pose_point(pose, XYZ(0, 0, state->craft->hull_high.z));
    const Vec3 centre = vec3_add_scaled(tie, quat_up(attitude), 2.3 * radius_m);
    add(props,
        (Prop){id_of(PARACHUTE, 0), {SHAPE_PARACHUTE, 0, {radius_m}}, tie, attitude, centre, 2.5 * radius_m});
}

static void gather_own(Props *props, const SceneState *state) {
    const Flight *flight = state->flight;
    const Craft *craft = state->craft;
    const int crates = crates_for(flight->cargo_kg / fmax(craft->cargo_kg, 1));
    const Showcase *showcase = &state->showcase;
    const bool trying_on = showcase->shown && showcase->craft == state->vehicle->career->fleet.flown;
    const Shape shape = {SHAPE_CRAFT, crates, .craft = craft,
                         trying_on ? showcase->livery : fleet_own_livery(state->vehicle)};
    Prop prop = craft_prop(id_of(OWN, 0), shape, &state->pose);
    memcpy(prop.legs_m, flight->legs_m, sizeof prop.legs_m);
    prop.shadow_only = is_aboard(craft, &state->pose, eye_of(props));
    prop.floodlit = 1 - smoothstep(5, 60, state->clearance_m); /* by its own lamp, off the ground */
    const double green = green_glow(state);
    prop.underlight = vec3_add_scaled(prop.underlight, (Vec3){0, 0.26, 0.04}, green);
    if (add(props, prop)) props->own = props->items;
    if (flight->parachute == PARACHUTE_OPEN) gather_parachute(props, state);

    if (green > 0) {
        const Vec3 under = vec3_add_scaled(state->centre, vec3_unit(prop.position), -state->clearance_m);
        quads_decal(props->sprites, under, prop.radius_m * (2 - 0.8 * green * green),
                    tint_scale((Tint){0.02f, 0.42f, 0.1f, 0.22f}, green));
    }
    if (prop.shadow_only || state->lift_depth_m > 1) return;
    flames_draw(craft, &state->pose, props->sprites);
    flames_lamps(craft, &state->pose,
                 flight->status == FLIGHT_LANDED && !sites_by_field(state->sites, flight->position),
                 state->wall_s, props->sprites);
}

static void gather_load(Props *props, const SceneState *state, int number) {
    const Sling *sling = &state->flight->sling;
    const Vec3 centre = state->pose.load_position;
    add(props, (Prop){id_of(SLUNG, 2 * number),
                      {SHAPE_SLUNG, (int)sling->load.kind, sling->load.size_m},
                      centre,
                      state->pose.load_attitude,
                      centre,
                      0.56 * vec3_length(sling->load.size_m),
                      .soot = 0.7 * sling->damage,
                      .floodlit = 1 - smoothstep(30, 90, vec3_distance(centre, state->pose.position))});
}

static void gather_rigging(Props *props, const SceneState *state, int number) {
    const Hook hook = rigging_hook(state);
    add(props, (Prop){id_of(SLUNG, 2 * number + 1),
                      {SHAPE_HOOK},
                      hook.position,
                      hook.attitude,
                      hook.position,
                      1.3,
                      .floodlit = 1});
    rigging_draw(state, &hook, props->sprites);
}

static void gather_wreck(Props *props, const SceneState *state, const Wreck *wreck) {
    Livery livery = fleet_own_livery(state->vehicle);
    livery.parts = 0;
    const Vec3 firelight = vec3_scale((Vec3){4, 1.4, 0.3}, exp(-wreck->age_s / 1.5));
    for (const Fragment *part = wreck->fragments; part < wreck->fragments + wreck->count; part++) {
        const Shape shape = {SHAPE_WRECKAGE, part->piece, .craft = state->craft, livery};
        const Vec3 origin = vec3_sub(part->position, quat_rotate(part->attitude, part->middle));
        add(props, (Prop){id_of(FRAGMENT, part->piece), shape, origin, part->attitude, part->position,
                          1.2 * vec3_length(part->half_size), .soot = 0.45 + 0.15 * (part->piece % 3),
                          .underlight = firelight});
    }
}

/* From the scene as its own pilot has it, as far as the rigging looks. */
static void gather_others_sling(Props *props, const SceneState *state, const OtherCraft *other) {
    const Flight flight = {.sling = {other->sling, other->load}};
    SceneState theirs = *state;
    theirs.craft = other->craft;
    theirs.flight = &flight;
    theirs.pose = other->pose;
    theirs.crashed = other->wrecked;
    theirs.clearance_m = vec3_length(other->pose.position) - vec3_length(other->pose.load_position);
    if (other->sling != SLING_EMPTY) gather_load(props, &theirs, 1 + other->id);
    if (!other->wrecked) gather_rigging(props, &theirs, 1 + other->id);
}

static void gather_other(Props *props, const SceneState *state, const OtherCraft *other) {
    const Craft *craft = other->craft;
    const Shape shape = {SHAPE_CRAFT, crates_for(other->laden), .craft = craft, other->livery};
    Prop prop = craft_prop(id_of(OTHER, other->id), shape, &other->pose);
    memcpy(prop.legs_m, other->legs_m, sizeof prop.legs_m);
    prop.floodlit = !other->flying;
    prop.soot = 0.85 * other->wrecked;
    if (add(props, prop)) {
        flames_draw(craft, &other->pose, props->sprites);
        if (craft->cable_m > 0) gather_others_sling(props, state, other);
    }
    if (other->flying)
        flames_lamps(craft, &other->pose, false, state->wall_s + 0.37 * other->id, props->sprites);
}

static void gather_crates(Props *props, const SceneState *state, const Career *career) {
    for (int i = 0; i < career->crate_count; i++) {
        const Crate *crate = &career->crates[i];
        const double tumble_rad = crate->falling ? 0.6 * state->pose.time_s : 0;
        const Quat attitude = geo_attitude(crate->position, (Angles){crate->lot.kg, tumble_rad, 0});
        const Vec3 top = vec3_add_scaled(crate->position, quat_up(attitude), 1.2);
        const Vec3 centre = vec3_lerp(crate->position, top, 0.5);
        add(props, (Prop){id_of(CRATE, i), {SHAPE_CRATE}, crate->position, attitude, centre, 1.3});
        if (vec3_distance(top, eye_of(props)) < BEACON_RANGE_M)
            quads_lamp(props->sprites, top, 0.1,
                       tint_scale((Tint){1, 0.5f, 0.1f}, 3 * exp(-5 * fmod(state->wall_s, 1))));
    }
}

/* What was under pressure blows out through the hole, and dwindles. */
static void draw_leak(Quads *sprites, const Wreck *wreck) {
    const Scar *scar = &wreck->scar;
    const double pressure = exp(-wreck->age_s / 12) * (0.9 + 0.1 * sin(40 * wreck->age_s));
    if (pressure < 0.03) return;
    quads_jet(sprites, scar->point, vec3_add_scaled(scar->point, scar->normal, 9 * scar->radius_m),
              0.7 * scar->radius_m, 3 * scar->radius_m,
              tint_scale((Tint){0.8f, 0.84f, 0.9f, 0.7f}, pressure));
}

static void gather_structure(Props *props, const SceneState *state, const Wreck *wreck, int index) {
    const Structure *building = &state->sites->structures[index];
    const bool rammed = wreck->scar.building == building;
    const Shape shape = {SHAPE_STRUCTURE, (int)building->kind, building->size_m};
    const Vec3 top = vec3_add_scaled(building->position, quat_up(building->attitude), building->size_m.z);
    add(props, (Prop){id_of(STRUCTURE, index), shape, building->position, building->attitude,
                      vec3_lerp(building->position, top, 0.5), 0.56 * vec3_length(building->size_m),
                      .rammed_by = rammed ? wreck : NULL, .painted_shadow = building->kind == STRUCTURE_MAST,
                      .floodlit = 1});
    if (rammed && (building->kind == STRUCTURE_TANK || building->kind == STRUCTURE_DOME))
        draw_leak(props->sprites, wreck);
    if (building->kind == STRUCTURE_MAST)
        quads_lamp(props->sprites, top, 0.35,
                   tint_scale((Tint){1, 0.1f, 0.05f}, 0.8 + 0.8 * sin(3 * state->wall_s)));
}

void props_add_landmark(Props *props, Prop part) {
    part.id = id_of(LANDMARK, part.id);
    add(props, part);
}

void props_gather(Props *props, const SceneState *state, const Wreck *wreck, Quads *sprites) {
    props->count = 0;
    props->sprites = sprites;
    props->own = NULL;
    props->cover = (Prop){0};
    if (wreck->started)
        gather_wreck(props, state, wreck);
    else
        gather_own(props, state);
    if (state->flight->sling.state != SLING_EMPTY) gather_load(props, state, 0);
    if (state->craft->cable_m > 0 && !wreck->started && state->lift_depth_m == 0)
        gather_rigging(props, state, 0);
    for (int i = 0; i < state->other_count && props->count < CRAFT_PROPS; i++)
        gather_other(props, state, &state->others[i]);
    if (state->vehicle->career) gather_crates(props, state, state->vehicle->career);
    for (const Pad *pad = state->sites->pads; pad < state->sites->pads + state->sites->pad_count; pad++)
        if (pad->levelled_m > 4 * frustum_pixel_m(sprites->frustum, pad->position))
            for (int i = 0; i < pad->structure_count; i++)
                gather_structure(props, state, wreck, pad->first_structure + i);
}
