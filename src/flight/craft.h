/* A craft's figures and shape, read from data/craft/NAME.ini. Positions are in metres from the centre of
 * mass, along the craft's own axes: x right, y forward, z up. The main engine pushes along +z. */
#pragma once

#include <stddef.h>

#include "math/vec3.h"
#include "os/error.h"

enum { CRAFT_GEARS = 5, CRAFT_LEGS = 4, CRAFT_NOZZLES = 18 };

/* How it is drawn. */
typedef enum {
    MODEL_HAULER,
    MODEL_LM,
    MODEL_CAPSULE,
    MODEL_CLASSIC,
    MODEL_SKIFF,
    MODEL_CRANE,
    MODEL_FREIGHTER
} CraftModel;

typedef struct {
    char name[48];
    CraftModel model;

    double dry_kg;
    double fuel_kg;  /* what the tank holds; 0 means that it needs none */
    double cargo_kg; /* what the hold and the cable take between them */

    double thrust_n;           /* the main engine at full throttle */
    double exhaust_m_s;        /* of the main engine and the translation thrusters */
    double lag_s;              /* the time constant with which the main engine answers */
    double gears[CRAFT_GEARS]; /* the share of full thrust that a key gives in each gear */
    double fore_n, side_n;     /* translation thrusters: fore and aft, and to either side */

    /* The attitude thrusters have a supply of their own. */
    double turn_rad_s2;   /* with full tank and hold; a lighter craft turns faster */
    double turn_rad_s;    /* the fastest that the flight computer turns it */
    double lean_rad;      /* how far the computer leans it, where translation thrusters are too weak */
    double push_lean_rad; /* how far it leans into a full push of those thrusters */
    /* Without a flight computer nothing levels the craft or stops a turn, and the turning keys roll it. */
    bool computer;
    double spin_half_life_s; /* spin dies away by itself; 0 is never */

    Vec3 hull_low, hull_high; /* opposite corners of the box that must not touch anything */
    Vec3 hip, foot;           /* the ends of the front right leg, unloaded; the others mirror it */
    double leg_rad_s;         /* the natural frequency of the craft on its legs */
    double leg_damping;       /* as a share of critical */
    double foot_friction;
    double probe_m;         /* the length of contact probes below the feet; 0 is none */
    Vec3 engine;            /* the centre of the main engine's mouth; off the centre line, it has a twin */
    double engine_radius_m; /* of that mouth */
    Vec3 thruster;          /* the front right cluster of small nozzles; the others mirror it */
    Vec3 eye;               /* the pilot's */

    double cable_m; /* from the winch to the centre of a slung load; 0 is none */
    Vec3 winch;

    double drag_m2;                                /* drag coefficient times area */
    double parachute_m2;                           /* the same for the open parachute; 0 is none */
    double parachute_limit_n, parachute_limit_m_s; /* beyond either it tears off */
} Craft;

/* What the engines are doing, as shares of their full power. */
typedef struct {
    double main;       /* 0..1 */
    double side, fore; /* -1..1: pushing the craft right, and forward */
    Vec3 turn;         /* -1..1 about the craft's own axes */
} Thrust;

typedef struct {
    Vec3 position;
    Vec3 exhaust; /* the unit vector that its flame follows */
    double radius_m;
} Nozzle;

/* `name` is that of a shipped craft, or the path of a file. */
bool craft_load(Craft *craft, const char *name, Error *error);
bool craft_parse(Craft *craft, const char *file, const char *text, size_t size, Error *error);

/* Mirrors a front right point to corner 0..3: front right, front left, back left, back right. */
static inline Vec3 craft_corner(Vec3 point, int corner) {
    return (Vec3){corner == 1 || corner == 2 ? -point.x : point.x, corner >= 2 ? -point.y : point.y, point.z};
}

double craft_gear_share(const Craft *craft, int gear); /* of full thrust, in gear 1..CRAFT_GEARS */
double craft_radius_m(const Craft *craft);             /* all of it lies within this of the centre of mass */
double craft_footprint_m(const Craft *craft);          /* the radius of the circle through its feet */

/* Nozzle 0 is the main engine, and the last of CRAFT_NOZZLES its twin. Its power is the share of a full flame
 * to draw. */
static inline int craft_nozzle_count(const Craft *craft) { return CRAFT_NOZZLES - (craft->engine.x == 0); }
static inline bool craft_nozzle_is_main(int index) { return index == 0 || index == CRAFT_NOZZLES - 1; }
Nozzle craft_nozzle(const Craft *craft, int index);
double craft_nozzle_power(const Craft *craft, int index, const Thrust *thrust);

/* The sum of the forces that burn fuel. */
double craft_force_n(const Craft *craft, const Thrust *thrust);
/* What `fuel_kg` buys, by the rocket equation; INFINITY for a craft that needs no fuel. */
double craft_delta_v_m_s(const Craft *craft, double fuel_kg, double cargo_kg);
