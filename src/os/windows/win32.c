#include "os/windows/win32.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

#include "os/memory.h"

static const wchar_t LONG_DRIVE[] = L"\\\\?\\", LONG_SHARE[] = L"\\\\?\\UNC\\";

wchar_t *win32_wide(const char *text) {
    const int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = NEW(wchar_t, size);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

char *win32_narrow(const wchar_t *text) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = NEW(char, size);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return !wcsncmp(text, start, wcslen(start));
}

wchar_t *win32_path(const char *path) {
    SCOPED wchar_t *given = win32_wide(path);
    const DWORD size = GetFullPathNameW(given, 0, NULL, NULL);
    SCOPED wchar_t *full = NEW(wchar_t, size + 1);
    GetFullPathNameW(given, size, full, NULL);
    const bool ready = !*full || starts_with(full, LONG_DRIVE) || starts_with(full, L"\\\\.\\");
    const bool share = !ready && starts_with(full, L"\\\\");
    wchar_t *whole = NEW(wchar_t, size + COUNT_OF(LONG_SHARE));
    return wcscat(wcscpy(whole, ready ? L"" : share ? LONG_SHARE : LONG_DRIVE), share ? full + 2 : full);
}

char *win32_narrow_path(const wchar_t *path) {
    const bool share = starts_with(path, LONG_SHARE);
    const wchar_t *prefix = share ? LONG_SHARE : starts_with(path, LONG_DRIVE) ? LONG_DRIVE : L"";
    SCOPED char *rest = win32_narrow(path + wcslen(prefix));
    for (char *slash = rest; (slash = strchr(slash, '\\'));) *slash = '/';
    return memory_format("%s%s", share ? "//" : "", rest);
}

static int errno_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_NOT_READY: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_PRIVILEGE_NOT_HELD: return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_PARAMETER: return EINVAL;
    case ERROR_LOCK_VIOLATION: return EWOULDBLOCK;
    case ERROR_FILE_TOO_LARGE: return EFBIG;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY: return ENOTEMPTY;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_NOT_SAME_DEVICE: return EXDEV;
    case ERROR_BAD_EXE_FORMAT: return ENOEXEC;
    case ERROR_TOO_MANY_OPEN_FILES: return EMFILE;
    default: return EIO;
    }
}

bool win32_check(BOOL succeeded) {
    if (!succeeded) errno = errno_of(GetLastError());
    return succeeded;
}

HANDLE win32_open(const char *path, DWORD access, DWORD disposition) {
    static const struct {
        const char *name;
        DWORD id;
    } STREAMS[] = {{"/dev/stdin", STD_INPUT_HANDLE},
                   {"/dev/stdout", STD_OUTPUT_HANDLE},
                   {"/dev/stderr", STD_ERROR_HANDLE}};
    HANDLE handle, self = GetCurrentProcess();
    for (int i = 0; i < COUNT_OF(STREAMS); i++) {
        if (strcmp(path, STREAMS[i].name) != 0) continue;
        HANDLE stream = GetStdHandle(STREAMS[i].id);
        return win32_check(DuplicateHandle(self, stream, self, &handle, 0, FALSE, DUPLICATE_SAME_ACCESS))
                   ? handle
                   : NULL;
    }
    SCOPED wchar_t *wide = win32_path(strcmp(path, "/dev/null") != 0 ? path : "//./NUL");
    /* Only with this flag does a folder open. */
    const DWORD flags = access & (GENERIC_READ | GENERIC_WRITE) ? 0 : FILE_FLAG_BACKUP_SEMANTICS;
    handle = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                         disposition, flags, NULL);
    if (win32_check(handle != INVALID_HANDLE_VALUE)) return handle;
    const DWORD attributes = GetFileAttributesW(wide);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY) errno = EISDIR;
    return NULL;
}
