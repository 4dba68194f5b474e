/* The keywords of a PDS3 label, or of an ISIS cube's Mapping group. A label may be NULL. */
#pragma once

#include "base/json.h"
#include "gdal_setup.h"

cJSON *label_read(GDALDatasetH dataset); /* NULL if it has none */

/* The keyword in the IMAGE object, or else the first of that name at any depth: NAN or "" if there is none.
 */
double label_number(const cJSON *label, const char *keyword);
const char *label_text(const cJSON *label, const char *keyword);

enum { LABEL_MOST_GAPS = 14 };

/* The stored values that stand for no height, for pixels of that type. Returns how many. */
int label_gaps(const cJSON *label, GDALDataType type, double gaps[LABEL_MOST_GAPS]);
