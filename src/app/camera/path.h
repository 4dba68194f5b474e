/* A camera's path: a table with one pose to a row. docs/rendering.md lists the columns. */
#pragma once

#include "planet/geo.h"

typedef enum {
    PATH_TIME,
    PATH_ALT,
    PATH_AGL,
    PATH_HEADING,
    PATH_PITCH,
    PATH_ROLL,
    PATH_FOV,
    PATH_SUN_LAT,
    PATH_SUN_LON,
    PATH_DATE, /* in the seconds of base/date.h */
    PATH_COLUMNS
} PathColumn;

typedef struct {
    long line;
    LatLon place;
    double values[PATH_COLUMNS]; /* seconds, metres and degrees; NAN where the table has no such column */
} PathRow;

typedef struct {
    PathRow *rows; /* release with free(), after a failure too */
    int count;     /* at least 1 */
} PoseTable;

/* `file` may be "-", for standard input. */
bool path_read(PoseTable *path, const char *file, Error *error);
static inline bool path_has(const PoseTable *path, PathColumn column) {
    return !isnan(path->rows->values[column]);
}
/* Those that it has, as a new string such as "lat, lon, alt". */
char *path_column_names(const PoseTable *path);
