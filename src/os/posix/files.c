#include "os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/memory.h"
#include "os/paths.h"
#include "os/posix/kernel.h"
#include "os/system.h"

struct File {
    int descriptor;
    char *path, *hidden; /* if staged: the name that it will take, and the one on the way there */
    char staged_path[32];
};

SystemEntry system_entry(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (SystemEntry){SYSTEM_MISSING};
    const SystemEntryKind kind = S_ISREG(status.st_mode)   ? SYSTEM_FILE
                                 : S_ISDIR(status.st_mode) ? SYSTEM_FOLDER
                                                           : SYSTEM_DEVICE;
    return (SystemEntry){kind, (uint64_t)status.st_dev, status.st_ino};
}

bool system_make_folder(const char *path) { return mkdir(path, 0777) == 0; }

bool system_make_private(const char *path) {
    const int descriptor = open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600);
    return descriptor >= 0 && close(descriptor) == 0;
}

bool system_list(const char *folder, FileList *names) {
    DIR *directory = opendir(folder);
    if (!directory) return false;
    for (const struct dirent *entry; (entry = readdir(directory));) files_list_add(names, entry->d_name);
    closedir(directory);
    return true;
}

FILE *files_open_stream(const char *path, StreamDirection direction) {
    return fopen(path, direction == STREAM_READ ? "re" : "we");
}

bool files_remove(const char *path) { return remove(path) == 0; }

bool files_rename(const char *path, const char *new_path) { return rename(path, new_path) == 0; }

bool files_link(const char *path, const char *link) {
    SCOPED char *target = paths_real(path);
    return symlink(target, link) == 0;
}

static File *file_of(int descriptor) {
    if (descriptor < 0) return NULL;
    File *file = NEW(File, 1);
    file->descriptor = descriptor;
    return file;
}

/* Opening a pipe would otherwise wait for a writer. */
File *system_open(const char *path) { return file_of(open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)); }

File *system_update(const char *path) { return file_of(open(path, O_CREAT | O_RDWR | O_CLOEXEC, 0666)); }

bool system_try_lock(File *file) { return flock(file->descriptor, LOCK_EX | LOCK_NB) == 0; }

void system_await_lock(File *file) {
    while (flock(file->descriptor, LOCK_EX) != 0 && errno == EINTR) continue;
}

void file_close(File *file) {
    if (!file) return;
    close(file->descriptor);
    free(file->path);
    free(file->hidden);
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

bool file_flush(File *file) { return kernel_flush(file->descriptor); }

static int open_nameless(const char *path, const char *hidden) {
    SCOPED char *folder = paths_folder(path);
    int descriptor = kernel_open_nameless(folder);
    if (descriptor >= 0) return descriptor;
    descriptor = open(hidden, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor >= 0) unlink(hidden);
    return descriptor;
}

File *system_stage(const char *path, const char *hidden) {
    unlink(hidden);
    File *file = file_of(open_nameless(path, hidden));
    if (!file) return NULL;
    file->path = memory_format("%s", path);
    file->hidden = memory_format("%s", hidden);
    snprintf(file->staged_path, sizeof file->staged_path, "%s/%d", KERNEL_DESCRIPTORS, file->descriptor);
    struct stat old;
    if (stat(path, &old) == 0) fchmod(file->descriptor, old.st_mode & 0777);
    return file;
}

const char *file_staged_path(File *file) { return file->staged_path; }

/* For file systems on which a nameless file cannot be given a name. */
static bool copy_to(const File *file, const char *path) {
    enum { BLOCK_BYTES = 1 << 20 };
    struct stat status;
    if (fstat(file->descriptor, &status) != 0) return false;
    File *copy = file_of(open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, status.st_mode & 0777));
    SCOPED char *block = NEW(char, BLOCK_BYTES);
    bool ok = copy;
    for (int64_t done = 0, count; ok && done < status.st_size; done += count) {
        count = file_read_at(file, block, BLOCK_BYTES, done);
        ok = count > 0 && file_write_at(copy, block, (size_t)count, done);
    }
    ok = ok && file_flush(copy);
    file_close(copy);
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
    const char *hidden = file->hidden;
    const bool ok = (file_flush(file) &&
                     (linkat(AT_FDCWD, file->staged_path, AT_FDCWD, hidden, AT_SYMLINK_FOLLOW) == 0 ||
                      copy_to(file, hidden)) &&
                     rename(hidden, file->path) == 0) ||
                    error_set(error, "%s: %s", file->path, strerror(errno));
    if (ok)
        flush_folder_of(file->path);
    else
        unlink(hidden);
    return ok;
}
