/* A model of a player flies the opening hop. It has five keys, each up or down; it sees the flight as it was
 * 300 ms ago, reads the instruments roughly, and moves its fingers at most five times a second. */
#include "flight/readout.h"
#include "math/random.h"
#include "session/sessions.h"
#include "support/terrains.h"

enum { REACTION_TICKS = 30, FINGER_TICKS = 20, KEYS = 5 };

static const Booster FIVE_KEYS[KEYS] = {BOOSTER_LIFT, BOOSTER_FORWARD, BOOSTER_BACK, BOOSTER_ROTATE_LEFT,
                                        BOOSTER_ROTATE_RIGHT};

typedef struct {
    Random random;
    double cruise_m_s, height_m; /* its taste */
} Player;

static double roughly(Player *player, double value, double blur) {
    return value * random_between(&player->random, 0.92, 1.08) + random_between(&player->random, -blur, blur);
}

static void decide(Player *player, const Physics *physics, const Flight *seen, Vec3 pad, bool keys[KEYS]) {
    const Readout readout = readout_glance(physics, seen);
    const double agl_m = roughly(player, readout.criteria.values[CRITERION_ALTITUDE], 0.3);
    const double climb = roughly(player, readout.velocity.z, 0.2);
    const double speed = roughly(player, readout.criteria.values[CRITERION_DRIFT], 0.2);
    const double range_m = roughly(player, geo_distance_m(seen->position, pad, physics->body.radius_m), 1);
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

static bool flies_the_hop(const Vehicle *vehicle, int seed, double fuel_share) {
    Player player = {.random = {(uint64_t)seed}};
    player.cruise_m_s = random_between(&player.random, 20, 45);
    player.height_m = random_between(&player.random, 40, 120);
    const Vec3 pad = vehicle_target(vehicle).position;
    Physics physics = vehicle->physics;
    Flight flight = vehicle->flight, past[REACTION_TICKS];
    flight.fuel_kg *= fuel_share;
    for (int i = 0; i < REACTION_TICKS; i++) past[i] = flight;
    for (int tick = 0; tick < 300 * FLIGHT_TICKS_PER_S && flight.touchdown.outcome == OUTCOME_NONE; tick++) {
        if (tick % FINGER_TICKS == 0) {
            bool keys[KEYS];
            decide(&player, &physics, &past[tick % REACTION_TICKS], pad, keys);
            for (int key = 0; key < KEYS; key++) flight_hold(&flight, FIVE_KEYS[key], keys[key]);
        }
        past[tick % REACTION_TICKS] = flight;
        flight_step(&physics, &flight);
    }
    const double off_m = geo_distance_m(flight.position, pad, physics.body.radius_m);
    if (flight.touchdown.outcome == OUTCOME_LANDED && off_m < PAD_RADIUS_M) return true;
    char verdict[256];
    landing_describe(&flight.touchdown, &physics.rules, verdict, sizeof verdict);
    print_message("pilot %d, %.0f m from the pad: %s\n", seed, off_m, verdict);
    return false;
}

static void fly_hops(int flights, double fuel_share) {
    Session *session = open_session((GameStart){.scenario = "hop"});
    int delivered = 0;
    for (int seed = 0; seed < flights; seed++)
        delivered += flies_the_hop(session_vehicle(session), seed, fuel_share);
    close_session(session);
    print_message("delivered %d of %d\n", delivered, flights);
    assert_between(delivered, 0.9 * flights, flights);
}

TEST(a_five_key_pilot_lands_the_hop_nine_times_in_ten) { fly_hops(FEWER_IF_SANITIZED(30), 1); }

TEST(and_as_often_when_a_low_tank_makes_the_craft_lively) { fly_hops(FEWER_IF_SANITIZED(10), 0.1); }

int main(void) {
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_five_key_pilot_lands_the_hop_nine_times_in_ten),
        cmocka_unit_test(and_as_often_when_a_low_tank_makes_the_craft_lively),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
