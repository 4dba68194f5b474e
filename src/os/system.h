/* What the shared sources of this folder need from posix/ or windows/, which also hold the rest of each
 * module. Calls that fail leave the cause in errno. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct File File;
typedef struct FileList FileList;

typedef enum { SYSTEM_MISSING, SYSTEM_FILE, SYSTEM_FOLDER, SYSTEM_DEVICE /* or pipe */ } SystemEntryKind;

typedef struct {
    SystemEntryKind kind;
    uint64_t volume, number; /* the same for every name of one file */
} SystemEntry;

SystemEntry system_entry(const char *path); /* follows links */
bool system_make_folder(const char *path);
bool system_make_private(const char *path);            /* an empty file; EEXIST if there is one */
bool system_list(const char *folder, FileList *names); /* adds them all, in any order */

File *system_open(const char *path);
File *system_update(const char *path);
/* `hidden` is a name beside `path` that no other running program uses. */
File *system_stage(const char *path, const char *hidden);
bool system_try_lock(File *file); /* EWOULDBLOCK if it is held */
void system_await_lock(File *file);

extern const char SYSTEM_SEPARATORS[], SYSTEM_PROGRAM_SUFFIX[];
size_t system_root_length(const char *path); /* of "/" or "C:\"; 0 if the path is relative */
bool system_same_name(const char *a, const char *b);

typedef enum { SYSTEM_CONFIG, SYSTEM_DATA } SystemFolder;

/* Both return new strings. */
char *system_user_folder(SystemFolder folder);
char *system_program_path(void); /* empty if it cannot be known */

int system_process_id(void);

enum { SYSTEM_CACHE_LINE = 64 };
void *system_aligned(size_t bytes);
