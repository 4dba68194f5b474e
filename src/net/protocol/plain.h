/* Text from the other end of a connection, which must stay text on a terminal and on the screen. */
#pragma once

#include <cJSON.h>
#include <stddef.h>

#include "os/error.h"

enum { PILOT_NAME_SIZE = 32 };

/* UTF-8 with no control character, and none that turns the direction of writing. */
bool plain_text(const char *text, size_t length);
/* Every key and string in it is. */
bool plain_json(const cJSON *node);
/* Puts '?' in place of what is not. */
void plain_make(char *text);

/* A pilot's name has Latin letters, digits, and single spaces or - _ . ' between them. */
bool plain_check_name(const char *name, Error *error);
/* The form in which two names are compared. */
typedef struct {
    char text[PILOT_NAME_SIZE];
} FoldedName;

FoldedName plain_fold_name(const char *name);
