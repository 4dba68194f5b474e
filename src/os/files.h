/* Files and folders. Every error names the path. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "os/error.h"

bool files_exist(const char *path);
bool files_is_folder(const char *path);
bool files_is_special(const char *path); /* it is there, and is no ordinary file: a folder, pipe or device */
/* Fails, as wrong usage, if writing `output` would replace `other`, by whatever name or link. Either may be
 * NULL. */
bool files_check_distinct(const char *output, const char *other, Error *error);

typedef enum { STREAM_READ, STREAM_WRITE } StreamDirection;

/* As fopen(), in binary. /dev/stdin, /dev/stdout and /dev/null mean the same on every system. */
FILE *files_open_stream(const char *path, StreamDirection direction);

/* Reads a file or a pipe, and refuses one of more than `limit` bytes. The new block has a zero byte after
 * the contents. `size` may be NULL. */
char *files_read(const char *path, size_t limit, size_t *size, Error *error);

/* Writes a file so that a crash, a kill or a full disk leaves either the old contents or the new. A device
 * or a pipe, such as /dev/stdout, is simply written to. */
bool files_replace(const char *path, const void *data, size_t size, Error *error);

/* Makes an empty file that only this user can read, unless there is a file already. It stays so when it is
 * replaced. */
bool files_make_private(const char *path, Error *error);

/* Makes the folders that lead to `path`; with a final '/', `path` itself too. */
bool files_make_parents(const char *path, Error *error);

/* Unlike stdio's, these do the same on every system. They leave the cause of a failure in errno. */
bool files_remove(const char *path);                       /* or an empty folder */
bool files_rename(const char *path, const char *new_path); /* replaces any file of that name */
bool files_link(const char *path, const char *link);       /* gives a file a second name, anywhere */

typedef struct FileList {
    char **paths; /* "FOLDER/NAME", in byte order */
    int count;
} FileList;

/* Lists the entries whose names end in `suffix`, in any letter case, leaving out hidden ones. A folder that
 * does not exist is empty. */
bool files_list(const char *folder, const char *suffix, FileList *list, Error *error);
void files_list_add(FileList *list, const char *path); /* copies it to the end */
void files_list_free(FileList *list);
#define SCOPED_LIST __attribute__((cleanup(files_list_free))) /* as SCOPED, for a FileList that is set */

/* An open file. */
typedef struct File File;

File *file_open(const char *path, Error *error);   /* to read */
File *file_update(const char *path, Error *error); /* to read and write; made if missing */
/* Holds an exclusive lock on `path`, made if missing, until it is closed or the program ends. It does not
 * wait: after a failure, `*held` says whether the cause is that someone else has it. */
File *file_lock(const char *path, bool *held, Error *error);
/* For reading and then replacing a file that other programs may too: waits for the lock on PATH.lock. */
File *file_lock_beside(const char *path, Error *error);
/* A new file that is written in steps and takes its name only when it is whole. Until then it has none, so
 * closing it, or even a kill, leaves nothing behind. */
File *file_stage(const char *path, Error *error);
/* By which a library can open it meanwhile. On Windows that takes a real name, which a kill leaves behind. */
const char *file_staged_path(File *file);
bool file_publish(File *file, Error *error); /* flushes it to the disk and puts it in place of `path` */
void file_close(File *file);                 /* ignores NULL */

/* These fail with -1 or false, and leave the cause in errno. Any thread may call them. */
int64_t file_size(const File *file);
int64_t file_read_at(const File *file, void *data, size_t size, int64_t offset); /* fewer bytes at the end */
bool file_write_at(File *file, const void *data, size_t size, int64_t offset);
bool file_resize(File *file, int64_t size);
bool file_flush(File *file); /* to the disk */
