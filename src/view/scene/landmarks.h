/* Landmarks in the scene: their parts as props, their lights, and their marks on the ground. No GL. */
#pragma once

#include "view/scene/props.h"

/* Lists the parts that are built, as they stand now, and draws their lights. Each one's id is its place in
 * the landmark. Returns the number, which is 0 if the landmark is too far away to see. */
int landmarks_gather(const Landmark *landmark, const SceneState *state, Quads *sprites,
                     Prop props[LANDMARK_PARTS]);
void landmarks_draw_ground(const SceneState *state, Quads *marks);
/* The share of the Sun that the nearest landmark leaves to a ball. Lattices and struts take none. */
double landmarks_sunlight(const SceneState *state, Vec3 centre, double radius_m);
