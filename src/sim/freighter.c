#include "sim/freighter.h"

#include "flight/archive.h"
#include "flight/guidance/autopilot.h"
#include "math/scalar.h"

#define LOAD_KG 6000.0    /* of fuel and cargo, which is light enough to keep to the timetable */
#define GROUND_CELL_M 4.0 /* aprons are level, so it is spared the cost of finer ground */
#define LEG_RADIUS_M 0.25
#define LONGEST_S 1e11

void freighter_prepare(Vehicle *vehicle) {
    Physics *physics = &vehicle->freighter_physics;
    *physics = vehicle->physics;
    physics->craft = vehicle->world->freighter;
    physics->craft.dry_kg += LOAD_KG;
    physics->craft.fuel_kg = 0; /* so it never runs dry, however long it is kept holding */
    physics->rules = rules_default();
    physics->tuning = tuning_default();
    physics->surface.finest_m = GROUND_CELL_M;
}

TrafficCraft freighter_timetabled(const Vehicle *vehicle, double ahead_s) {
    const Separation *separation = &vehicle->separation;
    TrafficCraft craft = traffic_craft(vehicle->world->sites, separation->service,
                                       vehicle_time_s(vehicle) - separation->delay_s + ahead_s);
    craft.position = vec3_add(craft.position, separation->astray);
    return craft;
}

Vec3 freighter_goal(const Vehicle *vehicle) {
    return traffic_goal(vehicle->world->sites, vehicle->separation.service, vehicle->separation.outward);
}

void freighter_go_on(Vehicle *vehicle) {
    Flight *flight = &vehicle->separation.flight;
    flight_release_all(flight);
    flight->pilot.modes.hover = flight->pilot.modes.kill_drift = false;
    autopilot_to(&vehicle->freighter_physics, flight, vec3_unit(freighter_goal(vehicle)), &(Error){0});
}

void freighter_wave_off(Vehicle *vehicle, bool climb, Vec3 away) {
    Flight *flight = &vehicle->separation.flight;
    autopilot_off(flight);
    const bool stops = vec3_length(away) == 0, right = vec3_dot(away, quat_right(flight->attitude)) >= 0;
    flight_hold(flight, BOOSTER_SLIDE_RIGHT, !stops && right);
    flight_hold(flight, BOOSTER_SLIDE_LEFT, !stops && !right);
    flight->pilot.modes.hover = true;
    flight->pilot.modes.kill_drift = stops;
    flight_hold(flight, BOOSTER_LIFT, climb);
}

void freighter_take_up(Vehicle *vehicle) {
    Separation *separation = &vehicle->separation;
    const Physics *physics = &vehicle->freighter_physics;
    const TrafficCraft now = freighter_timetabled(vehicle, 0),
                       next = freighter_timetabled(vehicle, FLIGHT_TICK_S);
    Flight *flight = &separation->flight;
    *flight = flight_start(physics);
    separation->flown = true;
    separation->outward = now.outward;
    separation->leave_s = vehicle_time_s(vehicle) + now.stays_s;
    separation->astray = (Vec3){0};
    if (!now.flying) {
        flight_park(physics, flight, freighter_goal(vehicle),
                    geo_angles(now.position, now.attitude).heading_rad);
        return;
    }
    flight->position = vec3_add_scaled(now.position, quat_up(now.attitude), -physics->craft.foot.z);
    flight->velocity = vec3_scale(vec3_sub(next.position, now.position), FLIGHT_TICKS_PER_S);
    flight->attitude = now.attitude;
    flight->spool = now.thrust;
    freighter_go_on(vehicle);
}

void freighter_release(Vehicle *vehicle) {
    Separation *separation = &vehicle->separation;
    const Flight *flight = &separation->flight;
    const double now_s = vehicle_time_s(vehicle);
    const TrafficCraft craft = {
        vec3_add_scaled(flight->position, quat_up(flight->attitude), vehicle->freighter_physics.craft.foot.z),
        .flying = flight->status == FLIGHT_FLYING || flight->autopilot.task != AUTOPILOT_OFF,
        separation->outward, separation->leave_s - now_s};
    *separation =
        (Separation){separation->service, .idle_s = separation->idle_s,
                     .delay_s = traffic_delay_s(vehicle->world->sites, separation->service, &craft, now_s)};
    if (craft.flying)
        separation->astray = vec3_sub(craft.position, freighter_timetabled(vehicle, 0).position);
}

static Vec3 placed(const Flight *flight, Vec3 point) {
    return vec3_add(flight->position, quat_rotate(flight->attitude, point));
}

/* From a point in a craft's own frame to its hull and legs; negative inside. */
static double gap_m(const Craft *craft, Vec3 point) {
    const Obstacle hull = {OBSTACLE_BOX, vec3_lerp(craft->hull_low, craft->hull_high, 0.5), QUAT_IDENTITY,
                           vec3_scale(vec3_sub(craft->hull_high, craft->hull_low), 0.5)};
    const Vec3 leg = vec3_sub(craft->foot, craft->hip),
               from_hip = vec3_sub((Vec3){fabs(point.x), fabs(point.y), point.z}, craft->hip);
    const double along = clamp(vec3_dot(from_hip, leg) / fmax(vec3_dot(leg, leg), 1e-6), 0, 1);
    return fmin(obstacle_distance_m(&hull, point, &(Vec3){0}),
                vec3_length(vec3_add_scaled(from_hip, leg, -along)) - LEG_RADIUS_M);
}

typedef struct {
    const Craft *craft;
    const Flight *flight;
} PlacedCraft;

static bool holds_point(PlacedCraft it, Vec3 point) {
    return gap_m(it.craft, quat_unrotate(it.flight->attitude, vec3_sub(point, it.flight->position))) < 0;
}

/* Tries points along the first one's legs, and a grid through its hull. */
static bool reaches_into(PlacedCraft one, PlacedCraft other) {
    enum { STEPS = 5 };
    const Vec3 low = one.craft->hull_low, high = one.craft->hull_high;
    for (int i = 0; i < CRAFT_LEGS * STEPS; i++) {
        const Vec3 point = vec3_lerp(one.craft->hip, one.craft->foot, i % STEPS / (STEPS - 1.0));
        if (holds_point(other, placed(one.flight, craft_corner(point, i / STEPS)))) return true;
    }
    for (int i = 0; i < STEPS * STEPS * STEPS; i++) {
        const int x = i % STEPS, y = i / STEPS % STEPS, z = i / STEPS / STEPS;
        const Vec3 point = {lerp(low.x, high.x, x / (STEPS - 1.0)), lerp(low.y, high.y, y / (STEPS - 1.0)),
                            lerp(low.z, high.z, z / (STEPS - 1.0))};
        if (holds_point(other, placed(one.flight, point))) return true;
    }
    return false;
}

bool freighter_touches(const Vehicle *vehicle) {
    const double apart_m = 100; /* more than any two craft reach */
    const PlacedCraft own = {&vehicle->physics.craft, &vehicle->flight},
                      other = {&vehicle->freighter_physics.craft, &vehicle->separation.flight};
    const double distance_m = vec3_distance(own.flight->position, other.flight->position);
    return distance_m < apart_m && distance_m < craft_radius_m(own.craft) + craft_radius_m(other.craft) &&
           (reaches_into(own, other) || reaches_into(other, own));
}

void freighter_describe(Archive state, Separation *separation, const Sites *sites) {
    static const char *const HOLDS[] = {[HOLD_NONE] = "none",
                                        [HOLD_SHORT] = "short",
                                        [HOLD_ON_APRON] = "on_apron",
                                        [HOLD_GIVING_WAY] = "giving_way"};
    const Archive archive = archive_object(state, "freighter");
    int home = separation->service == NONE ? NONE : traffic_home(sites, separation->service);
    archive_name(archive, "home", &home, NAME_TABLE(sites->pads, sites->pad_count));
    separation->service = traffic_service(sites, home);
    archive_number(archive, "delay_s", &separation->delay_s, 0, LONGEST_S);
    archive_number(archive, "idle_s", &separation->idle_s, 0, LONGEST_S);
    archive_vec3(archive, "astray", &separation->astray, LONGEST_S);
    separation->flown = archive_has(archive, "flight", separation->flown) && separation->service != NONE;
    if (!separation->flown) return;
    const int missing = archive.pass->missing;
    flight_describe(archive_object(archive, "flight"), &separation->flight);
    ARCHIVE_ENUM(archive, "hold", &separation->hold, HOLDS);
    archive_bool(archive, "outward", &separation->outward);
    archive_bool(archive, "called", &separation->called);
    archive_number(archive, "leave_s", &separation->leave_s, 0, LONGEST_S);
    separation->flown =
        archive.pass->missing == missing; /* one from another release goes back on the timetable */
}
