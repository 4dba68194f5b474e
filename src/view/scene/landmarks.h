/* Landmarks in the scene: their parts as props, their lights, and their marks on the ground. No GL. */
#pragma once

#include "view/scene/props.h"

/* Adds the parts that are built, as they stand now, and draws their lights. */
void landmarks_gather(Props *props, const SceneState *state);
void landmarks_draw_ground(const SceneState *state, Quads *marks);
/* The share of the Sun that the nearest landmark leaves to a ball. Lattices and struts take none. */
double landmarks_sunlight(const SceneState *state, Vec3 centre, double radius_m);
