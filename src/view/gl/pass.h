/* What every painter needs to draw one view through GL. */
#pragma once

#include "view/gl/gl.h"
#include "view/scene/lens.h"
#include "view/scene/sunlight.h"

enum { UNIT_GROUND_DEPTH, UNIT_SHADOW_MAP, UNIT_PATTERN }; /* texture units */

typedef struct {
    const Lens *lens;
    PixelRect viewport; /* from the bottom left of the window */
    Mapping to_clip;
    Vec3 sun;
    Sunlight light;
    double darkness; /* 0 in daylight, 1 at night */
} Pass;

/* Makes a program current and ties it to the terrain's depth and the other texture units. */
void pass_use(const Pass *pass, GLuint program);

/* These set a uniform of the current program. */
void pass_float(GLuint program, const char *name, double value);
void pass_vector(GLuint program, const char *name, Vec3 v);
void pass_four(GLuint program, const char *name, Vec3 v, double w);
void pass_matrix(GLuint program, const char *name, const Mapping *mapping, Vec3 origin, Quat attitude);

/* Describes one attribute of the bound vertex buffer: floats, or bytes that are read as 0..1. */
void pass_attribute(GLuint index, int count, GLenum type, size_t stride, size_t offset);
