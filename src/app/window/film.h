/* A replay as finished frames, with its craft and bases, at even steps of the flight's time. */
#pragma once

#include "terrain/options.h"

typedef enum { FILM_COCKPIT, FILM_CHASE, FILM_DOWN, FILM_PAD } FilmCamera;

typedef struct {
    const char *folder; /* as for sequence_open() */
    double frames_per_s, from_s, to_s;
    FilmCamera camera;
    bool hud;
} FilmOptions;

/* It opens a window to draw in. `size` may be NULL. */
bool film_replay(const char *path, const TerrainOptions *terrain, const char *size, const FilmOptions *film,
                 Error *error);
