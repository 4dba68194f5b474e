/* Data that a player can add to. A file in the settings folder that has a shipped file's name and form is
 * read after it. A world keeps the text of each such file that it has read, and its saves and recordings hold
 * them. Whoever reads the data hashes its figures in save/fingerprint.c. */
#pragma once

#include "base/archive.h"
#include "base/ini.h"

enum { ADDITION_MAX = 32, ADDITION_NAME_SIZE = 96 };

typedef struct {
    char name[ADDITION_NAME_SIZE]; /* within the settings folder */
    char *text;
} Addition;

/* It starts zeroed. A world's is `setup.source.additions`. */
typedef struct {
    Addition files[ADDITION_MAX];
    int count;
    bool
        sealed; /* the settings folder is left alone. Otherwise a file there replaces the one that is held. */
} Additions;

/* Reads the shipped file of this name, such as "economy.ini", and then the player's, in which no section is
 * required. With NULL for `additions` the player's file is read and not kept. */
bool additions_read(Additions *additions, const char *name, const IniRule *rules, void *context,
                    Error *error);
/* Only the player's file. `*text` is NULL if there is none, and lasts until that file is next asked for. */
bool additions_text(Additions *additions, const char *name, const char **text, Error *error);

void additions_describe(Archive archive, Additions *additions);
void additions_free(Additions *additions);
