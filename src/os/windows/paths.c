#include "os/paths.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "os/memory.h"
#include "os/system.h"
#include "os/windows/win32.h"

#include <shlobj.h>

enum { LONGEST_PATH = 32768 };

const char SYSTEM_SEPARATORS[] = "/\\", SYSTEM_PROGRAM_SUFFIX[] = ".exe";

size_t system_root_length(const char *path) {
    const size_t drive = isalpha((unsigned char)*path) && path[1] == ':' ? 2 : 0;
    return drive + (strspn(path + drive, SYSTEM_SEPARATORS) > 0);
}

bool system_same_name(const char *a, const char *b) {
    SCOPED wchar_t *first = win32_wide(a), *second = win32_wide(b);
    return CompareStringOrdinal(first, -1, second, -1, TRUE) == CSTR_EQUAL;
}

/* Settings follow the user from one computer to another. Gigabytes of terrain should not. */
char *system_user_folder(SystemFolder folder) {
    wchar_t *known = NULL;
    const HRESULT result =
        SHGetKnownFolderPath(folder == SYSTEM_CONFIG ? &FOLDERID_RoamingAppData : &FOLDERID_LocalAppData,
                             KF_FLAG_DONT_VERIFY, NULL, &known);
    char *path = win32_narrow_path(SUCCEEDED(result) ? known : L".");
    CoTaskMemFree(known);
    return path;
}

char *system_program_path(void) {
    SCOPED wchar_t *path = NEW(wchar_t, LONGEST_PATH);
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    return win32_narrow_path(path);
}

char *paths_real(const char *path) {
    HANDLE handle = win32_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!handle) return memory_format("%s", path);
    SCOPED wchar_t *real = NEW(wchar_t, LONGEST_PATH), *whole = win32_path(path);
    const bool followed = GetFinalPathNameByHandleW(handle, real, LONGEST_PATH, 0); /* not on every drive */
    CloseHandle(handle);
    return win32_narrow_path(followed ? real : whole);
}

/* These name devices in every folder, and with any extension. */
static bool is_device(const char *name) {
    static const char *const DEVICES[] = {"con", "prn", "aux", "nul"};
    size_t length = strcspn(name, ".");
    while (length > 0 && name[length - 1] == ' ') length--;
    for (int i = 0; length == 3 && i < COUNT_OF(DEVICES); i++)
        if (!strncasecmp(name, DEVICES[i], 3)) return true;
    return length == 4 && isdigit((unsigned char)name[3]) &&
           (!strncasecmp(name, "com", 3) || !strncasecmp(name, "lpt", 3));
}

bool paths_is_plain_name(const char *name) {
    return *name && *name != '.' && !strpbrk(name, "/\\:*?\"<>|") && !is_device(name);
}
