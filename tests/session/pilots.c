#include "session/pilots.h"

#include "flight/readout.h"
#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "session/sessions.h"
#include "sim/landmarks/surroundings.h"
#include "sim/scenario/coach.h"

/* Time passes in beats of 20 ms. */
#define BEAT_S 0.02
#define FUMBLE_CHANCE 0.04
enum { REACTION_BEATS = 15, LATENESS_BEATS = 5, PLAN_BEATS = REACTION_BEATS + LATENESS_BEATS };
enum { LONGEST_BEATS = 30000 };

typedef struct {
    int look_beats;   /* between looks */
    double content_m; /* from the pad's centre */
    double aim_deg;   /* the error in heading that it lets be */
    double close_s;   /* near the pad, its speed is the range over this */
    double touch_m_s; /* the descent that it aims to land at */
} Style;

static const Style STYLES[] = {[PILOT_NEWCOMER] = {10, 12, 8, 6, 1},
                               [PILOT_STRAIGHT] = {10, 8, 0, 5, 0},
                               [PILOT_AIDED] = {10, 6, 8, 5, 0},
                               [PILOT_SKILLED] = {5, 2.5, 4, 4, 0.5},
                               [PILOT_PUPIL] = {10}};

typedef struct {
    bool keys[BOOSTER_COUNT];
    ActionId tap; /* a key that is not held */
} Hands;

typedef struct {
    Session *session;
    PilotKind kind;
    Style style;
    Random random;
    double cruise_m_s, height_m; /* its tastes */
    int beat;
    Hands plan[PLAN_BEATS]; /* a ring, by beat: what its hands will be doing */
    Hands hands;            /* what they are doing */
    int tapped_beat;
} Player;

/* What it makes of the instruments and the view. */
typedef struct {
    double agl_m, clearance_m; /* over the ground below, and over the highest on the way */
    double climb, speed, closing;
    double range_m, off_deg; /* to the target, which is to the right of the nose */
    double turn_deg_s;
    double throttle;  /* as a share of what would bear the weight */
    double lift_m_s2; /* what the lift key adds */
} Sight;

static double roughly(Player *player, double value, double blur) {
    return value * random_between(&player->random, 0.92, 1.08) + random_between(&player->random, -blur, blur);
}

static double clearance_ahead_m(const Vehicle *vehicle, const Target *target, double altitude_m,
                                double speed) {
    enum { LOOKS = 4 };
    const double reach_rad = fmin(target->distance_m, 100 + 12 * speed) / vehicle->physics.body.radius_m;
    double highest_m =
        surroundings_top_m(vehicle, geo_offset(vehicle->flight.position, target->bearing_rad, reach_rad), 15);
    for (int i = 1; i <= LOOKS && target->distance_m > 100; i++) {
        const Vec3 ahead = geo_offset(vehicle->flight.position, target->bearing_rad, reach_rad * i / LOOKS);
        highest_m = fmax(highest_m, ground_smooth_height_m(vehicle->ground, ahead, 30));
    }
    return altitude_m + vehicle->physics.craft.foot.z - highest_m;
}

static Sight look(Player *player) {
    const Vehicle *vehicle = session_vehicle(player->session);
    const Flight *flight = &vehicle->flight;
    const Readout readout = readout_glance(&vehicle->physics, flight);
    const Target target = vehicle_target(vehicle);
    const Vec3 velocity = readout.velocity;
    const double agl_m = readout.criteria.values[CRITERION_ALTITUDE], speed = hypot(velocity.x, velocity.y);
    const double ahead_m = clearance_ahead_m(vehicle, &target, readout.altitude_m, speed);
    Sight sight = {.turn_deg_s = -degrees(flight->spin.z),
                   .throttle = flight->pilot.throttle / readout.hover_throttle};
    sight.lift_m_s2 = (readout.lift_ratio - sight.throttle) * flight->gravity_m_s2;
    sight.agl_m = roughly(player, agl_m, 0.3);
    sight.clearance_m = roughly(player, fmin(agl_m, ahead_m), 0.3);
    sight.climb = roughly(player, velocity.z, 0.2);
    sight.speed = roughly(player, speed, 0.2);
    sight.closing =
        roughly(player, velocity.x * sin(target.bearing_rad) + velocity.y * cos(target.bearing_rad), 0.2);
    sight.range_m = roughly(player, target.distance_m, 1);
    sight.off_deg = roughly(player, degrees(remainder(target.bearing_rad - readout.facing_rad, 2 * PI)), 1);
    return sight;
}

/* For how long a key will be down before a new decision can take effect. */
static double pending_s(const Player *player, Booster booster) {
    int beats = 0;
    for (int i = 0; i < REACTION_BEATS; i++)
        beats += player->plan[(player->beat + i) % PLAN_BEATS].keys[booster];
    return beats * BEAT_S;
}

static void anticipate(const Player *player, Sight *sight) {
    const double delay_s = REACTION_BEATS * BEAT_S,
                 gravity = session_vehicle(player->session)->flight.gravity_m_s2;
    sight->climb +=
        sight->lift_m_s2 * pending_s(player, BOOSTER_LIFT) - (1 - sight->throttle) * gravity * delay_s;
    sight->speed += 4 * pending_s(player, BOOSTER_FORWARD);
    sight->range_m -= sight->closing * delay_s;
    sight->off_deg -= sight->turn_deg_s * 1.5 * delay_s;
}

static void steer(const Player *player, const Sight *sight, bool arrived, Hands *hands) {
    const Style *style = &player->style;
    const double slack = player->kind == PILOT_SKILLED ? 0.4 : 1;
    const bool holding_off = arrived || fabs(sight->off_deg) > 30 || sight->agl_m < 8;
    const double most =
        holding_off ? 0 : fmin(sight->range_m / style->close_s, sqrt(3 * fmax(sight->range_m, 0)));
    const bool slipping = sight->speed > 10 && sight->closing < 0.97 * sight->speed && sight->speed < most;
    hands->keys[BOOSTER_FORWARD] = sight->speed < fmin(player->cruise_m_s, most) - 1.5 * slack || slipping;
    /* At a standstill, the brake key would back away. */
    hands->keys[BOOSTER_BACK] = sight->speed > 1.15 * most + fmax(slack, 0.7);
    hands->keys[BOOSTER_ROTATE_LEFT] = !arrived && style->aim_deg > 0 && sight->off_deg < -style->aim_deg;
    hands->keys[BOOSTER_ROTATE_RIGHT] = !arrived && style->aim_deg > 0 && sight->off_deg > style->aim_deg;
}

static double wanted_climb(const Player *player, const Sight *sight, bool landing) {
    const double fastest =
        player->kind == PILOT_NEWCOMER ? 8 : fmax(sqrt(1.2 * fmax(sight->clearance_m, 0)), 2);
    if (landing) return -fmin(sight->agl_m / 6 + player->style.touch_m_s, fastest);
    return clamp((fmin(player->height_m, 12 + sight->range_m / 4) - sight->clearance_m) / 6, -fastest, 10);
}

/* A key that is not held is tapped once, and then given time to show its effect. */
static void tap(Player *player, ActionId action, Hands *hands) {
    if (player->beat < player->tapped_beat + 2 * PLAN_BEATS) return;
    player->tapped_beat = player->beat;
    hands->tap = action;
}

static void keep_height(Player *player, const Sight *sight, bool landing, Hands *hands) {
    const double climb = wanted_climb(player, sight, landing);
    const bool hovering = session_vehicle(player->session)->flight.pilot.modes.hover;
    const bool on_aids = player->kind == PILOT_AIDED || player->kind == PILOT_STRAIGHT;
    if (hovering != on_aids) tap(player, ACTION_HOVER, hands);
    hands->keys[BOOSTER_LIFT] = on_aids ? climb > 2 : sight->climb < climb;
    hands->keys[BOOSTER_SINK] = on_aids && (landing || climb < -3);
    if (player->kind != PILOT_SKILLED || sight->clearance_m > 2 * player->height_m) return;
    hands->keys[BOOSTER_OPEN_THROTTLE] = sight->throttle < 0.55;
    hands->keys[BOOSTER_CLOSE_THROTTLE] = sight->throttle > 0.9;
}

static Hands follow_coach(Player *player) {
    const Command hint = coach_hint(session_vehicle(player->session)).command;
    Hands hands = {0};
    if (hint.action == ACTION_HOLD)
        hands.keys[hint.booster] = true;
    else if (hint.action != ACTION_NONE)
        tap(player, hint.action, &hands);
    return hands;
}

static Hands decide(Player *player) {
    if (player->kind == PILOT_PUPIL) return follow_coach(player);
    Sight sight = look(player);
    if (player->kind == PILOT_SKILLED) anticipate(player, &sight);
    if (player->kind == PILOT_STRAIGHT) { /* it makes for the nearest point on its line */
        sight.range_m *= fmax(cos(radians(sight.off_deg)), 0);
        sight.closing = sight.speed;
        sight.off_deg = 0;
    }
    const bool committed = sight.agl_m < 8 && sight.range_m < 0.7 * PAD_RADIUS_M;
    const bool arrived = sight.range_m < player->style.content_m || committed;
    Hands hands = {0};
    steer(player, &sight, arrived, &hands);
    keep_height(player, &sight, arrived && sight.speed < 2, &hands);
    return hands;
}

static void plan(Player *player, Hands hands) {
    const int late = (int)(random_next(&player->random) % LATENESS_BEATS);
    if (hands.tap == ACTION_NONE && random_unit(&player->random) < FUMBLE_CHANCE) return;
    for (int i = REACTION_BEATS + late; i < PLAN_BEATS; i++, hands.tap = ACTION_NONE)
        player->plan[(player->beat + i) % PLAN_BEATS] = hands;
}

static void order(Player *player, Command command) {
    Error error;
    assert_ok(session_run(player->session, command, &error), &error);
}

static void move_hands(Player *player) {
    Hands *now = &player->plan[player->beat % PLAN_BEATS];
    for (Booster key = 0; key < BOOSTER_COUNT; key++)
        if (now->keys[key] != player->hands.keys[key]) order(player, command_hold(key, now->keys[key]));
    if (now->tap != ACTION_NONE) order(player, command_of(now->tap));
    player->hands = *now;
    *now = player->plan[(player->beat + PLAN_BEATS - 1) % PLAN_BEATS];
    now->tap = ACTION_NONE;
}

bool pilot_land(Session *session, PilotKind kind, int seed) {
    const Vehicle *vehicle = session_vehicle(session);
    const int target = vehicle->target;
    Player player = {
        session, kind, STYLES[kind], {random_mix((uint64_t)seed)}, .tapped_beat = -2 * PLAN_BEATS};
    player.cruise_m_s = random_between(&player.random, 20, 45);
    player.height_m = random_between(&player.random, 40, 120);
    play(session, "wait for autopilot");
    const unsigned downs = vehicle->cues[CUE_LANDED] + vehicle->cues[CUE_CRASHED];
    for (; player.beat < LONGEST_BEATS && vehicle->cues[CUE_LANDED] + vehicle->cues[CUE_CRASHED] == downs;
         player.beat++) {
        if (player.beat % player.style.look_beats == 0) plan(&player, decide(&player));
        move_hands(&player);
        order(&player, command_number(ACTION_WAIT, BEAT_S));
    }
    play(session, "release all");
    return target != NONE && vehicle_pad(vehicle) == target;
}
