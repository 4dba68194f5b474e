/* NASA's global surveys of the Moon, which are too large to fetch whole, and the parts of them that lie
 * around a place. Nothing here uses the network. */
#pragma once

#include "os/files.h"
#include "terrain/pack/info.h"

#define SURVEYED_BODY "moon"
#define SURVEYED_RADIUS_M 1737400.0
#define SURVEY_TILE_MARK "{tile}"

enum { URL_SIZE = 400 };

typedef struct {
    LatLon centre;
    double arc_rad;
} GeoCircle;

typedef struct {
    char name[32];
    char url[URL_SIZE]; /* of its label. SURVEY_TILE_MARK stands for a tile's edges, as in "30s_00s_315_360".
                         */
    double latitudes_deg[2]; /* south, north */
    double tile_deg[2];      /* of latitude and of longitude; 0 if it is one file */
    double pixel_m;
    int pixel_bytes;
    bool polar;    /* stereographic; otherwise its rows follow parallels */
    bool surround; /* it is taken out to the skyline, beyond the circle */
} GlobalSurvey;

/* What is taken around a place that is `size_m` across, unless a radius is given. */
GeoCircle survey_circle(LatLon centre, double size_m);

/* The circle that is taken of this survey, and its bounds there; north is not above south if they do not
 * meet.
 */
GeoCircle survey_reach(const GlobalSurvey *survey, GeoCircle circle);
GeoBounds survey_bounds(const GlobalSurvey *survey, GeoCircle circle);
/* Adds the addresses of the labels whose images reach into those bounds. */
void survey_list_labels(const GlobalSurvey *survey, GeoCircle circle, FileList *urls);
double survey_size_mb(const GlobalSurvey *survey, GeoCircle circle); /* roughly */

/* The name, as a new string, of the pack around a place of that name or, if it is empty, around a point. */
char *survey_pack_name(const char *place_name, LatLon centre);
