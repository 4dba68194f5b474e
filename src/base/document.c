#include "base/document.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "os/files.h"
#include "os/memory.h"

cJSON *document_new(DocumentFormat format) {
    cJSON *document = cJSON_CreateObject();
    cJSON_AddStringToObject(document, "moonhaul", format.name);
    cJSON_AddNumberToObject(document, "version", format.version);
    return document;
}

int document_version(const cJSON *document) {
    const cJSON *version = cJSON_GetObjectItem(document, "version");
    return version ? version->valueint : 0;
}

char *document_pack(cJSON *document, size_t *size, Error *error) {
    SCOPED char *text = cJSON_PrintUnformatted(document);
    cJSON_Delete(document);
    const size_t length = text ? strlen(text) : SIZE_MAX;
    if (length > DOCUMENT_LIMIT) {
        error_set(error, "would be larger than %d MB", DOCUMENT_LIMIT >> 20);
        return NULL;
    }
    char *frame = memory_resize(NULL, ZSTD_compressBound(length), 1);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    *size = ZSTD_compress2(context, frame, ZSTD_compressBound(length), text, length);
    ZSTD_freeCCtx(context);
    if (!ZSTD_isError(*size)) return frame;
    error_set(error, "%s", ZSTD_getErrorName(*size));
    free(frame);
    return NULL;
}

bool document_write(const char *path, cJSON *document, Error *error) {
    size_t size = 0;
    SCOPED char *frame = document_pack(document, &size, error);
    if (!frame) return error_context(error, "%s", path);
    return files_make_parents(path, error) && files_replace(path, frame, size, error);
}

/* A frame that was written through a pipe does not state its size. */
static cJSON *unpack(const char *frame, size_t size) {
    ZSTD_DCtx *context = ZSTD_createDCtx();
    ZSTD_inBuffer in = {frame, size};
    ZSTD_outBuffer out = {0};
    size_t left = 1; /* 0 at a frame's end */
    while (out.pos == out.size && out.size <= DOCUMENT_LIMIT && (left || in.pos < size) &&
           !ZSTD_isError(left)) {
        out.size = out.size < DOCUMENT_LIMIT / 4 ? 4 * out.size + 65536 : DOCUMENT_LIMIT + 1;
        out.dst = memory_resize(out.dst, out.size, 1);
        left = ZSTD_decompressStream(context, &out, &in);
    }
    ZSTD_freeDCtx(context);
    SCOPED char *text = out.dst;
    return left == 0 && in.pos == size ? cJSON_ParseWithLength(text, out.pos) : NULL;
}

static bool check_format(const cJSON *document, DocumentFormat format, Error *error) {
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(document, "moonhaul"));
    const double version = cJSON_GetNumberValue(cJSON_GetObjectItem(document, "version"));
    if (!name || !(version >= 1)) {
        error_set(error, "damaged, or not a Moonhaul %s", format.name);
        error->kind = ERROR_DAMAGED;
        return false;
    }
    if (strcmp(name, format.name) != 0)
        return error_set(error, "a Moonhaul %.20s, not a %s", name, format.name);
    if (version > format.version)
        return error_set(error, "made by a newer Moonhaul (%s version %g; this one reads up to %d)",
                         format.name, version, format.version);
    return true;
}

cJSON *document_unpack(const void *bytes, size_t size, DocumentFormat format, Error *error) {
    cJSON *document = unpack(bytes, size);
    if (check_format(document, format, error)) return document;
    cJSON_Delete(document);
    return NULL;
}

cJSON *document_read(const char *path, DocumentFormat format, Error *error) {
    size_t size;
    SCOPED char *frame = files_read(path, DOCUMENT_LIMIT, &size, error);
    if (!frame) return NULL;
    cJSON *document = document_unpack(frame, size, format, error);
    if (!document) error_context(error, "%s", path);
    return document;
}
