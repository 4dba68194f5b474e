/* One craft in a world, with its flight, its clock and its pilot's career. Read the struct freely; change it
 * only through perform.h and step.h. The same commands at the same ticks give the same flight, bit for bit,
 * whatever the other vehicles do. For instruments, pass `physics` and `flight` to flight/readout.h and
 * flight/forecast.h. */
#pragma once

#include "planet/sun.h"
#include "sim/career/career.h"
#include "sim/caves/explored.h"
#include "sim/messages.h"
#include "sim/target.h"
#include "sim/telemetry.h"
#include "sim/world.h"

typedef enum { VEHICLE_RUNNING, VEHICLE_PAUSED, VEHICLE_LANDED, VEHICLE_CRASHED } VehicleState;

/* Things that happen, for sounds, effects and screens. Each has a count in `cues` that only rises: keep a
 * copy, and act when it changes. */
typedef enum {
    CUE_RESET,   /* the craft was put somewhere new: clear away wreckage, and do not ease the camera */
    CUE_WRAPPED, /* it crossed the edge of a world that repeats, and jumped to the other */
    CUE_LIFTOFF,
    CUE_CONTACT,
    CUE_LANDED,  /* see flight.touchdown */
    CUE_CRASHED, /* see flight.touchdown */
    CUE_PARACHUTE_TORN,
    CUE_RESULT,  /* see `result` */
    CUE_DEBRIEF, /* see career->debrief; after a landing, show it once the lift is down */
    CUE_PROMOTED,
    CUE_CARGO, /* something was loaded, bought, sold or dropped */
    CUE_GATE,  /* a survey's was flown through */
    CUE_COUNT
} Cue;

/* Enough to draw the craft. */
typedef struct {
    double time_s;
    Vec3 position, velocity; /* of the centre of mass */
    Quat attitude;
    Thrust thrust;
    Vec3 load_position; /* of a slung load; zero if there is none */
    Quat load_attitude;
} Pose;

/* How a scenario with a goal ended. */
typedef struct {
    bool over, success;
    char headline[SENTENCE_SIZE];
    int score;                                        /* the sum of the next three; 0 unless it succeeded */
    int touch_points, accuracy_points, thrift_points; /* out of 500, 300 and 200 */
    double offset_m, fuel_used_kg;
    bool unaided;               /* no autopilot, `place` or demonstration: it counts for the best score */
    int best_score;             /* before this flight; the session fills it in */
    double time_s, best_time_s; /* of a timed run, or 0; and the best before it, as for the score */
} Result;

typedef enum { HOLD_NONE, HOLD_SHORT, HOLD_ON_APRON, HOLD_GIVING_WAY } Hold;

/* See separation.h. */
typedef struct {
    int service;    /* the freighter that calls at the nearest pad, or NONE */
    double idle_s;  /* for which the vehicle has been parked */
    double delay_s; /* behind the timetable */
    Vec3 astray;    /* from the timetable's line, where its own flight left it; this dies away */
    bool flown;     /* it is off the timetable, and the rest holds */
    Flight flight;
    Hold hold;
    bool outward, called; /* its leg, and whether it has called its approach */
    double leave_s;       /* when it is due to lift off */
} Separation;

/* What the crew has called so far; see calls.h. */
typedef struct {
    bool begun, dust, contact;
    int heights, fuel; /* how many of each list have been passed */
    int64_t spoke_tick;
} Calls;

/* What a server has set; see shared/update.h. All of it is zero in a solo game. */
typedef struct {
    double clock_offset_s; /* from the vehicle's time to the server's */
    double awarded;        /* credits from large contracts, in all */
} SharedState;

struct Vehicle {
    const World *world;
    VehicleId id;
    int64_t ticks;  /* since it joined the world; unlike the flight's, this count never starts again */
    Ground *ground; /* remembers the ground near it; reading through it changes no result */
    Craft stock;    /* the craft before any upgrades */
    Physics physics;
    Flight flight;
    Career *career; /* NULL outside one */

    bool paused;
    bool aided;       /* see Result.unaided */
    int target;       /* a pad, or NONE; see vehicle_target() */
    Vec3 mark;        /* open ground that the pilot has chosen, until the craft lands there; or zero */
    double skipped_s; /* slept through */
    double start_fuel_kg;
    Separation separation;
    SharedState shared;
    double machines_stopped_s; /* in all; see landmarks/surroundings.h */
    Result result;
    int approaches_begun, approaches_landed; /* since it joined the world: a restart keeps them */

    /* These follow from the rest, and are no part of the hash. */
    Pose previous; /* a tick ago */
    Physics freighter_physics;
    Telemetry telemetry;
    Explored explored;
    Messages messages;
    Calls calls;
    struct Surroundings *surroundings; /* holds its obstacles; NULL in a world with no landmarks */
    unsigned surroundings_seen;
    struct Radio *radio;
    unsigned cues[CUE_COUNT];
};

VehicleState vehicle_state(const Vehicle *vehicle);
const char *vehicle_state_name(VehicleState state);
/* Landed or crashed, with the autopilot done and no engine about to lift it. */
bool vehicle_is_down(const Vehicle *vehicle);
/* Fails while the craft, left alone, would be down before a rescue could reach it. */
bool vehicle_check_rescue(const Vehicle *vehicle, Error *error);
/* The pad that the craft has landed on, or NONE. */
int vehicle_pad(const Vehicle *vehicle);

/* On a lift, it is below the ground. `blend` runs from 0, a tick ago, to 1, now. */
Pose vehicle_pose_now(const Vehicle *vehicle);
Pose vehicle_pose(const Vehicle *vehicle, double blend);
Pose pose_blend(const Pose *from, const Pose *to, double blend);

static inline double vehicle_time_s(const Vehicle *vehicle) {
    return flight_time_s(&vehicle->flight) + vehicle->skipped_s;
}
/* The clock that the Sun and the markets follow. */
static inline double vehicle_clock_s(const Vehicle *vehicle) {
    return vehicle_time_s(vehicle) + vehicle->shared.clock_offset_s;
}
static inline double vehicle_date_s(const Vehicle *vehicle) {
    return vehicle->world->epoch_s + vehicle_clock_s(vehicle);
}
Ephemeris vehicle_ephemeris(const Vehicle *vehicle);

/* The marked pad or, if there is none, a sortie's place in the field, the mark, a load to be fetched or the
 * nearest dropped cargo. */
Target vehicle_destination(const Vehicle *vehicle);
/* The same or, on the way into or out of a cave, the next place to fly to. */
Target vehicle_target(const Vehicle *vehicle);
Target vehicle_waypoint(const Vehicle *vehicle); /* that place in the field; see jobs/waypoint.h */
/* It has a cable, and there is a loose load that is neither destroyed nor on the marked pad. In a career, it
 * is a sortie's. */
bool vehicle_wants_load(const Vehicle *vehicle);
Target vehicle_load_target(const Vehicle *vehicle); /* that load */
/* Where the most pressing job aboard is going; NONE if there is none, or if that is into the field. */
int vehicle_next_stop(const Vehicle *vehicle);

void vehicle_cue(Vehicle *vehicle, Cue cue);
/* Whether a cue has come since this was last asked with the same `seen`. */
bool vehicle_take_cue(const Vehicle *vehicle, unsigned seen[CUE_COUNT], Cue cue);
