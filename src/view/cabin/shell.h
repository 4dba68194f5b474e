/* A cabin's walls and windows. */
#pragma once

#include "view/cabin/cabin.h"

typedef enum { NO_FACET, WALL, PADDED, WINDOW } FacetKind;

typedef struct {
    Material wall, padding;
    Material bezel, trim, bolt; /* round a window, from the wall inward */
    double rim_m;               /* from a facet's edge to the glass */
    double corner_m;            /* how far along each side a window's corners are rounded */
    bool mitred;                /* they are cut straight instead */
    bool riveted;               /* round the edges of plain walls */
    double middle_m;            /* the x about which the cabin is symmetrical */
} ShellStyle;

/* A convex and nearly flat polygon of up to six corners, in either order, which faces the eye. */
void shell_facet(Cabin *cabin, const ShellStyle *style, FacetKind kind, const Vec3 *corners, int count);
/* The same, and its mirror image. */
void shell_facets(Cabin *cabin, const ShellStyle *style, FacetKind kind, const Vec3 *corners, int count);
#define FACET(cabin, style, kind, ...) shell_facet(cabin, style, kind, LIST_OF(Vec3, __VA_ARGS__))
#define FACETS(cabin, style, kind, ...) shell_facets(cabin, style, kind, LIST_OF(Vec3, __VA_ARGS__))

enum { SHELL_LEVELS = 4, SHELL_POSTS = 4 };

/* A closed cabin, given by its right half. */
typedef struct {
    Vec3 points[SHELL_LEVELS][SHELL_POSTS]; /* from the roof down, and from front to back */
    FacetKind sides[SHELL_LEVELS - 1]
                   [SHELL_POSTS + 1]; /* below each level: the front, between posts, the back */
    FacetKind roof[SHELL_POSTS - 1], floor[SHELL_POSTS - 1];
} Shell;

void shell_build(Cabin *cabin, const ShellStyle *style, const Shell *shell);

static inline Vec3 mirrored(Vec3 point) { return XYZ(-point.x, point.y, point.z); }
