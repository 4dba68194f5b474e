/* Careers and named saves, in the player's data folder. A save is replaced whole or not at all, and one that
 * is newer is reported and left as it is. A career also keeps copies of its last few saves, NAME.save.1 being
 * the latest. */
#pragma once

#include "sim/vehicle.h"

enum { CAREER_COPIES = 4 };

typedef enum { SAVE_CAREER, SAVE_FLIGHT } SaveKind;

typedef struct {
    char name[NAME_SIZE];
    char summary[SENTENCE_SIZE]; /* "Apprentice II, 3.5 t, 2140 credits, at Thebit", or why it cannot be read
                                  */
    double saved_s;              /* seconds since 1970 */
    bool broken;
} SaveEntry;

/* The latest first. Free the array. */
SaveEntry *saves_list(SaveKind kind, int *count);

/* A new string. Names may have letters, digits, spaces and - _ . ' and their letter case does not matter. */
char *saves_path(SaveKind kind, const char *name, Error *error);
bool saves_write(const Vehicle *vehicle, const char *path, Error *error);
/* Fails if the file is there and is damaged or newer. */
bool saves_check_replaceable(const char *path, Error *error);
/* As state_resume(). In place of a damaged career it opens the latest good copy, keeps the damaged file under
 * another name, and says so in the vehicle's messages. */
World *saves_read(const char *path, const TerrainOptions *terrain, Error *error);
