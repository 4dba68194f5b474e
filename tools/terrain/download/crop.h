/* The part of a PDS3 image that covers a circle, found from its label alone. */
#pragma once

#include "pieces.h"
#include "terrain/surveys.h"

typedef struct {
    int64_t image_bytes;
    FilePieces rows; /* none if the image does not reach the circle */
    char *vrt;       /* by which GDAL reads the stored rows */
} Crop;

/* An image must lie beside the label, but may be empty. The rows will be stored in `rows_name`, beside the
 * VRT. Free the crop after a failure too. */
bool crop_plan(Crop *crop, const char *label_path, const GlobalSurvey *survey, GeoCircle circle,
               const char *rows_name, Error *error);
void crop_free(Crop *crop);
