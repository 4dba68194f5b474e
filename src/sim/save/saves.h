/* Careers and named saves, in the player's data folder. A save is replaced whole or not at all, and one that
 * is damaged or newer is reported and left as it is. */
#pragma once

#include "sim/vehicle.h"

typedef enum { SAVE_CAREER, SAVE_FLIGHT } SaveKind;

typedef struct {
    char name[NAME_SIZE];
    char
        summary[SENTENCE_SIZE]; /* "Apprentice 2, 3.5 t, 2140 credits, at Thebit", or why it cannot be read */
    double saved_s;             /* seconds since 1970 */
    bool broken;
} SaveEntry;

/* The latest first. Free the array. */
SaveEntry *saves_list(SaveKind kind, int *count);

/* A new string. Names may have letters, digits, spaces and - _ . and their letter case does not matter. */
char *saves_path(SaveKind kind, const char *name, Error *error);
bool saves_write(const Vehicle *vehicle, const char *path, Error *error);
/* Fails if the file is there and is damaged or newer. */
bool saves_check_replaceable(const char *path, Error *error);
/* As state_load(). */
World *saves_read(const char *path, const TerrainOptions *terrain, Error *error);
