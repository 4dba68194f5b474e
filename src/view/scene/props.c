#include "view/scene/props.h"

#include <string.h>

#include "math/scalar.h"
#include "view/scene/flames.h"

/* Each kind of prop has its own range of ids. */
typedef enum { OWN = 1, PARACHUTE, LIFT, FRAGMENT, TRAFFIC, CRATE, STRUCTURE } Family;

static const double LEAST_RADIUS_PX = 0.6, GREEN_S = 5, CRATE_KG = 500;

typedef struct {
    Props *props;
    const Moment *moment;
    Layers *layers;
    const Lens *lens;
} Gathering;

static int id_of(Family family, int index) { return (int)family << 16 | index; }

/* Its shadow may be in view when it is not, so only its size is judged here. */
static bool add(const Gathering *gathering, Prop prop) {
    Props *props = gathering->props;
    if (props->count == PROP_MAX ||
        prop.radius_m < LEAST_RADIUS_PX * lens_pixel_m(gathering->lens, prop.centre))
        return false;
    props->items[props->count++] = prop;
    return true;
}

static Prop craft_prop(int id, const Craft *craft, const Pose *pose, int crates) {
    return (Prop){id,
                  {SHAPE_CRAFT, crates, .craft = craft},
                  pose->position,
                  pose->attitude,
                  pose->position,
                  1.1 * craft_radius_m(craft),
                  .underlight = vec3_scale((Vec3){0.3, 0.17, 0.1}, pose->thrust.main)};
}

static bool is_aboard(const Craft *craft, const Pose *pose, Vec3 eye) {
    const Vec3 p = quat_unrotate(pose->attitude, vec3_sub(eye, pose->position)), low = craft->hull_low,
               high = craft->hull_high;
    const double margin_m = 0.05;
    return vec3_distance(p, craft->eye) < margin_m ||
           (p.x > low.x && p.x < high.x && p.y > low.y && p.y < high.y && p.z > low.z - margin_m &&
            p.z < high.z);
}

/* 1 at a good landing, fading to 0. */
static double green_glow(const Moment *moment) {
    const Flight *flight = &moment->vehicle->flight;
    if (flight->status != FLIGHT_LANDED || flight->touchdown.outcome != OUTCOME_LANDED) return 0;
    return (1 - smoothstep(0, GREEN_S, moment->pose.time_s - flight->touchdown.time_s)) *
           (1 - smoothstep(0, 2, moment->lift_depth_m));
}

static void gather_lift(const Gathering *gathering, Prop *craft) {
    const Moment *moment = gathering->moment;
    const Vec3 up = vec3_unit(moment->pose.position),
               opening = vec3_add_scaled(moment_surface_position(moment), up, -moment->clearance_m);
    const Vec3 deck = vec3_add_scaled(opening, up, -moment->lift_depth_m);
    const double radius_m = ceil(1.3 * craft_footprint_m(craft->shape.craft));
    const Quat level = geo_attitude(up, (Angles){0});
    gathering->props->cover =
        (Prop){id_of(LIFT, 2), {SHAPE_COVER, 0, {radius_m}}, vec3_add_scaled(opening, up, -0.04), level};
    craft->in_lift = true;
    craft->shelter = smoothstep(0.5, 7, moment->lift_depth_m);
    add(gathering, (Prop){id_of(LIFT, 0),
                          {SHAPE_DECK, 0, {radius_m}},
                          deck,
                          moment->pose.attitude,
                          deck,
                          radius_m,
                          .in_lift = true,
                          .shelter = smoothstep(0, 3, moment->lift_depth_m)});
    add(gathering, (Prop){id_of(LIFT, 1),
                          {SHAPE_SHAFT, 0, {radius_m, 0, LIFT_DEPTH_M}},
                          opening,
                          level,
                          opening,
                          hypot(radius_m, LIFT_DEPTH_M + 1),
                          .in_lift = true,
                          .shelter = 1});
}

/* The canopy streams out behind the craft's way through the air, and sways. */
static void gather_parachute(const Gathering *gathering) {
    const Moment *moment = gathering->moment;
    const Physics *physics = &moment->vehicle->physics;
    const Pose *pose = &moment->pose;
    const Vec3 air = vec3_sub(physics_wind(physics, pose->position, flight_time_s(&moment->vehicle->flight)),
                              pose->velocity);
    const Vec3 sway = {0.05 * sin(1.7 * pose->time_s), 0.05 * sin(2.3 * pose->time_s), 1};
    const Vec3 stream = vec3_unit(vec3_add_scaled(air, vec3_unit(pose->position), 3));
    const Quat attitude =
        quat_multiply(quat_multiply(quat_between(quat_up(pose->attitude), stream), pose->attitude),
                      quat_between(XYZ(0, 0, 1), vec3_unit(sway)));
    const double drag_coefficient = 2, radius_m = sqrt(physics->craft.parachute_m2 / drag_coefficient / PI);
    const Vec3 tie = pose_point(pose, XYZ(0, 0, physics->craft.hull_high.z));
    add(gathering, (Prop){id_of(PARACHUTE, 0),
                          {SHAPE_PARACHUTE, 0, {radius_m}},
                          tie,
                          attitude,
                          vec3_add_scaled(tie, quat_up(attitude), 2.3 * radius_m),
                          2.5 * radius_m});
}

static void gather_own(const Gathering *gathering) {
    const Moment *moment = gathering->moment;
    const Flight *flight = &moment->vehicle->flight;
    const Craft *craft = &moment->vehicle->physics.craft;
    Prop prop = craft_prop(id_of(OWN, 0), craft, &moment->pose,
                           min_int(CRAFT_CRATES, (int)ceil(flight->cargo_kg / CRATE_KG)));
    memcpy(prop.legs_m, flight->legs_m, sizeof prop.legs_m);
    prop.shadow_only = is_aboard(craft, &moment->pose, gathering->lens->camera.eye);
    prop.floodlit = 1 - smoothstep(5, 60, moment->clearance_m); /* by its own lamp, off the ground */
    const double green = green_glow(moment);
    prop.underlight = vec3_add_scaled(prop.underlight, (Vec3){0, 0.26, 0.04}, green);
    if (moment->lift_depth_m > 0) gather_lift(gathering, &prop);
    add(gathering, prop);
    if (flight->parachute == PARACHUTE_OPEN) gather_parachute(gathering);

    if (green > 0) {
        const Vec3 under =
            vec3_add_scaled(moment_surface_position(moment), vec3_unit(prop.position), -moment->clearance_m);
        quads_pool(&gathering->layers->sprites, under, prop.radius_m * (2 - 0.8 * green * green),
                   tint_scale((Tint){0.02f, 0.42f, 0.1f, 0.22f}, green));
    }
    if (prop.shadow_only || moment->lift_depth_m > 1) return;
    flames_draw(craft, &moment->pose, &gathering->layers->sprites);
    flames_lamps(craft, &moment->pose, flight->status == FLIGHT_LANDED, moment->wall_s,
                 &gathering->layers->sprites);
}

static void gather_wreck(const Gathering *gathering, const Effects *effects) {
    const double fire = exp(-effects->since_crash_s / 1.5);
    for (const Fragment *fragment = effects->fragments;
         fragment < effects->fragments + effects->fragment_count; fragment++)
        add(gathering,
            (Prop){id_of(FRAGMENT, fragment->piece),
                   {SHAPE_WRECKAGE, fragment->piece, .craft = &gathering->moment->vehicle->physics.craft},
                   vec3_sub(fragment->position, quat_rotate(fragment->attitude, fragment->middle)),
                   fragment->attitude,
                   fragment->position,
                   1.2 * vec3_length(fragment->half_size),
                   .soot = 0.45 + 0.15 * (fragment->piece % 3),
                   .underlight = vec3_scale((Vec3){4, 1.4, 0.3}, fire)});
}

static void gather_traffic(const Gathering *gathering, const Traffic *traffic) {
    for (int i = 0; i < traffic->count; i++) {
        const TrafficCraft *other = &traffic->items[i];
        if (vec3_distance(other->position, gathering->lens->camera.eye) > 40e3) continue;
        const Pose pose = {gathering->moment->pose.time_s + i,
                           vec3_add_scaled(other->position, quat_up(other->attitude), -traffic->craft.foot.z),
                           .attitude = other->attitude, .thrust = {other->thrust}};
        Prop prop = craft_prop(id_of(TRAFFIC, i), &traffic->craft, &pose, 2 + i % 3);
        prop.floodlit = !other->flying;
        if (add(gathering, prop)) flames_draw(&traffic->craft, &pose, &gathering->layers->sprites);
        if (other->flying)
            flames_lamps(&traffic->craft, &pose, false, gathering->moment->wall_s + 0.37 * i,
                         &gathering->layers->sprites);
    }
}

static void gather_crates(const Gathering *gathering, const Career *career) {
    for (int i = 0; i < career->crate_count; i++) {
        const Crate *crate = &career->crates[i];
        const double tumble_rad = crate->falling ? 0.6 * gathering->moment->pose.time_s : 0;
        const Quat attitude = geo_attitude(crate->position, (Angles){crate->lot.kg, tumble_rad, 0});
        const Vec3 top = vec3_add_scaled(crate->position, quat_up(attitude), 1.2);
        add(gathering, (Prop){id_of(CRATE, i),
                              {SHAPE_CRATE},
                              crate->position,
                              attitude,
                              vec3_lerp(crate->position, top, 0.5),
                              1.3});
        if (vec3_distance(top, gathering->lens->camera.eye) < 20e3)
            quads_lamp(&gathering->layers->sprites, top, 0.1,
                       tint_scale((Tint){1, 0.5f, 0.1f}, 3 * exp(-5 * fmod(gathering->moment->wall_s, 1))));
    }
}

static void gather_base(const Gathering *gathering, const Sites *sites, const Pad *pad) {
    for (int i = pad->first_structure; i < pad->first_structure + pad->structure_count; i++) {
        const Structure *structure = &sites->structures[i];
        const Vec3 top =
            vec3_add_scaled(structure->position, quat_up(structure->attitude), structure->size_m.z);
        add(gathering, (Prop){id_of(STRUCTURE, i),
                              {SHAPE_STRUCTURE, (int)structure->kind, structure->size_m},
                              structure->position,
                              structure->attitude,
                              vec3_lerp(structure->position, top, 0.5),
                              0.56 * vec3_length(structure->size_m),
                              .floodlit = 1});
        if (structure->kind == STRUCTURE_MAST)
            quads_lamp(&gathering->layers->sprites, top, 0.35,
                       tint_scale((Tint){1, 0.1f, 0.05f}, 0.8 + 0.8 * sin(3 * gathering->moment->wall_s)));
    }
}

void props_gather(Props *props, const Moment *moment, const Traffic *traffic, const Effects *effects,
                  Layers *layers) {
    const Gathering gathering = {props, moment, layers, layers->sprites.lens};
    const Vehicle *vehicle = moment->vehicle;
    props->count = 0;
    props->cover = (Prop){0};
    if (effects->wrecked)
        gather_wreck(&gathering, effects);
    else
        gather_own(&gathering);
    gather_traffic(&gathering, traffic);
    if (vehicle->career) gather_crates(&gathering, vehicle->career);
    const Sites *sites = vehicle->world->sites;
    for (const Pad *pad = sites->pads; pad < sites->pads + sites->pad_count; pad++)
        if (pad->levelled_m > 4 * lens_pixel_m(gathering.lens, pad->position))
            gather_base(&gathering, sites, pad);
}
