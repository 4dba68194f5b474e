/* The LM's landing-point designator: a scale on the commander's window. Ground that shows behind a mark lies
 * that many degrees below the craft's nose, in the plane of its nose and its roof. */
#pragma once

#include "view/ui/canvas.h"
#include "view/ui/projection.h"

enum { LANDING_MARKS_LAST_DEG = 60 };

/* Where the scale shows an angle below the nose, and one to the right of that plane. False if it is behind.
 */
bool landing_mark_point(const Projection *view, Quat attitude, double down_deg, double right_deg,
                        Point *point);
void landing_marks_draw(Canvas *canvas, const Projection *view, Quat attitude);
