/* The layers of a pit's walls, for a finished picture that has no meshed rock. A wall has too few texels to
 * hold them, so they are shaded in afterwards, by the height of what each pixel shows. */
#pragma once

#include "render/view.h"
#include "terrain/caves/caves.h"

/* The cave whose pit is before the camera and looks large enough to show layers, or NULL. */
const Cave *pit_walls_in_view(const Caves *caves, const Camera *camera, int width);
/* The frame has its depth throughout. */
void pit_walls_shade(const Cave *cave, const Camera *camera, const Frame *frame);
