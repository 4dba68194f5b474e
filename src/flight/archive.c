#include "flight/archive.h"

#include "flight/failure.h"
#include "flight/sling.h"

#define VAST ARCHIVE_NUMBER_LIMIT
#define FASTEST_M_S 1e9
#define WEAKEST_M_S2 1e-20 /* less than any body file can give; the autopilot divides by it */
#define UNIT 1.001         /* a unit vector's part, with rounding */
enum { MOST_TICKS = 1000000000 };

// clang-format off
static const char *const STATUSES[] = {[FLIGHT_FLYING] = "flying", [FLIGHT_LANDED] = "landed", [FLIGHT_CRASHED] = "crashed"};
static const char *const PARACHUTES[] = {[PARACHUTE_STOWED] = "stowed", [PARACHUTE_OPEN] = "open", [PARACHUTE_GONE] = "gone"};
static const char *const BACK_MODES[] = {[BACK_IDLE] = "idle", [BACK_BRAKING] = "braking", [BACK_REVERSING] = "reversing"};
static const char *const TASKS[] = {
    [AUTOPILOT_OFF] = "off", [AUTOPILOT_LAND] = "land", [AUTOPILOT_TO] = "to", [AUTOPILOT_CRUISE] = "cruise",
    [AUTOPILOT_APPROACH] = "approach"};
static const char *const PHASES[PHASE_COUNT] = {
    [PHASE_ORBIT] = "orbit", [PHASE_DEORBIT] = "deorbit", [PHASE_FALL] = "fall", [PHASE_BOOST] = "boost",
    [PHASE_COAST] = "coast", [PHASE_APPROACH] = "approach", [PHASE_RUN_IN] = "run_in",
    [PHASE_PASSAGE] = "passage"};
static const char *const OUTCOMES[OUTCOME_COUNT] = {
    [OUTCOME_NONE] = "none", [OUTCOME_LANDED] = "landed", [OUTCOME_TOO_FAST] = "too_fast", [OUTCOME_TOUCHED] = "touched",
    [OUTCOME_HULL] = "hull", [OUTCOME_STRUCTURE] = "structure", [OUTCOME_EXPLODED] = "exploded",
    [OUTCOME_ON_ROOF] = "on_roof", [OUTCOME_ON_SLOPE] = "on_slope", [OUTCOME_CRAFT] = "craft"};
static const char *const AIDS[AID_COUNT] = {
    [AID_HOVER] = "hover", [AID_SINK] = "sink", [AID_KILL_DRIFT] = "kill_drift", [AID_AUTOPILOT] = "autopilot"};
static const char *const BOOSTERS[BOOSTER_COUNT] = {
    [BOOSTER_LIFT] = "lift", [BOOSTER_SINK] = "sink", [BOOSTER_FORWARD] = "forward", [BOOSTER_BACK] = "back",
    [BOOSTER_SLIDE_LEFT] = "slide_left", [BOOSTER_SLIDE_RIGHT] = "slide_right", [BOOSTER_ROTATE_LEFT] = "rotate_left",
    [BOOSTER_ROTATE_RIGHT] = "rotate_right", [BOOSTER_PITCH_UP] = "pitch_up", [BOOSTER_PITCH_DOWN] = "pitch_down",
    [BOOSTER_ROLL_LEFT] = "roll_left", [BOOSTER_ROLL_RIGHT] = "roll_right", [BOOSTER_OPEN_THROTTLE] = "open_throttle",
    [BOOSTER_CLOSE_THROTTLE] = "close_throttle"};
static const char *const SLING_STATES[] = {[SLING_EMPTY] = "empty", [SLING_LOOSE] = "loose", [SLING_HOOKED] = "hooked"};
// clang-format on

/* The hashes in released recordings take a flight's flags as numbers. */
static void flag(Archive archive, const char *name, bool *value) {
    if (archive.pass->mode == ARCHIVE_HASH)
        archive_int(archive, name, &(int){*value}, 0, 1);
    else
        archive_bool(archive, name, value);
}

void flight_describe_status(Archive archive, FlightStatus *status, Parachute *parachute) {
    if (status) ARCHIVE_ENUM(archive, "status", status, STATUSES);
    if (parachute) ARCHIVE_ENUM(archive, "parachute", parachute, PARACHUTES);
}

static void describe_attitude(Archive archive, Quat *attitude) {
    double q[] = {attitude->w, attitude->x, attitude->y, attitude->z};
    archive_numbers(archive, "attitude", q, 4, UNIT);
    *attitude = (Quat){q[0], q[1], q[2], q[3]};
    if (fabs(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) >= 1e-6)
        archive_refuse(archive, "attitude");
}

static void describe_motion(Archive archive, Flight *flight) {
    archive_vec3(archive, "position", &flight->position, VAST);
    archive_vec3(archive, "velocity", &flight->velocity, FASTEST_M_S);
    describe_attitude(archive, &flight->attitude);
    archive_vec3(archive, "spin", &flight->spin, 1e4);
    if (vec3_length(flight->position) <= 1) archive_refuse(archive, "position");
}

/* What a save from release 1.0.0 lacks is described within one of these, and keeps its value of 0. */
typedef struct {
    ArchivePass *pass;
    int missing;
} Optional;

static Optional optional_begin(Archive archive) { return (Optional){archive.pass, archive.pass->missing}; }
static void optional_end(Optional optional) { optional.pass->missing = optional.missing; }

static void describe_booster(Archive held, Archive pulses, Pilot *pilot, Booster booster) {
    archive_number(held, BOOSTERS[booster], &pilot->held[booster], 0, 1);
    archive_int(pulses, BOOSTERS[booster], &pilot->pulse_ticks[booster], 0, FLIGHT_TICKS_PER_S);
}

static void describe_pilot(Archive archive, Pilot *pilot) {
    const Archive held = archive_object(archive, "pilot.held"),
                  pulses = archive_object(archive, "pilot.pulse_ticks");
    for (Booster i = 0; i < BOOSTER_OPEN_THROTTLE; i++) describe_booster(held, pulses, pilot, i);
    const Optional throttle = optional_begin(archive);
    for (Booster i = BOOSTER_OPEN_THROTTLE; i < BOOSTER_COUNT; i++) describe_booster(held, pulses, pilot, i);
    archive_number(archive, "pilot.throttle", &pilot->throttle, 0, 1);
    optional_end(throttle);
    archive_int(archive, "pilot.modes.gear", &pilot->modes.gear, 1, CRAFT_GEARS);
    flag(archive, "pilot.modes.manual", &pilot->modes.manual);
    flag(archive, "pilot.modes.hover", &pilot->modes.hover);
    flag(archive, "pilot.modes.kill_drift", &pilot->modes.kill_drift);
    archive_vec3(archive, "pilot.modes.aim", &pilot->modes.aim, VAST);
}

static void describe_autopilot(Archive archive, Autopilot *autopilot) {
    ARCHIVE_ENUM(archive, "autopilot.task", &autopilot->task, TASKS);
    ARCHIVE_ENUM(archive, "autopilot.phase", &autopilot->phase, PHASES);
    archive_int(archive, "autopilot.ticks", &autopilot->ticks, 0, MOST_TICKS);
    archive_vec3(archive, "autopilot.goal", &autopilot->goal, VAST);
    archive_vec3(archive, "autopilot.site", &autopilot->site, VAST);
    archive_number(archive, "autopilot.brake_m_s2", &autopilot->brake_m_s2, 0, VAST);
    flag(archive, "autopilot.burning", &autopilot->burning);
    archive_vec3(archive, "autopilot.push", &autopilot->push, VAST);
    archive_vec3(archive, "autopilot.roof", &autopilot->roof, UNIT);
    archive_int(archive, "autopilot.look_ticks", &autopilot->look_ticks, 0, MOST_TICKS);
    archive_number(archive, "autopilot.look_span_s", &autopilot->look_span_s, 0, VAST);
    archive_numbers(archive, "autopilot.floors_m", autopilot->floors_m, AUTOPILOT_LOOKS, VAST);
    const Optional gate = optional_begin(archive);
    archive_int(archive, "autopilot.gate.seed", &autopilot->gate.seed, 0, INT32_MAX);
    archive_vec3(archive, "autopilot.gate.position", &autopilot->gate.position, VAST);
    archive_vec3(archive, "autopilot.gate.velocity", &autopilot->gate.velocity, FASTEST_M_S);
    optional_end(gate);
    /* A plan that leads nowhere is as good as missing. */
    archive.pass->missing += (autopilot->task > AUTOPILOT_LAND && vec3_length(autopilot->goal) < 1) ||
                             (autopilot->task != AUTOPILOT_OFF && autopilot->phase >= PHASE_BOOST &&
                              vec3_length(autopilot->site) < 1) ||
                             (autopilot->phase == PHASE_RUN_IN && vec3_length(autopilot->gate.velocity) < 1);
}

static void describe_thrust(Archive archive, Thrust *thrust) {
    double *const parts[] = {&thrust->main,   &thrust->side,   &thrust->fore,
                             &thrust->turn.x, &thrust->turn.y, &thrust->turn.z};
    static const char *const keys[] = {"main", "side", "fore", "turn_x", "turn_y", "turn_z"};
    for (int i = 0; i < COUNT_OF(keys); i++) archive_number(archive, keys[i], parts[i], -1, 1);
}

static void describe_touchdown(Archive archive, Touchdown *touchdown) {
    ARCHIVE_ENUM(archive, "touchdown.outcome", &touchdown->outcome, OUTCOMES);
    archive_number(archive, "touchdown.time_s", &touchdown->time_s, -VAST, VAST);
    const Archive criteria = archive_object(archive, "touchdown.criteria");
    for (Criterion i = 0; i < CRITERION_COUNT; i++)
        archive_number(criteria, criterion_name(i), &touchdown->criteria.values[i], -VAST, VAST);
    archive_vec3(archive, "touchdown.velocity", &touchdown->velocity, FASTEST_M_S);
    flag(archive, "touchdown.by_autopilot", &touchdown->by_autopilot);
}

static void describe_grading(Archive archive, Flight *flight) {
    const Optional grading = optional_begin(archive);
    Touchdown *touchdown = &flight->touchdown;
    const Archive counting = archive_object(archive, "aid_m"),
                  counted = archive_object(archive, "touchdown.aids");
    for (Aid aid = 0; aid < AID_COUNT; aid++) {
        archive_number(counting, AIDS[aid], &flight->aid_m[aid], 0, AID_COUNTS_M);
        flag(counted, AIDS[aid], &touchdown->aids[aid]);
    }
    archive_number(archive, "hop_m", &flight->hop_m, 0, VAST);
    ARCHIVE_ENUM(archive, "handed_over", &flight->handed_over, TASKS);
    flag(archive, "touchdown.hop", &touchdown->hop);
    archive_number(archive, "touchdown.offset_m", &touchdown->offset_m, 0, VAST);
    archive_number(archive, "touchdown.pad_radius_m", &touchdown->pad_radius_m, 0, VAST);
    optional_end(grading);
}

void flight_describe_load(Archive archive, SlungLoad *load) {
    ARCHIVE_ENUM(archive, "kind", &load->kind, SLUNG_NAMES);
    archive_number(archive, "mass_kg", &load->mass_kg, 1, 1e7);
    archive_vec3(archive, "size_m", &load->size_m, 50);
    if (load->mass_kg < 1) archive_refuse(archive, "mass_kg");
    if (fmin(load->size_m.x, fmin(load->size_m.y, load->size_m.z)) < 0.1) archive_refuse(archive, "size_m");
}

static void describe_sling(Archive parent, Sling *sling) {
    if (archive_is_loading(parent)) *sling = (Sling){0};
    if (!archive_has(parent, "sling", sling->state != SLING_EMPTY)) return;
    const Archive archive = archive_object(parent, "sling");
    ARCHIVE_ENUM(archive, "state", &sling->state, SLING_STATES);
    flight_describe_load(archive, &sling->load);
    archive_vec3(archive, "position", &sling->position, VAST);
    archive_vec3(archive, "velocity", &sling->velocity, FASTEST_M_S);
    describe_attitude(archive, &sling->attitude);
    archive_number(archive, "tension_n", &sling->tension_n, 0, INFINITY);
    archive_number(archive, "overrun_m", &sling->overrun_m, 0, VAST);
    archive_number(archive, "damage", &sling->damage, 0, 1);
    archive_number(archive, "struck_m_s", &sling->struck_m_s, 0, VAST);
    archive_count(archive, "cut_until_tick", &sling->cut_until_tick);
    archive_int(archive, "still_ticks", &sling->still_ticks, 0, MOST_TICKS);
    flag(archive, "touching", &sling->touching);
    flag(archive, "resting", &sling->resting);
    if (sling->state == SLING_EMPTY || vec3_length(sling->position) <= 1) archive_refuse(archive, "sling");
}

void flight_describe_failure(Archive parent, Failure *failure) {
    if (archive_is_loading(parent)) *failure = (Failure){0};
    if (!archive_has(parent, "failure", failure->kind != FAILURE_NONE)) return;
    const Archive archive = archive_object(parent, "failure");
    ARCHIVE_ENUM(archive, "kind", &failure->kind, FAILURE_NAMES);
    flag(archive, "warned", &failure->warned);
    archive_int(archive, "warning_ticks", &failure->warning_ticks, 0, MOST_TICKS);
    archive_number(archive, "lost_thrust", &failure->lost_thrust, 0, 0.9);
    archive_number(archive, "stuck_n", &failure->stuck_n, 0, 1e9);
    archive_number(archive, "leak_kg", &failure->leak_kg, 0, 1e9);
    archive_number(archive, "leak_kg_s", &failure->leak_kg_s, 0, 1e9);
    if (failure->kind == FAILURE_NONE) archive_refuse(archive, "failure");
}

void flight_describe(Archive archive, Flight *flight) {
    archive_count(archive, "tick", &flight->tick);
    flight_describe_status(archive, &flight->status, NULL);
    describe_motion(archive, flight);
    archive_number(archive, "fuel_kg", &flight->fuel_kg, 0, 1e9);
    archive_number(archive, "cargo_kg", &flight->cargo_kg, 0, 1e9);
    archive_number(archive, "gravity_m_s2", &flight->gravity_m_s2, WEAKEST_M_S2, 1e10);
    flight_describe_status(archive, NULL, &flight->parachute);
    describe_pilot(archive, &flight->pilot);
    ARCHIVE_ENUM(archive, "back", &flight->back, BACK_MODES);
    describe_autopilot(archive, &flight->autopilot);
    archive_int(archive, "autopilot_credit_ticks", &flight->autopilot_credit_ticks, 0, MOST_TICKS);
    describe_thrust(archive_object(archive, "thrust"), &flight->thrust);
    flag(archive, "touching", &flight->touching);
    archive_numbers(archive, "legs_m", flight->legs_m, CRAFT_LEGS, VAST);
    archive_int(archive, "still_ticks", &flight->still_ticks, 0, MOST_TICKS);
    flag(archive, "parked", &flight->parked);
    flag(archive, "settling", &flight->settling);
    archive_int(archive, "engine_cut_ticks", &flight->engine_cut_ticks, 0, FLIGHT_TICKS_PER_S);
    describe_touchdown(archive, &flight->touchdown);
    describe_grading(archive, flight);
    if (archive_has(archive, "spool", flight->spool > 0))
        archive_number(archive, "spool", &flight->spool, 0, 1);
    if (archive_has(archive, "autopilot.load_down", flight->autopilot.load_down))
        flag(archive, "autopilot.load_down", &flight->autopilot.load_down);
    describe_sling(archive, &flight->sling);
    flight_describe_failure(archive, &flight->failure);
}

uint64_t flight_hash(const Flight *flight) {
    ArchivePass pass = {ARCHIVE_HASH};
    Flight copy = *flight;
    flight_describe((Archive){&pass}, &copy);
    return pass.hash;
}
