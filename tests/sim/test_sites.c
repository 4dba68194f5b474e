#include <stdlib.h>

#include "sim/career/economy.h"
#include "sim/sites/places.h"
#include "sim/sites/traffic.h"
#include "sim/world.h"
#include "support/check.h"
#include "support/terrains.h"

static int open_moon(void **state) {
    Error error;
    *state = world_open_bare(&(TerrainOptions){.detail = true}, BARE_AS_SHIPPED, &error);
    assert_ok(*state, &error);
    return 0;
}

static int close_moon(void **state) {
    world_close(*state);
    return 0;
}

static double km_between(const Pad *a, const Pad *b) {
    return geo_distance_m(a->direction, b->direction, MOON_RADIUS_M) / 1000;
}

static void bases_lie_near_and_far_with_outposts_around_them(void **state) {
    const Sites *sites = ((World *)*state)->sites;
    const Pad *purbach = &sites->pads[0];
    assert_string_equal(purbach->name, "Purbach");
    assert_near(km_between(purbach, purbach + 1), 2, 0.01);
    assert_true(sites->base_count >= 12);
    int neighbours = 0, polar = 0;
    for (const Base *base = sites->bases; base < sites->bases + sites->base_count; base++) {
        const Pad *main = &sites->pads[base->pad];
        neighbours += km_between(purbach, main) >= 80 && km_between(purbach, main) <= 300;
        polar += fabs(geo_lat_lon(main->direction).lat_deg) > 80;
        assert_true(base->pad_count >= 3);
        for (int i = 1; i < base->pad_count; i++) assert_between(km_between(main, main + i), 2, 30);
    }
    assert_int_equal(neighbours, 6);
    assert_true(polar >= 2);
}

static void pads_are_level_and_structures_stand_on_the_ground(void **state) {
    const World *world = *state;
    Ground *ground = ground_create(world->terrain);
    const Sites *sites = world->sites;
    for (const Pad *pad = sites->pads; pad < sites->pads + FEWER_IF_SANITIZED(sites->pad_count); pad++) {
        if (pad->kind != PAD_PAVED) continue;
        const double height_m = vec3_length(pad->position) - MOON_RADIUS_M;
        for (int i = 0; i < 4; i++)
            assert_near(ground_height_m(
                            ground, geo_offset(pad->direction, i * PI / 2, pad->radius_m / MOON_RADIUS_M)),
                        height_m, 0.01);
        assert_near(ground_height_m(ground, pad->apron), height_m, 0.3);
        for (int i = 0; i < pad->structure_count; i++)
            assert_near(ground_height_m(ground, sites->structures[pad->first_structure + i].position),
                        height_m, 0.3);
    }
    ground_destroy(ground);
}

static void structures_leave_the_lane_and_the_apron_clear(void **state) {
    const Sites *sites = ((World *)*state)->sites;
    for (const Pad *pad = sites->pads; pad < sites->pads + sites->pad_count; pad++) {
        if (pad->kind != PAD_PAVED) continue;
        const Vec3 across =
            quat_right(geo_attitude(pad->direction, (Angles){.heading_rad = pad->heading_rad}));
        for (int i = 0; i < pad->structure_count; i++) {
            const Structure *structure = &sites->structures[pad->first_structure + i];
            const Vec3 axis = quat_unrotate(structure->attitude, across), size = structure->size_m;
            const double reach_m = (fabs(axis.x) * size.x + fabs(axis.y) * size.y) / 2;
            assert_between(fabs(vec3_dot(vec3_sub(structure->position, pad->position), across)) - reach_m,
                           2 * pad->radius_m, 1000);
            const Vec3 apron = quat_unrotate(structure->attitude, vec3_sub(pad->apron, structure->position));
            assert_between(hypot(fmax(fabs(apron.x) - size.x / 2, 0), fmax(fabs(apron.y) - size.y / 2, 0)),
                           APRON_RADIUS_M, 1000);
        }
    }
}

static void traffic_moves_smoothly_and_clears_the_ground(void **state) {
    const World *world = *state;
    Ground *ground = ground_create(world->terrain);
    TrafficCraft now[TRAFFIC_MAX], next[TRAFFIC_MAX];
    int airborne = 0;
    for (int step = 0; step < FEWER_IF_SANITIZED(60); step++) {
        const double time_s = 47.0 * step;
        const int count = traffic_at(world->sites, time_s, now);
        traffic_at(world->sites, time_s + 0.1, next);
        for (int i = 0; i < count; i++) {
            assert_between(vec3_distance(now[i].position, next[i].position), 0,
                           now[i].flying || next[i].flying ? 150 : 1e-6);
            const double from_apron_m =
                fmin(vec3_distance(now[i].position, traffic_goal(world->sites, i, false)),
                     vec3_distance(now[i].position, traffic_goal(world->sites, i, true)));
            if (from_apron_m < 200) continue;
            airborne++;
            assert_between(vec3_length(now[i].position) - MOON_RADIUS_M -
                               ground_smooth_height_m(ground, now[i].position, 100),
                           10, 1e6);
        }
    }
    assert_true(airborne > 20);
    ground_destroy(ground);
}

static void every_base_makes_and_needs_something_and_every_good_moves(void **state) {
    const Sites *sites = ((World *)*state)->sites;
    Error error;
    Economy *economy = economy_load(sites, NULL, &error);
    assert_ok(economy, &error);
    int by_base[BASE_MAX][3] = {{0}}, by_good[GOOD_MAX][3] = {{0}};
    for (int base = 0; base < sites->base_count; base++)
        for (int good = 0; good < economy->good_count; good++) {
            const Trade trade = economy_trade(economy, base, good);
            by_base[base][trade]++;
            by_good[good][trade]++;
            if (economy->goods[good].propellant)
                assert_int_equal(trade == TRADE_MAKES,
                                 fabs(sites->pads[sites->bases[base].pad].direction.z) > 0.98);
        }
    for (int base = 0; base < sites->base_count; base++)
        assert_true(by_base[base][TRADE_MAKES] && by_base[base][TRADE_NEEDS]);
    for (int good = 0; good < economy->good_count; good++)
        assert_true(by_good[good][TRADE_MAKES] && by_good[good][TRADE_NEEDS]);

    static const double tonnes[] = {0, 1, 3, 6, 10, 15, 50, 110, 190, 290, 400};
    for (int rank = 1; rank < 11; rank++) {
        assert_int_equal(economy_rank(economy, tonnes[rank] * 1000), rank);
        assert_int_equal(economy_rank(economy, tonnes[rank] * 1000 - 0.5), rank - 1);
        assert_near(economy->ranks[rank].capacity_kg, rank < 5 ? 500 : rank < 7 ? 4000 : 10000, 0);
    }
    static const double distances_km[] = {949.9, 950, 1419.9, 1420};
    for (int i = 0; i < 4; i++)
        assert_int_equal(economy_distance_factor(economy, distances_km[i] * 1000), (i + 3) / 2);
    free(economy);
}

static void places_are_coordinates_pads_or_features(void **state) {
    const World *world = *state;
    const Body *body = terrain_body(world->terrain);
    const TerrainOptions terrain = {0};
    Place place;
    Error error;
    assert_ok(places_find("-12.5, 200", body, world->sites, &terrain, &place, &error), &error);
    assert_near(place.place.lat_deg, -12.5, 0);
    assert_ok(places_find("purbach GARDEN", body, world->sites, &terrain, &place, &error), &error);
    assert_int_equal(place.pad, 1);
    assert_ok(places_find("Theophilus", body, world->sites, &terrain, &place, &error), &error);
    assert_near(place.place.lat_deg, -11.4, 0.2);
    assert_near(place.size_m, 99000, 3000);
    assert_false(places_find("Theofilus", body, world->sites, &terrain, &place, &error));
    assert_contains(error.message, "the nearest name is 'Theophilus'");
    assert_false(places_find("91,0", body, world->sites, &terrain, &place, &error));
    assert_int_equal(error.kind, ERROR_USAGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bases_lie_near_and_far_with_outposts_around_them),
        cmocka_unit_test(pads_are_level_and_structures_stand_on_the_ground),
        cmocka_unit_test(structures_leave_the_lane_and_the_apron_clear),
        cmocka_unit_test(traffic_moves_smoothly_and_clears_the_ground),
        cmocka_unit_test(every_base_makes_and_needs_something_and_every_good_moves),
        cmocka_unit_test(places_are_coordinates_pads_or_features),
    };
    return cmocka_run_group_tests(tests, open_moon, close_moon);
}
