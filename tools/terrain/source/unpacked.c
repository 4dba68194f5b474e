#include "unpacked.h"

#include <cpl_error.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "os/memory.h"
#include "os/paths.h"

enum { BLOCK_BYTES = 1 << 20 };

static const char PREFIX[] = "/vsiunpacked/";

static bool ends_with(const char *text, const char *end) {
    return strlen(text) > strlen(end) && !strcasecmp(text + strlen(text) - strlen(end), end);
}

/* GDAL's prefix for that kind of archive, or NULL. */
static const char *archive_prefix(const char *path) {
    if (files_is_folder(path)) return NULL;
    if (ends_with(path, ".zip")) return "/vsizip/";
    return ends_with(path, ".tar") || ends_with(path, ".tgz") || ends_with(path, ".tar.gz") ? "/vsitar/"
                                                                                            : NULL;
}

bool unpacked_is_archive(const char *path) { return archive_prefix(path); }

char *unpacked_path(const char *path) {
    const bool gzip = ends_with(path, ".gz") && !archive_prefix(path);
    return memory_format("%.*s", (int)strlen(path) - (gzip ? 3 : 0), path);
}

static bool exists(const char *name) {
    return VSIStatExL(name, &(VSIStatBufL){0}, VSI_STAT_EXISTS_FLAG) == 0;
}

/* X.gz goes before X, since unpacked_gdal_name() names it so. */
static char *find_entry(const char *folder, const char *name) {
    SCOPED char *gzip_name = memory_format("%s.gz", name);
    const char *const names[] = {archive_prefix(gzip_name) ? name : gzip_name, name};
    for (int i = 0; i < COUNT_OF(names); i++) {
        char *path = memory_format("%s/%s", folder, names[i]);
        if (exists(path)) return path;
        free(path);
    }
    char **entries = VSIReadDir(folder), *found = NULL;
    for (int i = 0; !found && i < COUNT_OF(names); i++) {
        const int index = CSLFindString(entries, names[i]);
        if (index >= 0) found = memory_format("%s/%s", folder, entries[index]);
    }
    CSLDestroy(entries);
    return found;
}

static char *resolve_folder(const char *path);

/* In GDAL's own archive syntax. NULL if there is no such file. */
static char *resolve(const char *path) {
    SCOPED char *parent = paths_folder(path);
    SCOPED char *folder = strcmp(parent, path) != 0 ? resolve_folder(parent) : NULL;
    if (!folder || !*paths_name(path)) return folder ? memory_format("%s", folder) : NULL;
    SCOPED char *entry = find_entry(folder, paths_name(path));
    if (!entry) return NULL;
    return memory_format("%s%s", ends_with(entry, ".gz") && !archive_prefix(entry) ? "/vsigzip/" : "", entry);
}

static char *resolve_folder(const char *path) {
    if (files_is_folder(path)) return memory_format("%s", path);
    SCOPED char *file = resolve(path);
    const char *prefix = file ? archive_prefix(file) : NULL;
    return file ? memory_format("%s%s", prefix ? prefix : "", file) : NULL;
}

static int stat_file(void *context, const char *path, VSIStatBufL *status, int flags) {
    (void)context;
    SCOPED char *name = resolve(path);
    return name ? VSIStatExL(name, status, flags) : -1;
}

static char **read_folder(void *context, const char *path, int most) {
    (void)context;
    SCOPED char *folder = resolve_folder(path);
    char **entries = folder ? VSIReadDirEx(folder, most) : NULL;
    for (int i = 0; entries && entries[i]; i++)
        if (ends_with(entries[i], ".gz")) *strrchr(entries[i], '.') = '\0';
    return entries;
}

static void *open_file(void *context, const char *path, const char *access) {
    (void)context;
    SCOPED char *name = strpbrk(access, "wa+") ? NULL : resolve(path);
    return name ? VSIFOpenL(name, "rb") : NULL;
}

static vsi_l_offset tell_file(void *file) { return VSIFTellL(file); }
static int seek_file(void *file, vsi_l_offset offset, int from) { return VSIFSeekL(file, offset, from); }
static size_t read_file(void *file, void *data, size_t size, size_t count) {
    return VSIFReadL(data, size, count, file);
}
static int at_end(void *file) { return VSIFEofL(file); }
static int close_file(void *file) { return VSIFCloseL(file); }

void unpacked_install(void) {
    char **prefixes = VSIGetFileSystemsPrefixes();
    const bool installed = CSLFindString(prefixes, PREFIX) >= 0;
    CSLDestroy(prefixes);
    if (installed) return;
    VSIFilesystemPluginCallbacksStruct *callbacks = VSIAllocFilesystemPluginCallbacksStruct();
    callbacks->stat = stat_file;
    callbacks->read_dir = read_folder;
    callbacks->open = open_file;
    callbacks->tell = tell_file;
    callbacks->seek = seek_file;
    callbacks->read = read_file;
    callbacks->eof = at_end;
    callbacks->close = close_file;
    VSIInstallPluginHandler(PREFIX, callbacks);
    VSIFreeFilesystemPluginCallbacksStruct(callbacks);
}

char *unpacked_gdal_name(const char *path) {
    SCOPED char *plain = unpacked_path(path);
    return memory_format("%s%s%s", PREFIX, paths_name(plain) != plain ? "" : "./", plain);
}

char *unpacked_holder(const char *name) {
    SCOPED char *resolved = text_starts_with(name, PREFIX) ? resolve(name + strlen(PREFIX)) : NULL;
    const char *inner = resolved ? resolved : name;
    while (text_starts_with(inner, "/vsi") && strchr(inner + 1, '/')) inner = strchr(inner + 1, '/') + 1;
    char *holder = memory_format("%s", inner);
    while (!files_exist(holder) && strrchr(holder, '/')) *strrchr(holder, '/') = '\0';
    return holder;
}

bool unpacked_check(const char *name, Error *error) {
    const char *path = text_starts_with(name, PREFIX) ? name + strlen(PREFIX) : NULL;
    SCOPED char *resolved = path ? resolve(path) : NULL;
    if (!resolved) return true;
    const bool gzip_tar = ends_with(resolved, ".tgz") || ends_with(resolved, ".tar.gz");
    const bool packed = text_starts_with(resolved, "/vsigzip/") || text_starts_with(resolved, "/vsizip/");
    if (!gzip_tar && (!packed || archive_prefix(resolved))) return true;
    SCOPED char *stream = memory_format("%s%s", gzip_tar ? "/vsigzip/" : "", resolved),
                *block = NEW(char, BLOCK_BYTES);
    CPLErrorReset();
    VSILFILE *file = VSIFOpenL(stream, "rb");
    while (file && VSIFReadL(block, 1, BLOCK_BYTES, file) == BLOCK_BYTES) continue;
    const bool sound = file && CPLGetLastErrorType() < CE_Failure;
    if (file) VSIFCloseL(file);
    return sound || error_set(error, "%s: the compressed file is truncated or damaged", path);
}

bool unpacked_exists(const char *path) {
    SCOPED char *name = resolve(path);
    return name || files_exist(path);
}

bool unpacked_is_folder(const char *path) {
    if (files_is_folder(path) || archive_prefix(path)) return true;
    SCOPED char *name = files_exist(path) ? NULL : resolve(path);
    VSIStatBufL status;
    return name && VSIStatExL(name, &status, VSI_STAT_NATURE_FLAG) == 0 && VSI_ISDIR(status.st_mode);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void unpacked_list(const char *folder, FileList *list) {
    SCOPED char *name = resolve_folder(folder);
    char **entries = name ? VSIReadDir(name) : NULL;
    if (!entries) return;
    qsort(entries, (size_t)CSLCount(entries), sizeof *entries, compare_names);
    for (int i = 0; entries[i]; i++) {
        SCOPED char *path = memory_format("%s%s%.*s", folder, *paths_name(folder) ? "/" : "",
                                          (int)strcspn(entries[i], "/"), entries[i]);
        if (entries[i][0] != '.') files_list_add(list, path);
    }
    CSLDestroy(entries);
}
