/* Private to the module: how a craft answers a contact that does not wreck it. */
#pragma once

#include "flight/collision.h"

/* One tick of sprung, damped legs with friction. The springs adapt to the craft's mass. */
void legs_push(const Physics *physics, Flight *flight, const Contacts *contacts);
/* One tick of steadying a craft that has landed, so that it can neither bounce off nor tip over. */
void legs_steady(const Physics *physics, Flight *flight);
/* The normal of the plane that best fits the ground under the four feet. */
Vec3 legs_ground_normal(const Physics *physics, Vec3 position, Quat attitude);
/* How far the legs give under the craft's weight. */
double legs_sag_m(const Physics *physics, const Flight *flight);

/* The forgiving rule. Returns true for a bounce, and false for a slide. */
bool legs_bounce(const Physics *physics, Flight *flight, const Contacts *contacts);
