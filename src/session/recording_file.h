/* A recording on the disk. docs/formats.md has the format. */
#pragma once

#include "base/document.h"
#include "session/recording.h"

extern const DocumentFormat RECORDING_FORMAT;

cJSON *recording_document(Recording *recording);
bool recording_write(Recording *recording, const char *path, Error *error);
Recording *recording_read(const char *path, Error *error);
/* The same from a document, which it takes over. */
Recording *recording_from_document(cJSON *document, Error *error);
