#include "os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/memory.h"
#include "os/paths.h"

static bool fail(Error *error, const char *path) { return error_set(error, "%s: %s", path, strerror(errno)); }

bool files_exist(const char *path) { return access(path, F_OK) == 0; }

bool files_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *files_read(const char *path, size_t limit, size_t *size, Error *error) {
    FILE *file = fopen(path, "rbe");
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

static bool write_all(int descriptor, const char *data, size_t size) {
    while (size > 0) {
        const ssize_t written = write(descriptor, data, size);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) return false;
        data += written;
        size -= (size_t)written;
    }
    return true;
}

bool files_replace(const char *path, const void *data, size_t size, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
        const bool ok = (descriptor >= 0 && write_all(descriptor, data, size)) || fail(error, path);
        if (descriptor >= 0) close(descriptor);
        return ok;
    }
    StagedFile file;
    if (!files_stage(&file, path, error)) return false;
    if (write_all(file.descriptor, data, size)) return files_publish(&file, error);
    fail(error, path);
    files_abandon(&file);
    return false;
}

bool files_make_parents(const char *path, Error *error) {
    char *folder = memory_format("%s", path);
    bool ok = true;
    for (char *slash = folder; ok && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        ok = files_is_folder(folder) || mkdir(folder, 0777) == 0 || errno == EEXIST || fail(error, folder);
        *slash = '/';
    }
    free(folder);
    return ok;
}

int files_lock(const char *path, bool *held, Error *error) {
    const int descriptor = open(path, O_CREAT | O_RDWR | O_CLOEXEC, 0666);
    *held = false;
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
    *held = errno == EWOULDBLOCK;
    error_set(error, "%s: %s", path, *held ? "in use by another running program" : strerror(errno));
    files_unlock(descriptor);
    return -1;
}

void files_unlock(int handle) {
    if (handle >= 0) close(handle);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool files_list(const char *folder, const char *suffix, FileList *list, Error *error) {
    *list = (FileList){0};
    DIR *directory = opendir(folder);
    if (!directory) return errno == ENOENT || fail(error, folder);
    const char *slash = *paths_name(folder) ? "/" : "";
    for (const struct dirent *entry; (entry = readdir(directory));) {
        const char *name = entry->d_name;
        if (name[0] == '.' || strlen(name) < strlen(suffix)) continue;
        if (strcasecmp(name + strlen(name) - strlen(suffix), suffix) != 0) continue;
        char *path = memory_format("%s%s%s", folder, slash, name);
        files_list_add(list, path);
        free(path);
    }
    closedir(directory);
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

/* A hidden name beside the file that no other running thread uses. */
static char *hidden_name(const StagedFile *file) {
    const char *name = paths_name(file->path);
    char *hidden =
        memory_format("%.*s.%.200s.%d.partial", (int)(name - file->path), file->path, name, gettid());
    unlink(hidden);
    return hidden;
}

static int open_nameless(const StagedFile *file) {
    char *folder = paths_folder(file->path);
    int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    free(folder);
    if (descriptor >= 0) return descriptor;
    char *hidden = hidden_name(file);
    descriptor = open(hidden, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor >= 0) unlink(hidden);
    free(hidden);
    return descriptor;
}

bool files_stage(StagedFile *file, const char *path, Error *error) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    *file = (StagedFile){.descriptor = -1};
    if (exists && !S_ISREG(old.st_mode)) {
        error_set(error, "%s: not a regular file", path);
        return false;
    }
    /* A link keeps pointing at the file, which keeps its permissions. */
    char *target = realpath(path, NULL);
    file->path = target ? target : memory_format("%s", path);
    file->descriptor = open_nameless(file);
    if (file->descriptor < 0) {
        fail(error, path);
        files_abandon(file);
        return false;
    }
    file->handle = memory_format("/proc/self/fd/%d", file->descriptor);
    if (exists) fchmod(file->descriptor, old.st_mode & 0777);
    return true;
}

/* For file systems on which a nameless file cannot be given a name. */
static bool copy_to(const StagedFile *file, const char *path) {
    struct stat status;
    if (fstat(file->descriptor, &status) != 0) return false;
    const int copy = open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, status.st_mode & 0777);
    if (copy < 0) return false;
    off_t done = 0;
    while (done < status.st_size &&
           sendfile(copy, file->descriptor, &done, (size_t)(status.st_size - done)) > 0) {
    }
    const bool ok = done == status.st_size && fsync(copy) == 0;
    close(copy);
    return ok;
}

static void flush_folder_of(const char *path) {
    char *folder = paths_folder(path);
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    free(folder);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

bool files_publish(StagedFile *file, Error *error) {
    char *hidden = hidden_name(file);
    const bool ok = (fsync(file->descriptor) == 0 &&
                     (linkat(AT_FDCWD, file->handle, AT_FDCWD, hidden, AT_SYMLINK_FOLLOW) == 0 ||
                      copy_to(file, hidden)) &&
                     rename(hidden, file->path) == 0) ||
                    fail(error, file->path);
    if (ok)
        flush_folder_of(file->path);
    else
        unlink(hidden);
    free(hidden);
    files_abandon(file);
    return ok;
}

void files_abandon(StagedFile *file) {
    if (file->descriptor >= 0) close(file->descriptor);
    free(file->path);
    free(file->handle);
    *file = (StagedFile){.descriptor = -1};
}
