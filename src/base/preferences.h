/* The INI files in the configuration folder that both the player and the program write. A faulty line costs
 * only itself, and several running programs can each save their own changes. */
#pragma once

#include "base/text.h"
#include "os/files.h"

typedef struct {
    const char *name;     /* of the file */
    int version;          /* the newest that its `version` key may give */
    const char *sections; /* joined by '|' */
    /* `section` is an index of those, or -1 under any other heading or none. The error gives only the cause,
     * and leaves the values as they were. */
    bool (*store)(void *values, int section, const char *key, const char *value, Error *error);
} PreferenceFile;

/* Lays every good line over the values. It fails if any is faulty, and names the first. `path` is the name
 * that errors give. */
bool preferences_read(const PreferenceFile *file, void *values, const char *path, const char *text,
                      size_t size, Error *error);
/* The same from the player's file, if there is one. */
bool preferences_load(const PreferenceFile *file, void *values, Error *error);

/* Locks the file and loads it, so that changes can be laid over what others have saved. A faulty file is
 * first copied to NAME.damaged, and one from a newer version is refused. Returns the lock, or NULL. */
File *preferences_begin(const PreferenceFile *file, void *values, Error *error);
/* Replaces the file, and releases the lock and the text. */
bool preferences_commit(const PreferenceFile *file, File *lock, TextBuffer text, Error *error);
