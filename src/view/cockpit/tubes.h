/* The panel's picture tubes. Each draws its light over a dark screen. */
#pragma once

#include "planet/features.h"
#include "render/renderer.h"
#include "view/flight_data.h"
#include "view/ui/relief.h"

/* What the map, the radar and the landing camera look at. */
typedef struct {
    Renderer *renderer;
    const View *view; /* the main one, for its light */
    Ground *ground;
    const Features *features;
    const Picture *floor; /* if not empty: a square one of a cave's, from camera_screen_camera() */
} CockpitSources;

typedef struct {
    Relief relief;
    int zoom; /* steps in from the scale that shows the target */
} MapScreen;

/* Returns false while its ground is loading. */
bool map_screen_update(MapScreen *map, const Canvas *canvas, Rect screen, const FlightData *data,
                       Ground *ground, double budget_s);
void map_screen_draw(const MapScreen *map, Canvas *canvas, Rect screen, const FlightData *data,
                     const Features *features);
void radar_screen_draw(Canvas *canvas, Rect screen, const FlightData *data, Ground *ground);
Camera camera_screen_camera(const FlightData *data);
/* Casts into `picture`. Returns false while its ground is loading. */
bool camera_screen_draw(Picture *picture, Canvas *canvas, Rect screen, const FlightData *data,
                        const CockpitSources *sources);
