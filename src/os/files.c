#include "os/files.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "os/memory.h"
#include "os/paths.h"
#include "os/system.h"

static bool fail(Error *error, const char *path) { return error_set(error, "%s: %s", path, strerror(errno)); }

bool files_exist(const char *path) { return system_entry(path).kind != SYSTEM_MISSING; }

bool files_is_folder(const char *path) { return system_entry(path).kind == SYSTEM_FOLDER; }

bool files_is_special(const char *path) {
    const SystemEntryKind kind = system_entry(path).kind;
    return kind == SYSTEM_FOLDER || kind == SYSTEM_DEVICE;
}

/* A file that is not there yet is known by its folder and its name. */
static bool is_same(const char *a, const char *b) {
    const SystemEntry first = system_entry(a), second = system_entry(b);
    if (first.kind != SYSTEM_MISSING)
        return first.kind == SYSTEM_FILE && second.kind == SYSTEM_FILE && first.volume == second.volume &&
               first.number == second.number;
    SCOPED char *a_folder = paths_folder(a), *b_folder = paths_folder(b);
    SCOPED char *a_real = paths_real(a_folder), *b_real = paths_real(b_folder);
    return system_same_name(paths_name(a), paths_name(b)) && !strcmp(a_real, b_real);
}

bool files_check_distinct(const char *output, const char *other, Error *error) {
    return !output || !other || !is_same(output, other) ||
           error_usage(error, "%s: that file is in use by this command; give the output another name",
                       output);
}

char *files_read(const char *path, size_t limit, size_t *size, Error *error) {
    FILE *file = files_open_stream(path, STREAM_READ);
    if (!file) {
        fail(error, path);
        return NULL;
    }
    char *data = NULL;
    size_t length = 0;
    for (size_t room = 16384; length <= limit && !feof(file) && !ferror(file); room *= 4) {
        if (room > limit) room = limit + 1;
        data = memory_resize(data, room + 1, 1);
        length += fread(data + length, 1, room - length, file);
        data[length] = '\0';
    }
    const bool ok = !ferror(file) && length <= limit;
    if (ferror(file)) fail(error, path);
    if (length > limit) error_set(error, "%s: larger than the limit of %zu bytes", path, limit);
    fclose(file);
    if (size) *size = length;
    if (ok) return data;
    free(data);
    return NULL;
}

bool files_replace(const char *path, const void *data, size_t size, Error *error) {
    if (files_is_special(path)) {
        FILE *stream = files_open_stream(path, STREAM_WRITE);
        const bool written = stream && fwrite(data, 1, size, stream) == size;
        return (stream && fclose(stream) == 0 && written) || fail(error, path);
    }
    File *file = file_stage(path, error);
    const bool ok =
        file && (file_write_at(file, data, size, 0) || fail(error, path)) && file_publish(file, error);
    file_close(file);
    return ok;
}

bool files_make_private(const char *path, Error *error) {
    return system_make_private(path) || errno == EEXIST || fail(error, path);
}

bool files_make_parents(const char *path, Error *error) {
    SCOPED char *folder = paths_folder(path);
    if (!strcmp(folder, path) || files_is_folder(folder)) return true;
    return files_make_parents(folder, error) &&
           (system_make_folder(folder) || errno == EEXIST || fail(error, folder));
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool files_list(const char *folder, const char *suffix, FileList *list, Error *error) {
    *list = (FileList){0};
    SCOPED_LIST FileList names = {0};
    if (!system_list(folder, &names)) return errno == ENOENT || fail(error, folder);
    const char *slash = *paths_name(folder) ? "/" : "";
    for (int i = 0; i < names.count; i++) {
        const char *name = names.paths[i];
        if (name[0] == '.' || strlen(name) < strlen(suffix)) continue;
        if (strcasecmp(name + strlen(name) - strlen(suffix), suffix) != 0) continue;
        SCOPED char *path = memory_format("%s%s%s", folder, slash, name);
        files_list_add(list, path);
    }
    if (list->count) qsort(list->paths, (size_t)list->count, sizeof *list->paths, compare_paths);
    return true;
}

void files_list_add(FileList *list, const char *path) {
    list->paths = memory_resize(list->paths, (size_t)list->count + 1, sizeof *list->paths);
    list->paths[list->count++] = memory_format("%s", path);
}

void files_list_free(FileList *list) {
    for (int i = 0; i < list->count; i++) free(list->paths[i]);
    free(list->paths);
    *list = (FileList){0};
}

static File *opened(File *file, const char *path, Error *error) {
    if (!file) fail(error, path);
    return file;
}

File *file_open(const char *path, Error *error) { return opened(system_open(path), path, error); }

File *file_update(const char *path, Error *error) { return opened(system_update(path), path, error); }

File *file_lock(const char *path, bool *held, Error *error) {
    File *file = file_update(path, error);
    *held = false;
    if (!file || system_try_lock(file)) return file;
    *held = errno == EWOULDBLOCK;
    error_set(error, "%s: %s", path, *held ? "in use by another running program" : strerror(errno));
    file_close(file);
    return NULL;
}

File *file_lock_beside(const char *path, Error *error) {
    SCOPED char *lock_path = memory_format("%s.lock", path);
    File *file = files_make_parents(path, error) ? file_update(lock_path, error) : NULL;
    if (file) system_await_lock(file);
    return file;
}

File *file_stage(const char *path, Error *error) {
    if (files_is_special(path)) {
        error_set(error, "%s: not a regular file", path);
        return NULL;
    }
    /* A link keeps pointing at the file. */
    SCOPED char *target = paths_real(path);
    const char *name = paths_name(target);
    static atomic_uint staged;
    SCOPED char *hidden = memory_format("%.*s.%.200s.%d-%u.partial", (int)(name - target), target, name,
                                        system_process_id(), staged++);
    return opened(system_stage(target, hidden), path, error);
}
