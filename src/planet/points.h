/* Points in lines of text, as people and spreadsheets write them. docs/terrain.md lists the forms. */
#pragma once

#include "planet/geo.h"

typedef enum { AXIS_LATITUDE, AXIS_LONGITUDE, AXIS_COUNT } PointAxis;

/* Where a table keeps its coordinates. */
typedef struct {
    char separator;
    int count; /* of columns; 0 if no header names them */
    int index[AXIS_COUNT];
    bool reversed[AXIS_COUNT]; /* south, or west, is positive */
} PointColumns;

/* What the lines so far have shown. It starts zeroed. */
typedef struct {
    bool wants_header; /* the caller reads other columns too, so even a plain comment may name them */
    PointColumns header;
    char header_text[4096];
    bool started;  /* a header or a point has been read */
    bool in_title; /* lines have been passed over, which is right only if a header follows */
    Error title_error;
} PointReader;

typedef enum { LINE_POINT, LINE_NO_POINT, LINE_WRONG } PointLine;

/* It may change the line. Errors start "line NUMBER". */
PointLine points_read(PointReader *reader, char *line, long number, LatLon *place, Error *error);
bool points_finish(const PointReader *reader, Error *error); /* after the last line */
