/* The hall's lamps, whose light is worked into the colours of a mesh's vertices. No GL. */
#pragma once

#include "view/models/mesh.h"

enum { HALL_LAMP_COLUMNS = 4, HALL_LAMP_ROWS = 6, HALL_LAMPS = HALL_LAMP_COLUMNS * HALL_LAMP_ROWS };
#define HALL_LAMP_PITCH_M 10.4 /* between rows */

/* Of those that hang from the ceiling. */
Vec3 lamplight_place(int lamp);
/* The mesh is in the hall's frame. What glows keeps its colour. */
void lamplight_bake(Mesh *mesh);
