/* Whole files and folders. Every error names the path. */
#pragma once

#include <stddef.h>

#include "os/error.h"

bool files_exist(const char *path);
bool files_is_folder(const char *path);

/* Reads a file or a pipe, and refuses one of more than `limit` bytes. The new block has a zero byte after
 * the contents. `size` may be NULL. */
char *files_read(const char *path, size_t limit, size_t *size, Error *error);

/* Writes a file so that a crash, a kill or a full disk leaves either the old contents or the new. A device
 * or a pipe, such as /dev/stdout, is simply written to. */
bool files_replace(const char *path, const void *data, size_t size, Error *error);

/* Makes the folders that lead to `path`; with a final '/', `path` itself too. */
bool files_make_parents(const char *path, Error *error);

/* Takes an exclusive lock on `path`, made if missing, without waiting. Returns a handle for files_unlock(),
 * or -1 with `*held` saying whether the cause is that someone else has it. It ends with the program. */
int files_lock(const char *path, bool *held, Error *error);
void files_unlock(int handle); /* ignores -1 */

typedef struct {
    char **paths; /* "FOLDER/NAME", in byte order */
    int count;
} FileList;

/* Lists the entries whose names end in `suffix`, in any letter case, leaving out hidden ones. A folder that
 * does not exist is empty. */
bool files_list(const char *folder, const char *suffix, FileList *list, Error *error);
void files_list_add(FileList *list, const char *path); /* copies it to the end */
void files_list_free(FileList *list);

/* A file that is written in steps and takes its name only when it is whole. Until then it has no name, so
 * even a kill leaves nothing behind. */
typedef struct {
    int descriptor;
    char *path;   /* the name it will take */
    char *handle; /* opens it meanwhile */
} StagedFile;

bool files_stage(StagedFile *file, const char *path, Error *error);
/* Flushes it to the disk and puts it in place of `path`. Either call releases `file`. */
bool files_publish(StagedFile *file, Error *error);
void files_abandon(StagedFile *file);
