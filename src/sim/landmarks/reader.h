/* Private to the folder: what the readers of the file's sections share. */
#pragma once

#include "sim/landmarks/landmarks.h"

enum { FINISH_MAX = 128, BLUEPRINT_MAX = 384, FIGURES_MAX = 2 * TRACK_POINTS };

typedef struct {
    char name[NAME_SIZE];
    Finish finish;
} NamedFinish;

/* A [model]: a run of the landmarks' solids. */
typedef struct {
    char name[NAME_SIZE];
    int first, count;
} Blueprint;

typedef struct {
    Landmarks *landmarks;
    Sites *sites;
    const Modules *modules;
    NamedFinish finishes[FINISH_MAX];
    Blueprint blueprints[BLUEPRINT_MAX];
    int finish_count, blueprint_count;
} LandmarkReader;

/* How a line's value is written: perhaps a name, and then numbers. */
typedef struct {
    const char *key, *usage;
    bool named;
    int least, most;
} LineForm;

typedef struct {
    char name[NAME_SIZE];
    double n[FIGURES_MAX]; /* those that are left out are 0 */
    int count;
} Figures;

bool reader_figures(const LineForm *form, const char *value, Figures *figures, Error *error);
static inline Vec3 figures_point(const Figures *figures, int first) {
    return (Vec3){figures->n[first], figures->n[first + 1], figures->n[first + 2]};
}
static inline Quat figures_turn(const Figures *figures, int index) { /* clockwise from above, in degrees */
    return quat_from_rotation((Vec3){0, 0, -radians(figures->n[index])});
}

/* The latest of that name; otherwise NULL, with an error. */
const Finish *reader_finish(const LandmarkReader *reader, const char *name, Error *error);
const Blueprint *reader_blueprint(const LandmarkReader *reader, const char *name, Error *error);

/* For IniRule. The context is a LandmarkReader. */
bool reader_read_materials(const IniSection *section, void *context, Error *error);
bool reader_read_model(const IniSection *section, void *context, Error *error);
