/* What every painter needs to draw one view through GL. */
#pragma once

#include "view/gl/gl.h"
#include "view/scene/frustum.h"
#include "view/scene/sunlight.h"

enum { UNIT_GROUND_DEPTH, UNIT_SHADOW_MAP, UNIT_PATTERN, UNIT_RAYS }; /* texture units */

typedef struct {
    const Frustum *frustum;
    PixelRect viewport; /* from the bottom left of the window */
    mat4s to_clip;      /* from positions relative to the eye */
    Vec3 sun;
    Sunlight light;
    double darkness; /* 0 in daylight, 1 at night */
    Lamp lamp;
} Pass;

/* Makes a program current and ties it to the terrain's depth and the other texture units. */
void pass_use(const Pass *pass, GLuint program);

/* These set a uniform of the current program. */
void pass_float(GLuint program, const char *name, double value);
void pass_vector(GLuint program, const char *name, Vec3 v);
void pass_four(GLuint program, const char *name, Vec3 v, double w);
void pass_matrix(GLuint program, const char *name, mat4s matrix);
