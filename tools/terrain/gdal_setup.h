/* GDAL, set up to be quiet, strict, small and off the network. */
#pragma once

#include <cpl_conv.h>
#include <gdal.h>
#include <ogr_srs_api.h>

#include "os/error.h"

void gdal_setup(void); /* a second call does nothing */

/* Sets "PATH: WHAT: GDAL's last message on this thread", and returns false. */
bool gdal_failed(const char *path, const char *what, Error *error);
