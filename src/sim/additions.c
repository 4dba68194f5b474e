#include "sim/additions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "os/paths.h"

static Addition *find(Additions *additions, const char *name) {
    for (int i = 0; i < additions->count; i++)
        if (!strcmp(additions->files[i].name, name)) return &additions->files[i];
    return NULL;
}

static bool keep(Additions *additions, const char *name, const char *path, Error *error) {
    size_t size = 0;
    SCOPED char *text = files_read(path, INI_FILE_LIMIT, &size, error);
    if (!text) return false;
    if (strlen(text) != size) return error_set(error, "%s: is binary or UTF-16; save it as UTF-8", path);
    if (strlen(name) >= ADDITION_NAME_SIZE) return error_set(error, "%s: its name is too long", path);
    Addition *file = find(additions, name);
    if (!file && additions->count == ADDITION_MAX)
        return error_set(error, "%s: a game can have at most %d files of your own", path, ADDITION_MAX);
    if (!file) file = &additions->files[additions->count++];
    snprintf(file->name, sizeof file->name, "%s", name);
    free(file->text);
    file->text = memory_format("%s", text);
    return true;
}

bool additions_text(Additions *additions, const char *name, const char **text, Error *error) {
    SCOPED char *path = paths_config(name);
    if (!additions->sealed && files_exist(path) && !keep(additions, name, path, error)) return false;
    const Addition *file = find(additions, name);
    *text = file ? file->text : NULL;
    return true;
}

static bool read_players(Additions *additions, const char *name, const IniRule *rules, void *context,
                         Error *error) {
    const char *text = NULL;
    if (!additions_text(additions, name, &text, error)) return false;
    if (!text) return true;
    int count = 0;
    while (rules[count].name) count++;
    SCOPED IniRule *optional = NEW(IniRule, count + 1);
    for (int i = 0; i < count; i++) {
        optional[i] = rules[i];
        optional[i].required = false;
    }
    SCOPED char *path = paths_config(name);
    return ini_read_text(path, text, strlen(text), optional, context, error);
}

bool additions_read(Additions *additions, const char *name, const IniRule *rules, void *context,
                    Error *error) {
    SCOPED char *shipped = paths_shipped(name);
    Additions unkept = {0};
    const bool ok = ini_read(shipped, rules, context, error) &&
                    read_players(additions ? additions : &unkept, name, rules, context, error);
    additions_free(&unkept);
    return ok;
}

void additions_describe(Archive archive, Additions *additions) {
    Archive list = archive_list(archive, "additions", &additions->count, ADDITION_MAX);
    for (Addition *file = additions->files; file < additions->files + additions->count; file++) {
        const Archive item = archive_item(&list);
        archive_text(item, "name", file->name, sizeof file->name);
        archive_string(item, "text", &file->text);
    }
}

void additions_free(Additions *additions) {
    for (int i = 0; i < additions->count; i++) free(additions->files[i].text);
}
