/* A mast's lattice, which its model and its shadow are both made from. No GL. */
#pragma once

#include "view/models/mesh.h"

typedef struct {
    Vec3 from, to; /* upward, from the middle of the mast's foot */
    double radius_m;
    Material material;
} Strut;

enum { MAST_BAYS_MAX = 9, MAST_STRUTS_MAX = 8 * MAST_BAYS_MAX + 1 };

/* Returns their number. Where `tolerance_m` would lose the braces, stouter legs in fewer lengths stand for
 * them. */
int mast_struts(Vec3 size_m, double tolerance_m, Strut struts[MAST_STRUTS_MAX]);
/* The dish, as a strut that is as wide as it is. */
Strut mast_dish(Vec3 size_m);
void model_mast(Mesh *mesh, Vec3 size_m);
