/* The attitude ball: a sphere that keeps level with the horizon and true to north, whatever the craft does.
 */
#pragma once

#include "planet/geo.h"
#include "view/ui/canvas.h"

/* Where a direction is marked on a ball of radius 1: right of its middle, up, and toward the pilot, who sees
 * only the half where that is positive. The middle is where the nose points. */
Vec3 attitude_ball_point(Angles craft, double heading_rad, double elevation_rad);

void attitude_ball_draw(Canvas *canvas, Rect rect, Angles craft);
