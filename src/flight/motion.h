/* Private to the module: the forces on a craft that touches nothing, and one tick of its motion. The frame
 * turns with the body, so Coriolis and centrifugal terms act on the path; they are too slight to matter to
 * the attitude. */
#pragma once

#include "flight/state.h"

/* What the engines can do now, with any load that hangs from the craft. */
typedef struct {
    double main_m_s2; /* on average, while the engine sputters */
    double fore_m_s2, side_m_s2;
    double turn_rad_s2;
} Authority;

Authority motion_authority(const Physics *physics, const Flight *flight);
/* The share of its thrust that a weakening engine has left. */
double motion_engine_health(const Flight *flight);

double motion_gravity_m_s2(const Physics *physics, const Flight *flight, double distance_m);
double motion_drag_m2(const Physics *physics, const Flight *flight); /* an open parachute included */
Vec3 motion_wind(const Physics *physics, const Flight *flight);      /* where it is, now */
Vec3 motion_in_vacuum(const Physics *physics, const Flight *flight, Vec3 position,
                      Vec3 velocity); /* of any body */
/* The acceleration with the engines off, of this craft if it were elsewhere. */
Vec3 motion_coasting(const Physics *physics, const Flight *flight, Vec3 position, Vec3 velocity, Vec3 wind);
/* The upward acceleration that would keep its rate of climb steady: its weight, less what speed and air take.
 */
double motion_net_g_m_s2(const Physics *physics, const Flight *flight);
/* The load on an open parachute, as a share of what tears it; 0 in vacuum. */
double motion_strain_of(const Craft *craft, double density, double airspeed_m_s);
double motion_parachute_strain(const Physics *physics, const Flight *flight); /* now */
/* The moments of inertia about the craft's own axes, per kilogram. */
Vec3 motion_inertia_m2(const Craft *craft);
/* Turns an attitude by a small rotation vector along its own axes. */
Quat motion_turn(Quat attitude, Vec3 rotation);

/* The speed from which steady braking, eased off over a last `lag_s`, stops within `distance`. It is the root
 * of distance = v^2 / (2 braking) + v lag. Far off it tends to sqrt(2 braking distance), and close to, to
 * distance / lag, which settles exponentially and does not chatter. It serves for angles too. */
static inline double motion_stopping_speed(double braking, double lag_s, double distance) {
    const double knee = braking * lag_s;
    return sqrt(2 * braking * distance + knee * knee) - knee;
}

/* The push of a stuck thruster during the last tick. */
double motion_stuck_n(const Flight *flight);
/* The throttle that brings an engine with lag to a share of its power as soon as it can. */
double motion_lead(const Craft *craft, const Flight *flight, double share);
/* Burns and leaks a tick's fuel, and sets `flight->thrust` to what the engines give of `wanted`. */
void motion_burn(const Physics *physics, Flight *flight, Thrust wanted);
/* Moves it for a tick under `flight->thrust`, by the midpoint method. */
void motion_advance(const Physics *physics, Flight *flight, double mean_mass_kg);
