/* What stands in the hall: its gantry, gallery and doors, and the stores, machines and crew on its floor. No
 * GL.
 */
#pragma once

#include "view/models/mesh.h"

/* The seed varies the stores from base to base. */
void equipment_add(Mesh *mesh, uint64_t seed);
