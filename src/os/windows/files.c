/* An open File. */
#include "os/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "os/system.h"
#include "os/windows/win32.h"

enum { MOST_BYTES_AT_ONCE = 1 << 30 };

struct File {
    HANDLE handle;
    bool locked;
    char *path, *hidden; /* while it is staged: the name that it will take, and the one that it has */
    HANDLE remover;      /* through which Windows has been told to remove it when the program ends */
};

static File *file_of(HANDLE handle) {
    if (!handle) return NULL;
    File *file = NEW(File, 1);
    file->handle = handle;
    return file;
}

File *system_open(const char *path) { return file_of(win32_open(path, GENERIC_READ, OPEN_EXISTING)); }

File *system_update(const char *path) {
    return file_of(win32_open(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS));
}

static OVERLAPPED at(int64_t offset) {
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

/* Nobody else can read or write a locked byte, so this one is far past the end. */
#define LOCKED_BYTE (INT64_C(1) << 62)

static bool lock(File *file, DWORD flags) {
    OVERLAPPED place = at(LOCKED_BYTE);
    file->locked = win32_check(LockFileEx(file->handle, LOCKFILE_EXCLUSIVE_LOCK | flags, 0, 1, 0, &place));
    return file->locked;
}

bool system_try_lock(File *file) { return lock(file, LOCKFILE_FAIL_IMMEDIATELY); }
void system_await_lock(File *file) { lock(file, 0); }

void file_close(File *file) {
    if (!file) return;
    OVERLAPPED place = at(LOCKED_BYTE);
    if (file->locked) UnlockFileEx(file->handle, 0, 1, 0, &place); /* closing would, but not at once */
    CloseHandle(file->handle);
    if (file->remover) CloseHandle(file->remover);
    if (file->hidden) files_remove(file->hidden);
    free(file->path);
    free(file->hidden);
    free(file);
}

int64_t file_size(const File *file) {
    LARGE_INTEGER size;
    return win32_check(GetFileSizeEx(file->handle, &size)) ? size.QuadPart : -1;
}

static DWORD portion(size_t size) { return size < MOST_BYTES_AT_ONCE ? (DWORD)size : MOST_BYTES_AT_ONCE; }

int64_t file_read_at(const File *file, void *data, size_t size, int64_t offset) {
    OVERLAPPED place = at(offset);
    DWORD count = 0;
    const BOOL read = ReadFile(file->handle, data, portion(size), &count, &place);
    return win32_check(read || GetLastError() == ERROR_HANDLE_EOF) ? (int64_t)count : -1;
}

bool file_write_at(File *file, const void *data, size_t size, int64_t offset) {
    DWORD count = 0;
    for (size_t done = 0; done < size; done += count) {
        OVERLAPPED place = at(offset + (int64_t)done);
        if (!win32_check(
                WriteFile(file->handle, (const char *)data + done, portion(size - done), &count, &place)))
            return false;
    }
    return true;
}

bool file_resize(File *file, int64_t size) {
    FILE_END_OF_FILE_INFO end = {{.QuadPart = size}};
    return win32_check(SetFileInformationByHandle(file->handle, FileEndOfFileInfo, &end, sizeof end));
}

bool file_flush(File *file) { return win32_check(FlushFileBuffers(file->handle)); }

static bool mark_for_removal(const File *file, bool marked) {
    FILE_DISPOSITION_INFO disposition = {marked};
    return win32_check(
        SetFileInformationByHandle(file->remover, FileDispositionInfo, &disposition, sizeof disposition));
}

/* Those that a file only inherits from its folder, its successor inherits too. */
static void copy_permissions(const char *path, const char *successor) {
    SCOPED wchar_t *from = win32_path(path), *to = win32_path(successor);
    DWORD size = 0;
    GetFileSecurityW(from, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    SCOPED void *security = memory_zeroed(size, 1);
    SECURITY_DESCRIPTOR_CONTROL control = 0;
    if (GetFileSecurityW(from, DACL_SECURITY_INFORMATION, security, size, &size) &&
        GetSecurityDescriptorControl(security, &control, &(DWORD){0}) && control & SE_DACL_PROTECTED)
        SetFileSecurityW(to, DACL_SECURITY_INFORMATION, security);
}

File *system_stage(const char *path, const char *hidden) {
    File *file = file_of(win32_open(hidden, GENERIC_READ | GENERIC_WRITE, CREATE_ALWAYS));
    if (!file) return NULL;
    copy_permissions(path, hidden);
    file->path = memory_format("%s", path);
    file->hidden = memory_format("%s", hidden);
    file->remover = win32_open(hidden, DELETE, OPEN_EXISTING);
    if (file->remover) mark_for_removal(file, true);
    return file;
}

/* Nobody can open a file that is marked, and stdio cannot open one that has a remover. */
static bool keep(File *file) {
    if (!file->remover) return true;
    if (!mark_for_removal(file, false)) return false;
    CloseHandle(file->remover);
    file->remover = NULL;
    return true;
}

const char *file_staged_path(File *file) {
    keep(file);
    return file->hidden;
}

bool file_publish(File *file, Error *error) {
    if (!file_flush(file) || !keep(file) || !files_rename(file->hidden, file->path))
        return error_set(error, "%s: %s", file->path, strerror(errno));
    free(file->hidden);
    file->hidden = NULL;
    return true;
}
