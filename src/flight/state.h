/* The whole changing state of a flight, as plain data: copy it freely. Vectors are body-fixed, so a velocity
 * is over the ground. A member added here also needs a key in archive.c. */
#pragma once

#include <stdint.h>

#include "flight/controls.h"
#include "flight/landing.h"
#include "flight/physics.h"

enum { FLIGHT_TICKS_PER_S = 100 };
#define FLIGHT_TICK_S (1.0 / FLIGHT_TICKS_PER_S)

/* Rises whenever the same commands would give a different flight. */
enum { FLIGHT_VERSION = 2 };

typedef enum { FLIGHT_FLYING, FLIGHT_LANDED, FLIGHT_CRASHED } FlightStatus;
typedef enum { PARACHUTE_STOWED, PARACHUTE_OPEN, PARACHUTE_GONE } Parachute;
typedef enum { BACK_IDLE, BACK_BRAKING, BACK_REVERSING } BackMode; /* chosen as the key goes down */

typedef enum {
    AUTOPILOT_OFF,
    AUTOPILOT_LAND,
    AUTOPILOT_TO,
    AUTOPILOT_CRUISE,
    AUTOPILOT_APPROACH
} AutopilotTask;

typedef enum {
    PHASE_ORBIT,    /* waits for the place to leave orbit */
    PHASE_DEORBIT,  /* burns to leave it, with no site yet */
    PHASE_FALL,     /* falls, and brakes to a stop, with no site yet */
    PHASE_BOOST,    /* burns onto an arc to the site */
    PHASE_COAST,    /* follows that arc */
    PHASE_APPROACH, /* brakes, closes on the site and descends */
    PHASE_RUN_IN,   /* flies on from the site to the gate, where it hands over on the move */
    PHASE_PASSAGE,  /* follows a pit's shaft and its tubes, in or out */
    PHASE_COUNT
} AutopilotPhase;

enum { AUTOPILOT_LOOKS = 16 };

/* Where, and how fast, AUTOPILOT_APPROACH hands over. */
typedef struct {
    int seed; /* from which the rest is drawn */
    Vec3 position, velocity;
} Gate;

typedef struct {
    AutopilotTask task;
    AutopilotPhase phase;
    int ticks;          /* since it last ran its guidance */
    Vec3 goal;          /* the place it was sent to, on the ground */
    Vec3 site;          /* where it means to stop; zero until it knows */
    double brake_m_s2;  /* the deceleration that it plans on */
    bool burning;       /* while falling: the braking burn has begun */
    Vec3 push, roof;    /* the acceleration wanted of the engines, and where the roof should point */
    int look_ticks;     /* since it last looked ahead */
    double look_span_s; /* how far it looked */
    double floors_m[AUTOPILOT_LOOKS]; /* the altitudes to stay above, at moments in that span */
    Gate gate;
    bool load_down; /* it has set its load down, and the goal is now the ground beside that */
} Autopilot;

typedef enum { SLUNG_BOX, SLUNG_WRECK, SLUNG_MODULE, SLUNG_KINDS } SlungKind; /* how it is drawn */

typedef struct {
    SlungKind kind;
    double mass_kg;
    Vec3 size_m; /* of its box: across, along and up */
} SlungLoad;

typedef enum { SLING_EMPTY, SLING_LOOSE, SLING_HOOKED } SlingState;

/* See sling.h. While it is empty, all of it is zero. */
typedef struct {
    SlingState state;
    SlungLoad load;
    Vec3 position, velocity; /* of the load's centre */
    Quat attitude;
    double tension_n;       /* during the last tick */
    double overrun_m;       /* cable paid out beyond its length, to reach the load */
    double damage;          /* 0..1; at 1 it is destroyed */
    double struck_m_s;      /* the speed of its last set-down, or harmful blow */
    int64_t cut_until_tick; /* before this, the winch's key cuts it loose */
    int still_ticks;
    bool touching, resting; /* it is on the ground or a roof; and it lies still there */
} Sling;

typedef enum {
    FAILURE_NONE,
    FAILURE_ENGINE,   /* it loses part of its thrust */
    FAILURE_THRUSTER, /* one pushes the craft to the right whenever the main engine burns */
    FAILURE_LEAK,
    FAILURE_COMPUTER, /* hover, sink and kill drift are out */
    FAILURE_RADAR,    /* neither the instruments nor the aids know the height */
    FAILURE_KINDS
} FailureKind;

/* See failure.h. With no failure, all of it is zero. */
typedef struct {
    FailureKind kind;
    bool warned;
    int warning_ticks;         /* until it takes effect */
    double lost_thrust;        /* a share of the main engine's */
    double stuck_n;            /* the stuck thruster's push */
    double leak_kg, leak_kg_s; /* what is yet to be lost, and how fast */
} Failure;

typedef struct {
    int64_t tick;
    FlightStatus status;
    Parachute parachute;
    Vec3 position, velocity; /* of the centre of mass */
    Quat attitude;
    Vec3 spin; /* rad/s about the craft's own axes */
    double fuel_kg, cargo_kg;
    double gravity_m_s2; /* at height 0; it may be changed in flight */

    Pilot pilot;
    Autopilot autopilot;
    Thrust thrust; /* during the last tick */
    double spool;  /* the share of its power that an engine with lag has reached */
    Sling sling;
    Failure failure;
    BackMode back;
    int autopilot_credit_ticks; /* while above 0, a landing counts as the autopilot's */
    AutopilotTask
        handed_over; /* the cruise or approach that the pilot took over from, until it is on a pad */
    /* How much farther it must fly before each aid no longer counts, and before it has done more than hop. */
    double aid_m[AID_COUNT], hop_m;

    Touchdown touchdown;
    double legs_m[CRAFT_LEGS]; /* how far each foot is pushed up, in the order of craft_corner() */
    int still_ticks;           /* for which it has been all but motionless on its feet */
    int engine_cut_ticks;      /* after a landing, lift is ignored for a moment */
    bool touching;             /* the ground or a structure */
    bool settling;             /* it has landed, and is being steadied until it rests or lifts off */
    bool parked;               /* it is held exactly still until an engine fires */
} Flight;

/* What happened during a step, as bits. */
typedef enum {
    EVENT_CONTACT = 1 << 0, /* it began to touch something, or bounced */
    EVENT_LANDED = 1 << 1,  /* see `touchdown` */
    EVENT_CRASHED = 1 << 2, /* see `touchdown` */
    EVENT_PARKED = 1 << 3,  /* it came to rest */
    EVENT_LIFTOFF = 1 << 4,
    EVENT_FUEL_OUT = 1 << 5,
    EVENT_PARACHUTE_OPENED = 1 << 6, /* by the autopilot */
    EVENT_PARACHUTE_TORN = 1 << 7,
    EVENT_ENGINE_TROUBLE = 1 << 8,
    EVENT_AUTOPILOT_DONE = 1 << 9, /* it landed, or handed over */
    EVENT_WRAPPED = 1 << 10,       /* the position jumped: do not interpolate across this tick */
    EVENT_LOAD_DOWN = 1 << 11,     /* the slung load met the ground; see `sling.struck_m_s` */
    EVENT_LOAD_RESTS = 1 << 12,
    EVENT_LOAD_DAMAGED = 1 << 13, /* by a blow */
    EVENT_FAILURE_WARNED = 1 << 14,
    EVENT_FAILED = 1 << 15,
} FlightEvent;

static inline double flight_time_s(const Flight *flight) { return (double)flight->tick / FLIGHT_TICKS_PER_S; }

static inline double flight_mass_kg(const Physics *physics, const Flight *flight) {
    return physics->craft.dry_kg + flight->fuel_kg + flight->cargo_kg;
}

static inline double flight_hooked_kg(const Flight *flight) {
    return flight->sling.state == SLING_HOOKED ? flight->sling.load.mass_kg : 0;
}
/* All that the fuel must move but the craft itself. */
static inline double flight_payload_kg(const Flight *flight) {
    return flight->cargo_kg + flight_hooked_kg(flight);
}
/* A load is hooked, and off the ground. */
static inline bool flight_carries_load(const Flight *flight) {
    return flight->sling.state == SLING_HOOKED && !flight->sling.touching;
}
static inline Vec3 flight_winch(const Physics *physics, const Flight *flight) {
    return vec3_add(flight->position, quat_rotate(flight->attitude, physics->craft.winch));
}

/* Whether a failure of this kind is past its warning. */
static inline bool flight_has_failed(const Flight *flight, FailureKind kind) {
    return flight->failure.kind == kind && flight->failure.warning_ticks == 0;
}

/* Whether the engine is failing, as the rules have it. */
static inline bool flight_in_trouble(const Physics *physics, const Flight *flight) {
    return rules_have_trouble(&physics->rules) && flight_time_s(flight) > physics->rules.trouble_after_s;
}

static inline void flight_halt(Flight *flight) { flight->velocity = flight->spin = (Vec3){0}; }
static inline void autopilot_off(Flight *flight) { flight->autopilot = (Autopilot){0}; }
