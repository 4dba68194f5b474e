#include "base/document.h"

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

static bool write_text(const char *path, const char *text, Error *error) {
    const size_t length = strlen(text), bound = ZSTD_compressBound(length);
    if (length > DOCUMENT_LIMIT)
        return error_set(error, "%s: would be larger than %d MB", path, DOCUMENT_LIMIT >> 20);
    SCOPED void *frame = memory_resize(NULL, bound, 1);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    const size_t size = ZSTD_compress2(context, frame, bound, text, length);
    ZSTD_freeCCtx(context);
    return ZSTD_isError(size) ? error_set(error, "%s: %s", path, ZSTD_getErrorName(size))
                              : files_make_parents(path, error) && files_replace(path, frame, size, error);
}

bool document_write(const char *path, cJSON *document, Error *error) {
    char *text = cJSON_PrintUnformatted(document);
    cJSON_Delete(document);
    const bool ok = text ? write_text(path, text, error) : error_set(error, "%s: out of memory", path);
    cJSON_free(text);
    return ok;
}

static cJSON *unpack(const char *frame, size_t size) {
    const unsigned long long length = ZSTD_getFrameContentSize(frame, size);
    if (length > DOCUMENT_LIMIT) return NULL;
    SCOPED char *text = memory_resize(NULL, length + 1, 1);
    return ZSTD_decompress(text, length, frame, size) == length ? cJSON_ParseWithLength(text, length) : NULL;
}

static bool check_format(const cJSON *document, DocumentFormat format, Error *error) {
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(document, "moonhaul"));
    const double version = cJSON_GetNumberValue(cJSON_GetObjectItem(document, "version"));
    if (!name || !(version >= 1)) return error_set(error, "damaged, or not a Moonhaul %s", format.name);
    if (strcmp(name, format.name) != 0)
        return error_set(error, "a Moonhaul %.20s, not a %s", name, format.name);
    if (version > format.version)
        return error_set(error, "made by a newer Moonhaul (%s version %g; this one reads up to %d)",
                         format.name, version, format.version);
    return true;
}

cJSON *document_read(const char *path, DocumentFormat format, Error *error) {
    size_t size;
    SCOPED char *frame = files_read(path, DOCUMENT_LIMIT, &size, error);
    if (!frame) return NULL;
    cJSON *document = unpack(frame, size);
    if (check_format(document, format, error)) return document;
    cJSON_Delete(document);
    error_context(error, "%s", path);
    return NULL;
}
