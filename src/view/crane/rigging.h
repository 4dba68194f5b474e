/* The Crane's cable, its hook, and the bridle from the hook to a load. No GL. */
#pragma once

#include "view/scene/quads.h"
#include "view/scene/state.h"

typedef struct {
    Vec3 position; /* of the bend that the bridle hangs in */
    Quat attitude;
} Hook;

/* For a craft that has a cable. An empty hook is let down as a loose load comes near. */
Hook rigging_hook(const SceneState *state);
/* From the craft's centre to the lowest of what hangs from it; zero with nothing let down. */
Vec3 rigging_reach(const SceneState *state);
void rigging_draw(const SceneState *state, const Hook *hook, Quads *sprites);
