/* The calls of files.h and system.h that take names. */
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "os/system.h"
#include "os/windows/win32.h"

#include <sddl.h>

/* A virus scanner or the search index may hold a new file for a moment. */
enum { RENAME_TRIES = 20, RENAME_PAUSE_MS = 10 };

SystemEntry system_entry(const char *path) {
    HANDLE handle = win32_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!handle) return (SystemEntry){SYSTEM_MISSING};
    BY_HANDLE_FILE_INFORMATION facts;
    const bool on_disk = GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &facts);
    CloseHandle(handle);
    if (!on_disk) return (SystemEntry){SYSTEM_DEVICE};
    return (SystemEntry){facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? SYSTEM_FOLDER : SYSTEM_FILE,
                         facts.dwVolumeSerialNumber,
                         (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow};
}

bool system_make_folder(const char *path) {
    SCOPED wchar_t *wide = win32_path(path);
    return win32_check(CreateDirectoryW(wide, NULL));
}

/* The owner alone has access, and nothing is inherited from the folder. */
bool system_make_private(const char *path) {
    SECURITY_ATTRIBUTES security = {sizeof security};
    if (!win32_check(ConvertStringSecurityDescriptorToSecurityDescriptorW(
            L"D:P(A;;FA;;;OW)", SDDL_REVISION_1, &security.lpSecurityDescriptor, NULL)))
        return false;
    SCOPED wchar_t *wide = win32_path(path);
    HANDLE handle = CreateFileW(wide, GENERIC_WRITE, 0, &security, CREATE_NEW, 0, NULL);
    const bool ok = win32_check(handle != INVALID_HANDLE_VALUE) && CloseHandle(handle);
    LocalFree(security.lpSecurityDescriptor);
    return ok;
}

bool system_list(const char *folder, FileList *names) {
    SCOPED char *everything = memory_format("%s/*", folder);
    SCOPED wchar_t *pattern = win32_path(everything);
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(pattern, &found);
    if (!win32_check(search != INVALID_HANDLE_VALUE)) return false;
    do {
        SCOPED char *name = win32_narrow(found.cFileName);
        files_list_add(names, name);
    } while (FindNextFileW(search, &found));
    FindClose(search);
    return true;
}

FILE *files_open_stream(const char *path, StreamDirection direction) {
    const bool reading = direction == STREAM_READ;
    HANDLE handle = reading ? win32_open(path, GENERIC_READ, OPEN_EXISTING)
                            : win32_open(path, GENERIC_WRITE, CREATE_ALWAYS);
    return handle ? _fdopen(_open_osfhandle((intptr_t)handle, _O_BINARY), reading ? "rb" : "wb") : NULL;
}

bool files_remove(const char *path) {
    SCOPED wchar_t *wide = win32_path(path);
    return win32_check(DeleteFileW(wide) || (files_is_folder(path) && RemoveDirectoryW(wide)));
}

/* In one step, even over a file that is open. It needs NTFS, and MinGW's headers lack its names. */
static bool rename_as_posix(const char *path, const wchar_t *new_path) {
    enum { FILE_RENAME_INFO_EX = 22, REPLACE_IF_EXISTS = 1, POSIX_SEMANTICS = 2 };
    HANDLE handle = win32_open(path, DELETE, OPEN_EXISTING);
    if (!handle) return false;
    const DWORD name_bytes = (DWORD)(wcslen(new_path) * sizeof *new_path);
    const DWORD size = (DWORD)sizeof(FILE_RENAME_INFO) + name_bytes;
    SCOPED FILE_RENAME_INFO *request = memory_zeroed(1, size);
    memcpy(request, &(DWORD){REPLACE_IF_EXISTS | POSIX_SEMANTICS}, sizeof(DWORD));
    request->FileNameLength = name_bytes;
    memcpy((char *)request + offsetof(FILE_RENAME_INFO, FileName), new_path, name_bytes);
    const bool ok =
        SetFileInformationByHandle(handle, (FILE_INFO_BY_HANDLE_CLASS)FILE_RENAME_INFO_EX, request, size);
    CloseHandle(handle);
    return ok;
}

/* Elsewhere a file that is open cannot be replaced, but can be moved out of the way. */
static bool rename_in_two_steps(const char *path, const wchar_t *from, const wchar_t *to) {
    SCOPED char *aside_path = memory_format("%s.old", path);
    SCOPED wchar_t *aside = win32_path(aside_path);
    if (!win32_check(MoveFileW(to, aside))) return false;
    const bool ok = win32_check(MoveFileExW(from, to, MOVEFILE_WRITE_THROUGH));
    if (ok)
        DeleteFileW(aside);
    else
        MoveFileW(aside, to);
    return ok;
}

bool files_rename(const char *path, const char *new_path) {
    SCOPED wchar_t *from = win32_path(path), *to = win32_path(new_path);
    for (int i = 0; i < RENAME_TRIES; i++) {
        if (rename_as_posix(path, to) ||
            win32_check(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)))
            return true;
        if (errno != EACCES) return false;
        Sleep(RENAME_PAUSE_MS);
    }
    const DWORD attributes = GetFileAttributesW(to);
    const bool replaceable = !(attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY));
    return replaceable && rename_in_two_steps(path, from, to);
}

/* A symbolic link needs a privilege, and a hard one the same volume. */
bool files_link(const char *path, const char *link) {
    SCOPED wchar_t *from = win32_path(path), *to = win32_path(link);
    return win32_check(CreateHardLinkW(to, from, NULL) || CopyFileW(from, to, TRUE));
}
