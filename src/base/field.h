/* A named, typed value that people write: an option, a key of an INI file or of a command. A table of fields
 * ends with a zeroed row, and points at the variables that it fills. */
#pragma once

#include <stddef.h>

#include "os/error.h"

enum { STRING_LIST_MAX = 64 };

typedef struct {
    const char *items[STRING_LIST_MAX];
    int count;
} StringList;

/* Exactly one target is set; it keeps its value when the field is not given. */
typedef struct {
    const char *key;
    int letter;               /* an option's short form, or 0 */
    const char *value, *help; /* for --help: the value's name, and what the option does */

    bool *flag;     /* on/off, yes/no, true/false or 1/0 */
    int *integer;   /* within min..max */
    double *number; /* `count` of them between commas, each within min..max */
    double min, max;
    int *choice; /* the index of one of `words`, which are joined by '|' */
    const char *words;
    char *text; /* a copy, in `size` bytes; longer text is an error */
    size_t size;
    const char **string; /* no copy: for the command line, which outlives its use */
    StringList *list;    /* the same, repeatable */
    /* Any other type. Its error gives only the cause. */
    bool (*parse)(const char *value, void *target, Error *error);
    void *target;

    bool *given;  /* optional: set when the field is there */
    int count;    /* 0 means 1 */
    bool degrees; /* the number is written in degrees, as min and max are, and stored in radians */
    bool required;
    bool repeats; /* text: each further line is added after a space. parse: it is called for each. */
} Field;

#define FIELD_TEXT(array) .text = (array), .size = sizeof(array)
/* An enum's address as the `int *` that tables take. The generic selection refuses a variable of another
 * size. */
#define ENUM_AT(address) _Generic(*(address), unsigned : (int *)(address), int : (int *)(address))
#define FIELD_ENUM(address, names) .choice = ENUM_AT(address), .words = (names)

/* Ignores letter case. NULL if there is none; `*nearest` is then the most alike key, or NULL if none is
 * close. */
const Field *field_find(const Field *fields, const char *key, const char **nearest);
/* The error gives only the cause, as in "takes on or off, not 'x'". */
bool field_store(const Field *field, const char *value, bool repeated, Error *error);

/* Of a word among words joined by '|', in any letter case; -1 if it is not there. */
int words_index(const char *words, const char *word);
/* Copies the word at an index; "" if there are too few. */
void words_at(const char *words, int index, char *word, size_t size);
