#include "flight/rig.h"

#include "math/scalar.h"

static double relief_height_m(void *context, Vec3 direction, double spacing_m) {
    (void)spacing_m;
    const Relief *relief = context;
    const double east_m = vec3_unit(direction).y * relief->radius_m;
    const bool on_wall = east_m >= relief->wall_east_m && east_m <= relief->wall_east_m + 1;
    return relief->rise * clamp(east_m, -1000, 1000) + (on_wall ? relief->wall_height_m : 0);
}

static double relief_ceiling_m(void *context, Vec3 direction, double radius_m) {
    const Relief *relief = context;
    const double east_m = vec3_unit(direction).y * relief->radius_m;
    const bool near_wall = fabs(east_m - relief->wall_east_m) <= radius_m + 1;
    return relief->rise * clamp(east_m + copysign(radius_m, relief->rise), -1000, 1000) +
           (near_wall ? relief->wall_height_m : 0);
}

void rig_open(Rig *rig, const char *body, const char *craft) {
    Error error;
    *rig = (Rig){.physics = {.rules = rules_default(), .tuning = tuning_default()}};
    assert_ok(body_load(&rig->physics.body, body, &error), &error);
    assert_ok(craft_load(&rig->physics.craft, craft, &error), &error);
    rig->physics.rules.rotation = false;
    rig->relief.radius_m = rig->physics.body.radius_m;
    rig->physics.surface = (Surface){&rig->relief, relief_height_m, relief_ceiling_m, 1000};
}

void rig_open_real(Rig *rig, const char *body, const char *craft, const Levelling *pads, int pad_count) {
    Error error;
    rig_open(rig, body, craft);
    const TerrainSpec spec = {.body = rig->physics.body,
                              .choice = SURVEY_LISTED,
                              .detail = true,
                              .relief = 1,
                              .levellings = pads,
                              .levelling_count = pad_count};
    rig->terrain = terrain_open(&spec, &error);
    assert_ok(rig->terrain, &error);
    rig->ground = ground_create(rig->terrain);
    rig->physics.surface = physics_surface(rig->ground);
    rig->physics.rules.rotation = true;
}

void rig_close(Rig *rig) {
    ground_destroy(rig->ground);
    terrain_close(rig->terrain);
}

static void restart(Rig *rig) {
    rig->physics.clear = (ClearSpace){0};
    rig->flight = flight_start(&rig->physics);
    rig->events = 0;
}

void rig_place(Rig *rig, Placement placement) {
    restart(rig);
    flight_place(&rig->physics, &rig->flight, &placement);
}

void rig_drop(Rig *rig, double agl_m, Vec3 velocity) {
    rig_place(rig, (Placement){ORIGIN, agl_m, true, velocity});
}

void rig_park(Rig *rig, Vec3 direction) {
    restart(rig);
    flight_park(&rig->physics, &rig->flight, direction, 0);
}

void rig_orbit(Rig *rig, Vec3 direction, double altitude_m, double bearing_rad) {
    const double speed = sqrt(rig->physics.body.gm_m3_s2 / (rig->physics.body.radius_m + altitude_m));
    const Vec3 velocity = {speed * sin(bearing_rad), speed * cos(bearing_rad), 0};
    rig_place(rig, (Placement){direction, altitude_m, false, velocity});
    rig->flight.velocity =
        vec3_sub(rig->flight.velocity, vec3_cross(physics_spin(&rig->physics), rig->flight.position));
}

void rig_mars_scenario(Rig *rig, int number) {
    const double r = rig->physics.body.radius_m;
    const Vec3 starts[][2] = {
        {{1.2 * r, 0, 0}, {0, -3247.087385863725, 0}},
        {{0, -(r + 10000), 0}, {0}},
        {{0, 0, 1.2 * r}, {3500, 0, 0}},
        {{0, 0, r + 0.5}, {0, 0, 5027}},
        {{0, 0, r + 100000}, {4000, 0, 0}},
        {{0, -(r + 200000), 0}, {0}},
    };
    rig->physics.rules.limits[CRITERION_DRIFT] = rig->physics.rules.limits[CRITERION_DESCENT] = 1;
    rig_place(rig, (Placement){starts[number][0], vec3_length(starts[number][0]) - r});
    rig->flight.velocity = starts[number][1];
}

void rig_wait(Rig *rig, double seconds) {
    for (long i = lround(seconds * FLIGHT_TICKS_PER_S); i > 0; i--)
        rig->events |= flight_step(&rig->physics, &rig->flight);
}

void rig_wait_until_down(Rig *rig, double limit_s) {
    const Flight *flight = &rig->flight;
    for (long i = lround(limit_s * FLIGHT_TICKS_PER_S); i > 0; i--) {
        if (flight->status != FLIGHT_FLYING && flight->autopilot.task == AUTOPILOT_OFF) return;
        const unsigned events = flight_step(&rig->physics, &rig->flight);
        rig->events |= events;
        if (events & EVENT_AUTOPILOT_DONE) return;
    }
}

double rig_autopilot(Rig *rig, const Vec3 *goal) {
    Error error;
    const double mass_kg = flight_mass_kg(&rig->physics, &rig->flight);
    assert_ok(goal ? autopilot_to(&rig->physics, &rig->flight, *goal, &error)
                   : autopilot_land(&rig->physics, &rig->flight, &error),
              &error);
    rig_wait_until_down(rig, 40000);
    return rig->physics.craft.exhaust_m_s * log(mass_kg / flight_mass_kg(&rig->physics, &rig->flight));
}

Readout rig_readout(const Rig *rig) { return readout_take(&rig->physics, &rig->flight); }

double rig_distance_m(const Rig *rig, Vec3 direction) {
    return geo_distance_m(rig->flight.position, direction, rig->physics.body.radius_m);
}

void rig_check_outcome(const Rig *rig, Outcome outcome, const char *file, int line) {
    Error error;
    landing_describe(&rig->flight.touchdown, &rig->physics.rules, error.message, sizeof error.message);
    check_ok(rig->flight.touchdown.outcome == outcome, &error, file, line);
}
