/* Signs: capitals and digits in straight strokes, as a stencil has them. */
#pragma once

#include "view/models/mesh.h"

/* One line about the mesh's origin, in the plane y = 0 and read from -y. It is `height_m` tall, or less if it
 * would pass `width_m`. A character that it lacks is left blank. */
void lettering_add(Mesh *mesh, Material material, const char *words, double height_m, double width_m);
