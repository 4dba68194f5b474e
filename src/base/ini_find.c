/* Finds shipped INI files by name. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/ini.h"
#include "base/spelling.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

static char *pick(const FileList *files, const char *kind, const char *name, Error *error) {
    FileList stems = {0};
    Spelling spelling = {.word = name};
    char *path = NULL;
    for (int i = 0; i < files->count && !path; i++) {
        char *stem = paths_stem(files->paths[i]);
        if (!strcasecmp(stem, name)) path = memory_format("%s", files->paths[i]);
        files_list_add(&stems, stem);
        spelling_offer(&spelling, stems.paths[i]);
        free(stem);
    }
    if (!path) error_set(error, "there is no %s '%s'; the nearest is '%s'", kind, name, spelling.nearest);
    files_list_free(&stems);
    return path;
}

char *ini_find(const char *folder, const char *kind, const char *name, Error *error) {
    if (strchr(name, '/') || !strcasecmp(paths_extension(name), ".ini")) return memory_format("%s", name);
    char *shipped = paths_shipped(folder), *path = NULL;
    FileList files = {0};
    if (files_list(shipped, ".ini", &files, error)) {
        if (files.count > 0)
            path = pick(&files, kind, name, error);
        else
            error_set(error, "%s: the program's data is missing", shipped);
    }
    files_list_free(&files);
    free(shipped);
    return path;
}
