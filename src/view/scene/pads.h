/* What is painted on and around the landing pads, and their lights. Paint scales the colour of the ground
 * under it, so it takes on the terrain's own grain, shadows and lamplight. No GL. */
#pragma once

#include "view/scene/moment.h"
#include "view/scene/quads.h"

/* The batches of a view, in the order of drawing. */
typedef struct {
    Quads pools;   /* sprites on the ground */
    Quads paving;  /* paint that no terrain can hide */
    Quads marks;   /* other paint */
    Quads sprites; /* among the models */
    Quads lines;   /* over everything */
} Layers;

/* `darkness` runs from 0 in daylight to 1 at night. */
void pads_draw(const Moment *moment, double darkness, Layers *layers);
