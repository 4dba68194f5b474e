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

struct File {
    int descriptor;
    char *path; /* if staged: the name that it will take */
    char staged_path[32];
};

static bool fail(Error *error, const char *path) { return error_set(error, "%s: %s", path, strerror(errno)); }

bool files_exist(const char *path) { return access(path, F_OK) == 0; }

bool files_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool files_is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

/* A file that is not there yet is known by its folder and its name. */
static bool is_same(const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) == 0)
        return !files_is_special(a) && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
               first.st_ino == second.st_ino;
    SCOPED char *a_folder = paths_folder(a), *b_folder = paths_folder(b);
    SCOPED char *a_real = paths_real(a_folder), *b_real = paths_real(b_folder);
    return !strcmp(paths_name(a), paths_name(b)) && !strcmp(a_real, b_real);
}

bool files_check_distinct(const char *output, const char *other, Error *error) {
    return !output || !other || !is_same(output, other) ||
           error_usage(error, "%s: that file is in use by this command; give the output another name",
                       output);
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

bool files_replace(const char *path, const void *data, size_t size, Error *error) {
    if (files_is_special(path)) {
        FILE *stream = fopen(path, "wbe");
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
    const int descriptor = open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600);
    return descriptor >= 0 ? close(descriptor) == 0 || fail(error, path)
                           : errno == EEXIST || fail(error, path);
}

bool files_make_parents(const char *path, Error *error) {
    SCOPED char *folder = memory_format("%s", path);
    bool ok = true;
    for (char *slash = folder; ok && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        ok = files_is_folder(folder) || mkdir(folder, 0777) == 0 || errno == EEXIST || fail(error, folder);
        *slash = '/';
    }
    return ok;
}

bool files_rename(const char *path, const char *new_path) { return rename(path, new_path) == 0; }

bool files_link(const char *path, const char *link) {
    SCOPED char *target = paths_real(path);
    return symlink(target, link) == 0;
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
        SCOPED char *path = memory_format("%s%s%s", folder, slash, name);
        files_list_add(list, path);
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

static File *file_of(int descriptor, const char *path, Error *error) {
    if (descriptor < 0) {
        fail(error, path);
        return NULL;
    }
    File *file = NEW(File, 1);
    file->descriptor = descriptor;
    return file;
}

/* Opening a pipe would otherwise wait for a writer. */
File *file_open(const char *path, Error *error) {
    return file_of(open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), path, error);
}

File *file_update(const char *path, Error *error) {
    return file_of(open(path, O_CREAT | O_RDWR | O_CLOEXEC, 0666), path, error);
}

File *file_lock(const char *path, bool *held, Error *error) {
    File *file = file_update(path, error);
    *held = false;
    if (!file || flock(file->descriptor, LOCK_EX | LOCK_NB) == 0) return file;
    *held = errno == EWOULDBLOCK;
    error_set(error, "%s: %s", path, *held ? "in use by another running program" : strerror(errno));
    file_close(file);
    return NULL;
}

File *file_lock_beside(const char *path, Error *error) {
    SCOPED char *lock_path = memory_format("%s.lock", path);
    File *file = files_make_parents(path, error) ? file_update(lock_path, error) : NULL;
    while (file && flock(file->descriptor, LOCK_EX) != 0 && errno == EINTR) continue;
    return file;
}

void file_close(File *file) {
    if (!file) return;
    close(file->descriptor);
    free(file->path);
    free(file);
}

int64_t file_size(const File *file) { return lseek(file->descriptor, 0, SEEK_END); }

int64_t file_read_at(const File *file, void *data, size_t size, int64_t offset) {
    return pread(file->descriptor, data, size, offset);
}

bool file_write_at(File *file, const void *data, size_t size, int64_t offset) {
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            pwrite(file->descriptor, (const char *)data + done, size - done, offset + (off_t)done);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

bool file_resize(File *file, int64_t size) { return ftruncate(file->descriptor, size) == 0; }

bool file_flush(File *file) { return fsync(file->descriptor) == 0; }

/* A hidden name beside the file that no other running thread uses. */
static char *hidden_name(const char *path) {
    const char *name = paths_name(path);
    char *hidden = memory_format("%.*s.%.200s.%d.partial", (int)(name - path), path, name, gettid());
    unlink(hidden);
    return hidden;
}

static int open_nameless(const char *path) {
    SCOPED char *folder = paths_folder(path);
    int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor >= 0) return descriptor;
    SCOPED char *hidden = hidden_name(path);
    descriptor = open(hidden, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor >= 0) unlink(hidden);
    return descriptor;
}

File *file_stage(const char *path, Error *error) {
    if (files_is_special(path)) {
        error_set(error, "%s: not a regular file", path);
        return NULL;
    }
    /* A link keeps pointing at the file, which keeps its permissions. */
    char *target = paths_real(path);
    File *file = file_of(open_nameless(target), path, error);
    if (!file) {
        free(target);
        return NULL;
    }
    file->path = target;
    snprintf(file->staged_path, sizeof file->staged_path, "/proc/self/fd/%d", file->descriptor);
    struct stat old;
    if (stat(path, &old) == 0) fchmod(file->descriptor, old.st_mode & 0777);
    return file;
}

const char *file_staged_path(const File *file) { return file->staged_path; }

/* For file systems on which a nameless file cannot be given a name. */
static bool copy_to(const File *file, const char *path) {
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
    SCOPED char *folder = paths_folder(path);
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

bool file_publish(File *file, Error *error) {
    SCOPED char *hidden = hidden_name(file->path);
    const bool ok = (file_flush(file) &&
                     (linkat(AT_FDCWD, file->staged_path, AT_FDCWD, hidden, AT_SYMLINK_FOLLOW) == 0 ||
                      copy_to(file, hidden)) &&
                     rename(hidden, file->path) == 0) ||
                    fail(error, file->path);
    if (ok)
        flush_folder_of(file->path);
    else
        unlink(hidden);
    return ok;
}
