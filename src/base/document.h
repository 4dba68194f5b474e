/* The container of everything that the game stores: one JSON object, which names its format and version, in
 * one checksummed zstd frame. A file is replaced whole or not at all. */
#pragma once

#include <cJSON.h>

#include "os/error.h"

enum { DOCUMENT_LIMIT = 128 << 20 }; /* bytes of JSON */

typedef struct {
    const char *name; /* as errors call it, such as "recording" */
    int version;      /* what is written, and the newest that is read */
} DocumentFormat;

cJSON *document_new(DocumentFormat format);
/* Deletes `document`, and returns the bytes of its file as a new block. */
char *document_pack(cJSON *document, size_t *size, Error *error);
/* Makes the folders that lead to it, and deletes `document`. */
bool document_write(const char *path, cJSON *document, Error *error);
/* As SCOPED, for a document. */
#define SCOPED_JSON __attribute__((cleanup(document_release)))
static inline void document_release(cJSON **document) { cJSON_Delete(*document); }

int document_version(const cJSON *document);
/* Refuses a damaged file, as ERROR_DAMAGED, another format and a newer version. Release the result with
 * cJSON_Delete(). */
cJSON *document_read(const char *path, DocumentFormat format, Error *error);
/* The same from the bytes of its file. */
cJSON *document_unpack(const void *bytes, size_t size, DocumentFormat format, Error *error);
