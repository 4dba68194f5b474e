/* The sharp cross-section that a blurred one suggests. Distances are in the crater's radii. */
#pragma once

#include "math/random.h"
#include "terrain/height/relief/crater_shape.h"

typedef struct {
    double diameter_m;
    double blur;     /* the data's, as a standard deviation */
    double relief;   /* multiplies heights */
    double highland; /* 0 on the maria, which are young, and so are their craters */
} CraterSetting;

double crater_profile_fresh_depth_m(double diameter_m); /* from rim to floor */

/* Each takes a shape that has its blurred cross-section, sets the sharp one and the slumping, and returns the
 * crater's depth as a share of a fresh one's. A bowl is too small for the data to show more than its depth.
 */
double crater_profile_bowl(CraterShape *shape, const CraterSetting *setting, Random *random);
double crater_profile_walled(CraterShape *shape, const CraterSetting *setting, Random *random);

/* Fills in a shape that turns a rounded hill into a peak that is higher by so much. */
void crater_profile_peak(CraterShape *shape, double rise_m);
