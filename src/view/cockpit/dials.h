/* The instruments with pointers: course, drift and engine. Each is drawn over its face. */
#pragma once

#include "view/cockpit/layout.h"
#include "view/flight_data.h"
#include "view/ui/canvas.h"

/* The attitude ball's share of its dial's width. The scale of bank lies round it. */
#define ATTITUDE_BALL_SHARE 0.85

/* Unlike a disc's outline, it touches no pixel within it, and needs no sprite for each radius. */
void dial_ring(Canvas *canvas, Point centre, double radius, double width, Ink ink);

/* The scales that never move. */
void dial_draw_face(Canvas *canvas, PanelPart dial, Rect rect);

/* A compass card, with a needle to the target, its range, and a ring on the way that the craft is moving. */
void course_dial_draw(Canvas *canvas, Rect rect, const FlightData *data);
/* Two needles, which cross at the velocity over the ground. Forward is up. */
void drift_dial_draw(Canvas *canvas, Rect rect, const FlightData *data);
/* Thrust, with the throttle's setting and the thrust that would hover; and fuel. */
void engine_dial_draw(Canvas *canvas, Rect rect, const FlightData *data);
