/* Names and symbols over a map, placed so that no two names collide: what is marked first wins. */
#pragma once

#include "planet/features.h"
#include "sim/snapshot.h"
#include "view/ui/projection.h"
#include "view/ui/text.h"

enum { CHART_LABELS = 192 };

typedef struct {
    Canvas *canvas;
    Projection projection;
    TextStyle style;
    double plate; /* the opacity of the dark plates that names stand on */
    Rect taken[CHART_LABELS];
    int taken_count;
} Chart;

/* Keeps names out of a rectangle. Returns false if one is there already. */
bool chart_reserve(Chart *chart, Rect rect);

void chart_pilots(Chart *chart, const PilotMarks *pilots, Ink ink);
/* Every base, and the outposts that stand clear of theirs. */
void chart_pads(Chart *chart, const Sites *sites, Ink ink);
/* Up to `count` of the largest features that are not too small to see. */
void chart_features(Chart *chart, const Features *features, int count, Ink ink);
/* The great circle between two positions, dashed. */
void chart_route(const Chart *chart, Vec3 from, Vec3 to, double width, Ink ink);
/* An arrowhead on a bearing, where up is 0. */
void chart_arrowhead(Canvas *canvas, Point at, double bearing_rad, double size, Ink ink);
