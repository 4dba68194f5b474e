#include "flight/fixture.h"

#include "math/scalar.h"

static double relief_height_m(void *context, Vec3 direction, double spacing_m) {
    (void)spacing_m;
    const TestGround *relief = context;
    const double east_m = vec3_unit(direction).y * relief->radius_m;
    const bool on_wall = east_m >= relief->wall_east_m && east_m <= relief->wall_east_m + 1;
    return relief->rise * clamp(east_m, -1000, 1000) + (on_wall ? relief->wall_height_m : 0);
}

static double relief_upper_bound_m(void *context, Vec3 direction, double radius_m) {
    const TestGround *relief = context;
    const double east_m = vec3_unit(direction).y * relief->radius_m;
    const bool near_wall = fabs(east_m - relief->wall_east_m) <= radius_m + 1;
    return relief->rise * clamp(east_m + copysign(radius_m, relief->rise), -1000, 1000) +
           (near_wall ? relief->wall_height_m : 0);
}

void fixture_open(Fixture *fix, const char *body, const char *craft) {
    Error error;
    *fix = (Fixture){.physics = {.rules = rules_default(), .tuning = tuning_default()}};
    assert_ok(body_load(&fix->physics.body, body, &error), &error);
    assert_ok(craft_load(&fix->physics.craft, craft, &error), &error);
    fix->physics.rules.rotation = false;
    fix->relief.radius_m = fix->physics.body.radius_m;
    fix->physics.surface = (Surface){&fix->relief, relief_height_m, relief_upper_bound_m, 1000};
}

void fixture_open_real(Fixture *fix, const char *body, const char *craft, const Levelling *pads,
                       int pad_count) {
    Error error;
    fixture_open(fix, body, craft);
    const TerrainSpec spec = {.body = fix->physics.body,
                              .choice = SURVEY_LISTED,
                              .detail = true,
                              .relief = 1,
                              .levellings = pads,
                              .levelling_count = pad_count};
    fix->terrain = terrain_open(&spec, &error);
    assert_ok(fix->terrain, &error);
    fix->ground = ground_create(fix->terrain);
    fix->physics.surface = physics_surface(fix->ground);
    fix->physics.rules.rotation = true;
}

void fixture_close(Fixture *fix) {
    ground_destroy(fix->ground);
    terrain_close(fix->terrain);
}

static void restart(Fixture *fix) {
    fix->physics.clear = (ClearSpace){0};
    fix->flight = flight_start(&fix->physics);
    fix->events = 0;
}

void fixture_place(Fixture *fix, Placement placement) {
    restart(fix);
    flight_place(&fix->physics, &fix->flight, &placement);
}

void fixture_drop(Fixture *fix, double agl_m, Vec3 velocity) {
    fixture_place(fix, (Placement){ORIGIN, agl_m, true, velocity});
}

void fixture_park(Fixture *fix, Vec3 direction) {
    restart(fix);
    flight_park(&fix->physics, &fix->flight, direction, 0);
}

void fixture_orbit(Fixture *fix, Vec3 direction, double altitude_m, double bearing_rad) {
    const double speed = sqrt(fix->physics.body.gm_m3_s2 / (fix->physics.body.radius_m + altitude_m));
    const Vec3 velocity = {speed * sin(bearing_rad), speed * cos(bearing_rad), 0};
    fixture_place(fix, (Placement){direction, altitude_m, false, velocity});
    fix->flight.velocity =
        vec3_sub(fix->flight.velocity, vec3_cross(physics_spin(&fix->physics), fix->flight.position));
}

void fixture_mars_scenario(Fixture *fix, int number) {
    const double r = fix->physics.body.radius_m;
    const Vec3 starts[][2] = {
        {{1.2 * r, 0, 0}, {0, -3247.087385863725, 0}},
        {{0, -(r + 10000), 0}, {0}},
        {{0, 0, 1.2 * r}, {3500, 0, 0}},
        {{0, 0, r + 0.5}, {0, 0, 5027}},
        {{0, 0, r + 100000}, {4000, 0, 0}},
        {{0, -(r + 200000), 0}, {0}},
    };
    fix->physics.rules.limits[CRITERION_DRIFT] = fix->physics.rules.limits[CRITERION_DESCENT] = 1;
    fixture_place(fix, (Placement){starts[number][0], vec3_length(starts[number][0]) - r});
    fix->flight.velocity = starts[number][1];
}

void fixture_wait(Fixture *fix, double seconds) {
    for (long i = lround(seconds * FLIGHT_TICKS_PER_S); i > 0; i--)
        fix->events |= flight_step(&fix->physics, &fix->flight);
}

void fixture_wait_until_down(Fixture *fix, double limit_s) {
    const Flight *flight = &fix->flight;
    for (long i = lround(limit_s * FLIGHT_TICKS_PER_S); i > 0; i--) {
        if (flight->status != FLIGHT_FLYING && flight->autopilot.task == AUTOPILOT_OFF) return;
        const unsigned events = flight_step(&fix->physics, &fix->flight);
        fix->events |= events;
        if (events & EVENT_AUTOPILOT_DONE) return;
    }
}

double fixture_autopilot(Fixture *fix, const Vec3 *goal) {
    Error error;
    const double mass_kg = flight_mass_kg(&fix->physics, &fix->flight);
    assert_ok(goal ? autopilot_to(&fix->physics, &fix->flight, *goal, &error)
                   : autopilot_land(&fix->physics, &fix->flight, &error),
              &error);
    fixture_wait_until_down(fix, 40000);
    return fix->physics.craft.exhaust_m_s * log(mass_kg / flight_mass_kg(&fix->physics, &fix->flight));
}

Readout fixture_readout(const Fixture *fix) { return readout_take(&fix->physics, &fix->flight); }

double fixture_distance_m(const Fixture *fix, Vec3 direction) {
    return geo_distance_m(fix->flight.position, direction, fix->physics.body.radius_m);
}

void fixture_check_outcome(const Fixture *fix, Outcome outcome, const char *file, int line) {
    Error error;
    landing_describe(&fix->flight.touchdown, &fix->physics.rules, error.message, sizeof error.message);
    check_ok(fix->flight.touchdown.outcome == outcome, &error, file, line);
}

cJSON *fixture_saved(Flight flight) {
    cJSON *written = cJSON_CreateObject();
    flight_describe((Archive){&(ArchivePass){ARCHIVE_SAVE}, written}, &flight);
    char *text = cJSON_PrintUnformatted(written);
    cJSON *document = cJSON_Parse(text);
    cJSON_free(text);
    cJSON_Delete(written);
    return document;
}

ArchivePass fixture_load(cJSON *document, Flight *flight) {
    ArchivePass pass = {ARCHIVE_LOAD};
    flight_describe((Archive){&pass, document}, flight);
    cJSON_Delete(document);
    return pass;
}

void fixture_reload(Fixture *fixture) {
    Flight loaded = flight_start(&fixture->physics);
    const ArchivePass pass = fixture_load(fixture_saved(fixture->flight), &loaded);
    assert_true(!pass.fault && !pass.missing);
    fixture->flight = loaded;
    fixture->physics.clear = (ClearSpace){0};
}
