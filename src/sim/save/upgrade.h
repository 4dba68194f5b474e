/* Rewrites a save or recording of an earlier version, in memory, as one of the present version. */
#pragma once

#include <cJSON.h>

void upgrade_document(cJSON *document);
