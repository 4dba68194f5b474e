/* One description of a struct serves to save it, load it and hash it, so the three cannot disagree. Numbers
 * come back bit for bit. On loading, a missing field keeps its value, and one of the wrong type or out of
 * range is a fault; after a fault every value is still within its range. */
#pragma once

#include <cJSON.h>
#include <stdint.h>

#include "base/field.h"
#include "base/spelling.h"
#include "math/quat.h"
#include "os/memory.h"

typedef enum { ARCHIVE_SAVE, ARCHIVE_LOAD, ARCHIVE_HASH } ArchiveMode;

typedef struct {
    ArchiveMode mode;
    uint64_t hash;
    const char *fault; /* the name of the first bad field, or NULL */
    int missing;       /* how many fields were not there to load */
} ArchivePass;

/* A place in the document: an object, or a list. */
typedef struct {
    ArchivePass *pass;
    cJSON *node;
    cJSON *next; /* in a list being loaded */
} Archive;

static inline bool archive_is_loading(Archive archive) { return archive.pass->mode == ARCHIVE_LOAD; }
/* For a field that is stored and hashed only while it is in use: whether to describe it. */
static inline bool archive_has(Archive archive, const char *name, bool in_use) {
    return archive_is_loading(archive) ? cJSON_GetObjectItemCaseSensitive(archive.node, name) != NULL
                                       : in_use;
}
void archive_refuse(Archive archive, const char *name);
/* Fails if the pass met a fault. */
bool archive_check(const ArchivePass *pass, Error *error);

Archive archive_object(Archive parent, const char *name);
/* Then call archive_item() `*count` times. */
Archive archive_list(Archive parent, const char *name, int *count, int capacity);
Archive archive_item(Archive *list);

#define ARCHIVE_NUMBER_LIMIT 1e15
void archive_numbers(Archive archive, const char *name, double *values, int count, double limit);
void archive_number(Archive archive, const char *name, double *value, double min, double max);
void archive_int(Archive archive, const char *name, int *value, int min, int max);
void archive_count(Archive archive, const char *name, int64_t *value); /* from 0 to the limit */
void archive_bits(Archive archive, const char *name, uint64_t *value);
void archive_bool(Archive archive, const char *name, bool *value);
void archive_text(Archive archive, const char *name, char *text, size_t size);
/* Text of any length, or NULL. Loading makes a new string. */
void archive_string(Archive archive, const char *name, char **text);
void archive_vec3(Archive archive, const char *name, Vec3 *value, double limit);
void archive_field(Archive archive, Field field); /* of one number */
/* An index, or -1. A name that the table no longer has loads as -1. */
void archive_name(Archive archive, const char *name, int *index, NameTable table);

/* An enum is stored as a name from an array that its values index. */
void archive_enum(Archive archive, const char *name, int *value, const char *const *names, int count);
#define ARCHIVE_ENUM(archive, name, address, names)                                                          \
    archive_enum(archive, name, ENUM_AT(address), names, COUNT_OF(names))
