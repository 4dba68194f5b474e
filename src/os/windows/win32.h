/* The Windows API, and the translations between its ways and the program's: text, paths and errors. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdbool.h>

/* Each returns a new string. */
wchar_t *win32_wide(const char *text);
char *win32_narrow(const wchar_t *text);
wchar_t *win32_path(const char *path);        /* in the form that has no limit on its length */
char *win32_narrow_path(const wchar_t *path); /* in the usual form, with forward slashes */

/* Returns whether a call succeeded and, if it did not, puts the cause in errno. */
bool win32_check(BOOL succeeded);

/* Opens a file, folder or device, and leaves others free to read, write, rename and remove it. The names of
 * files_open_stream() are understood. NULL, with errno, if it cannot. */
HANDLE win32_open(const char *path, DWORD access, DWORD disposition);
