/* A model of a player flies a 2 km hop between 40 m pads on the built-in Moon. It has five keys, each up or
 * down; it sees the flight as it was 300 ms ago, reads the instruments roughly, and moves its fingers at most
 * five times a second. */
#include "base/random.h"
#include "flight/rig.h"

enum { REACTION_TICKS = 30, FINGER_TICKS = 20, KEYS = 5 };

static const Booster FIVE_KEYS[KEYS] = {BOOSTER_LIFT, BOOSTER_FORWARD, BOOSTER_BACK, BOOSTER_ROTATE_LEFT,
                                        BOOSTER_ROTATE_RIGHT};
static const double PAD_RADIUS_M = 20;

typedef struct {
    Random random;
    double cruise_m_s, height_m; /* its taste */
} Player;

static double roughly(Player *player, double value, double blur) {
    return value * random_between(&player->random, 0.92, 1.08) + random_between(&player->random, -blur, blur);
}

static void decide(Player *player, const FlightWorld *world, const Flight *seen, Vec3 pad, bool keys[KEYS]) {
    const Readout readout = readout_glance(world, seen);
    const double agl_m = roughly(player, readout.criteria.values[CRITERION_ALTITUDE], 0.3);
    const double climb = roughly(player, readout.velocity.z, 0.2);
    const double speed = roughly(player, readout.criteria.values[CRITERION_DRIFT], 0.2);
    const double range_m = roughly(player, geo_distance_m(seen->position, pad, MOON_RADIUS_M), 1);
    const double off_deg = roughly(
        player, degrees(remainder(geo_bearing_rad(seen->position, pad) - readout.angles.heading_rad, 2 * PI)),
        1);

    const bool over_pad = range_m < 0.6 * PAD_RADIUS_M;
    const double height_m = over_pad && speed < 2 ? 0 : fmin(player->height_m, 12 + range_m / 4);
    const double wanted_climb = fmax(fmin((height_m - agl_m) / 6 - (height_m == 0 ? 1 : 0), 10), -8);
    const double wanted_speed = over_pad || fabs(off_deg) > 30 || agl_m < 8
                                    ? 0
                                    : fmin(player->cruise_m_s, fmin(range_m / 6, sqrt(3 * range_m)));
    keys[0] = climb < wanted_climb;
    keys[1] = speed < wanted_speed - 1.5;
    keys[2] = speed > wanted_speed * 1.15 + 1;
    keys[3] = !over_pad && off_deg < -8;
    keys[4] = !over_pad && off_deg > 8;
}

static bool flies_the_hop(int seed, double fuel_kg) {
    Player player = {.random = {(uint64_t)seed}};
    Random *random = &player.random;
    player.cruise_m_s = random_between(random, 20, 45);
    player.height_m = random_between(random, 60, 120);
    const Vec3 start =
        geo_direction((LatLon){-25.5 + random_unit(random), -2.4 + random_unit(random)}); /* Purbach */
    const Vec3 pad = geo_offset(start, random_between(random, 0, 2 * PI), 2000 / MOON_RADIUS_M);
    Rig rig;
    rig_open_real(&rig, "moon", "hauler", (const Levelling[]){{start, PAD_RADIUS_M}, {pad, PAD_RADIUS_M}}, 2);
    rig_park(&rig, start);
    rig.flight.cargo_kg = 500;
    rig.flight.fuel_kg = fuel_kg;

    Flight past[REACTION_TICKS];
    for (int i = 0; i < REACTION_TICKS; i++) past[i] = rig.flight;
    for (int tick = 0; tick < 300 * FLIGHT_TICKS_PER_S && !(rig.events & (EVENT_LANDED | EVENT_CRASHED));
         tick++) {
        if (tick % FINGER_TICKS == 0) {
            bool keys[KEYS];
            decide(&player, &rig.world, &past[tick % REACTION_TICKS], pad, keys);
            for (int key = 0; key < KEYS; key++) flight_hold(&rig.flight, FIVE_KEYS[key], keys[key]);
        }
        past[tick % REACTION_TICKS] = rig.flight;
        rig.events |= flight_step(&rig.world, &rig.flight);
    }
    const bool delivered = rig.events & EVENT_LANDED && rig_distance_m(&rig, pad) < PAD_RADIUS_M;
    char verdict[256];
    landing_describe(&rig.flight.touchdown, &rig.world.rules, verdict, sizeof verdict);
    if (!delivered)
        print_message("%.0f s, %.1f m off: %s\n", flight_time_s(&rig.flight), rig_distance_m(&rig, pad),
                      verdict);
    rig_close(&rig);
    return delivered;
}

static void fly_hops(int flights, double fuel_kg) {
    int delivered = 0;
    for (int seed = 0; seed < flights; seed++) delivered += flies_the_hop(seed, fuel_kg);
    print_message("delivered %d of %d\n", delivered, flights);
    assert_between(delivered, 0.9 * flights, flights);
}

TEST(a_five_key_pilot_lands_the_hop_nine_times_in_ten) { fly_hops(rig_cases(20), 11800); }

TEST(and_as_often_when_a_low_tank_makes_the_craft_lively) { fly_hops(rig_cases(10), 1200); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_five_key_pilot_lands_the_hop_nine_times_in_ten),
        cmocka_unit_test(and_as_often_when_a_low_tank_makes_the_craft_lively),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
