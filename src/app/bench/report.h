/* What `bench` prints and writes. */
#pragma once

#include <cJSON.h>

#include "app/bench/measure.h"

/* Reads the output of an earlier `bench --json` as an array. Release it with cJSON_Delete(). */
cJSON *report_read_earlier(const char *path, Error *error);

/* `earlier` may be NULL. */
void report_json(const Timing *timing, const cJSON *earlier);
void report_table(const Timing *timings, int count, const cJSON *earlier);

/* Every frame's time, one chart to a scene, as an SVG file. */
bool report_plot(const char *path, const Timing *timings, int count, Error *error);
