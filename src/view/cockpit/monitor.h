/* The amber monitor: the flight's status, what lies below, and the radio typed out as it comes. */
#pragma once

#include "planet/features.h"
#include "view/flight_data.h"
#include "view/ui/canvas.h"

/* A zeroed one starts at a game's first message. */
typedef struct {
    int64_t next;   /* the first message not yet looked at */
    Message radio;  /* the one on the screen */
    double since_s; /* when its typing began */
    double drawn_s;
} Monitor;

void monitor_draw(Monitor *monitor, Canvas *canvas, Rect screen, const FlightData *data,
                  const Features *features);
