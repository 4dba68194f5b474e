#include "support/check.h"

#include <stdlib.h>

#include "os/memory.h"
#include "support/terrains.h"
#include "view/fixture.h"
#include "view/scene/effects.h"
#include "view/scene/sunlight.h"

static void run(Effects *effects, Session *session, double seconds) {
    Snapshot *snapshot = snapshot_create(session_vehicle(session)->world);
    for (int step = 0; step < 20 * seconds; step++) {
        fixture_command(session, "wait 0.05");
        SceneState state = fixture_state(session, snapshot);
        effects_advance(effects, &state, 0.05);
    }
    snapshot_destroy(snapshot);
}

TEST(dust_flies_only_under_an_engine_near_the_ground) {
    Session *session = fixture_open_plain(30);
    Effects *effects = NEW(Effects, 1);
    fixture_command(session, "place lat=0 lon=0 agl=5");
    run(effects, session, 0.5);
    assert_int_equal(effects->particles.count, 0);
    fixture_command(session, "place lat=0 lon=0 agl=60");
    fixture_command(session, "hold accelerate");
    run(effects, session, 0.5);
    assert_int_equal(effects->particles.count, 0);

    fixture_command(session, "place lat=0 lon=0 agl=3");
    run(effects, session, 0.5);
    assert_true(effects->own.strength > 0.5 && effects->particles.count > 10);
    for (int i = 0; i < effects->particles.count; i++) {
        const Particle *particle = &effects->particles.items[i];
        assert_true(vec3_dot(particle->velocity, vec3_sub(particle->position, effects->own.site)) > 0);
        assert_true(vec3_length(particle->velocity) > 20);
        assert_true(particle->velocity.x < sin(radians(3)) * vec3_length(particle->velocity));
    }
    /* With no air to hold it, none hangs about. */
    fixture_command(session, "release accelerate");
    run(effects, session, 1);
    assert_int_equal(effects->particles.count, 0);
    assert_near(effects->own.strength, 0, 0.01);
    free(effects);
    fixture_close(session);
}

TEST(a_grain_follows_a_vacuum_arc) {
    Session *session = fixture_open_plain(30);
    Effects *effects = NEW(Effects, 1);
    particles_add(&effects->particles,
                  (Particle){PARTICLE_GRAIN, {MOON_RADIUS_M, 0, 0}, {3, 20, 0}, .life_s = 9});
    run(effects, session, 2);
    assert_near(effects->particles.items[0].position.x - MOON_RADIUS_M, 3 * 2 - 1.6242 * 2 * 2 / 2, 0.01);
    assert_near(effects->particles.items[0].position.y, 40, 0.01);
    free(effects);
    fixture_close(session);
}

TEST(a_crash_scatters_pieces_that_come_to_rest_on_the_ground) {
    Session *session = fixture_open("free");
    Effects *effects = NEW(Effects, 1);
    fixture_command(session, "place lat=5 lon=5 agl=3 up=-30 east=25");
    run(effects, session, 0.5);
    assert_true(effects->wreck.started && effects->wreck.on_ground && effects->particles.count > 300);
    assert_int_equal(effects->wreck.count, CRAFT_PIECES);

    run(effects, session, 60);
    assert_int_equal(effects->particles.count, 0);
    double east_m = 0;
    for (const Fragment *piece = effects->wreck.fragments; piece < effects->wreck.fragments + CRAFT_PIECES;
         piece++) {
        assert_true(piece->resting);
        assert_between(daylight_clearance_m(session_vehicle(session)->ground, piece->position, 0.5), 0,
                       vec3_length(piece->half_size));
        east_m += vec3_dot(vec3_sub(piece->position, effects->wreck.site), geo_frame(piece->position).east) /
                  CRAFT_PIECES;
    }
    assert_between(east_m, 10, 150);
    free(effects);
    fixture_close(session);
}

TEST(pieces_do_not_fall_through_a_roof) {
    Session *session = fixture_open("hop");
    SCOPED Effects *effects = NEW(Effects, 1);
    const Deck *deck = session_vehicle(session)->world->sites->decks;
    const LatLon place = geo_lat_lon(deck->up);
    fixture_command(session, "place lat=%.8f lon=%.8f alt=%.2f up=-12", place.lat_deg, place.lon_deg,
                    deck->top_m - MOON_RADIUS_M + 6);
    run(effects, session, 30);
    int on_deck = 0;
    for (int i = 0; i < effects->wreck.count; i++) {
        const Fragment *piece = &effects->wreck.fragments[i];
        const double above_m = vec3_length(piece->position) - deck->top_m;
        on_deck += piece->resting && above_m > 0 && above_m < vec3_length(piece->half_size);
    }
    assert_true(on_deck > 0);
    fixture_close(session);
}

TEST(a_rammed_tank_is_holed_where_it_was_struck) {
    Session *session = fixture_open("hop");
    SCOPED Effects *effects = NEW(Effects, 1);
    const Structure *tank = session_vehicle(session)->world->sites->structures;
    while (tank->kind != STRUCTURE_TANK) tank++;
    const Vec3 top = raised(tank->position, tank->size_m.z);
    const LatLon place = geo_lat_lon(top);
    fixture_command(session, "place lat=%.8f lon=%.8f alt=%.2f up=-12", place.lat_deg, place.lon_deg,
                    vec3_length(top) - MOON_RADIUS_M + 6);
    run(effects, session, 1);
    assert_ptr_equal(effects->wreck.scar.building, tank);
    assert_near(vec3_distance(effects->wreck.scar.point, top), 0, 0.1);
    fixture_close(session);
}

/* On a smooth sphere the Sun sets when it is as far below level as the horizon is. */
TEST(the_sun_sets_behind_the_true_horizon) {
    Session *session = fixture_open_plain(30);
    Ground *ground = session_vehicle(session)->ground;
    for (int decade = 1; decade <= 5; decade++) {
        const Vec3 place = {MOON_RADIUS_M + pow(10, decade), 0, 0};
        const double dip_deg = degrees(acos(MOON_RADIUS_M / place.x));
        assert_near(daylight_share(ground, place, at_lat_lon(0, 90 + dip_deg - 0.3)), 1, 0);
        assert_near(daylight_share(ground, place, at_lat_lon(0, 90 + dip_deg)), 0.5, 0.25);
        assert_near(daylight_share(ground, place, at_lat_lon(0, 90 + dip_deg + 0.4)), 0, 0);
    }
    fixture_close(session);
}

TEST(a_dome_shades_a_craft_behind_it) {
    Sites *sites = NEW(Sites, 1);
    const Vec3 ground = {MOON_RADIUS_M, 0, 0}, craft = {MOON_RADIUS_M + 2, -80, 0};
    sites_add_pad(sites, "pad", vec3_unit(ground), 20);
    sites->pads[0].structure_count = 1;
    sites->structures[0] =
        (Structure){STRUCTURE_DOME, ground, geo_attitude(ground, (Angles){0}), {40, 40, 20}};
    const double grazing_deg = degrees(asin(20 / hypot(80, 2)) - atan2(2, 80));
    assert_near(sunlight_past_buildings(sites, craft, 4, at_lat_lon(0, 90 - grazing_deg)), 0.5, 0.01);
    assert_near(sunlight_past_buildings(sites, craft, 4, at_lat_lon(0, 93 - grazing_deg)), 0, 0);
    assert_near(sunlight_past_buildings(sites, craft, 4, at_lat_lon(0, 87 - grazing_deg)), 1, 0);
    assert_near(sunlight_past_buildings(sites, craft, 4, at_lat_lon(0, -89)), 1, 0);
    free(sites);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dust_flies_only_under_an_engine_near_the_ground),
        cmocka_unit_test(a_grain_follows_a_vacuum_arc),
        cmocka_unit_test(a_crash_scatters_pieces_that_come_to_rest_on_the_ground),
        cmocka_unit_test(pieces_do_not_fall_through_a_roof),
        cmocka_unit_test(a_rammed_tank_is_holed_where_it_was_struck),
        cmocka_unit_test(the_sun_sets_behind_the_true_horizon),
        cmocka_unit_test(a_dome_shades_a_craft_behind_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
