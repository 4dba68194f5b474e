/* The built-in benchmark scenes. */
#pragma once

#include "app/bench/measure.h"

typedef struct {
    const char *name;
    LatLon place;
    double agl_m, speed_m_s;
    double heading_deg, pitch_deg, roll_deg, turn_deg_s;
    double size_factor; /* times the width and the height */
    TileSupply supply;
} BenchScene;

extern const BenchScene SCENES[];
extern const int SCENE_COUNT;

/* `frames` is 0 for the scene's own number. */
bool scenes_time(const BenchScene *scene, const World *world, BenchSetup setup, int frames, Timing *timing,
                 Error *error);
