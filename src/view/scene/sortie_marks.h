/* What marks a sortie's site: a drop's flag and ring, a survey's gates, a beacon's strobe, a foundation. */
#pragma once

#include "view/scene/quads.h"
#include "view/scene/state.h"

void sortie_marks_draw(SceneState *state, Layers *layers);
