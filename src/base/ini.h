/* Reads and writes INI files by tables: one of the sections that a file may hold, and one of each section's
 * keys.
 *
 *     [base Purbach]        ; a section's name, and an optional label
 *     mass_kg = 1200        # within a line, ';' needs a space before it and '#' one on each side
 *
 * A byte order mark, line endings, indentation, quotes around a value and the letter case of names, keys and
 * choices make no difference. Anything unknown, repeated, missing or out of range is an error of the form
 * "FILE:LINE: KEY: cause". After an error, some targets may have been written. */
#pragma once

#include "base/field.h"
#include "base/text.h"

enum { INI_FILE_LIMIT = 1 << 20, INI_LINE_LIMIT = 196 }; /* bytes; a comment line may be any length */

typedef struct {
    const char *key, *value; /* as written */
    int line;
} IniEntry;

/* Valid only during the call that it is passed to. */
typedef struct {
    const char *file;
    const char *name, *label; /* as written; the label is "" if there is none */
    int line;
    const IniEntry *entries;
    int entry_count;
} IniSection;

/* One kind of section. Its `fields` are filled, then `read` is called; either may be NULL. A repeated section
 * usually has only `read`, which makes a new record and calls ini_fill(). */
typedef struct {
    const char *name; /* "" for keys that come before any section */
    const Field *fields;
    bool required;
    bool repeats; /* it may occur many times, and with a label */
    bool (*read)(const IniSection *section, void *context, Error *error);
} IniRule;

/* Each table ends with a zeroed row. Sections are read in the order of the file. */
bool ini_read(const char *path, const IniRule *rules, void *context, Error *error);
/* The same from memory. `file` is the name that errors give. */
bool ini_read_text(const char *file, const char *text, size_t size, const IniRule *rules, void *context,
                   Error *error);

typedef enum { INI_BLANK, INI_HEADING, INI_ENTRY } IniLineKind;
typedef struct {
    IniLineKind kind;
    const char *name, *value; /* a section's name and label, or a key and its value */
} IniLine;

/* Cuts up one line. After an error, which gives only the cause, just the kind is known. */
bool ini_parse_line(char *text, IniLine *line, Error *error);

bool ini_fill(const IniSection *section, const Field *fields, Error *error);

/* Adds "[HEADING]", unless that is NULL, and a line for each field as ini_fill() reads it. Numbers keep 15
 * digits. Empty text, a field that is not `given`, and types with a `parse` of their own are left out. */
void ini_write(TextBuffer *text, const char *heading, const Field *fields);

/* Puts "FILE:LINE: KEY: " before the error's message and returns false. If the key is NULL or absent, the
 * place is the section's heading. */
bool ini_blame(const IniSection *section, const char *key, Error *error);
/* Sets the error to this cause, at that place. */
bool ini_refuse(const IniSection *section, const char *key, Error *error, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* As ini_blame(), for one entry of a section whose keys are free. */
bool ini_blame_entry(const IniSection *section, const IniEntry *entry, Error *error);

bool ini_is_path(const char *name); /* it has a '/' or ends in ".ini" */
/* The path, as a new string, of the shipped file FOLDER/NAME.ini, where NAME may be in any letter case and
 * may be a path already. `kind` is what the error calls such a thing. */
char *ini_find(const char *folder, const char *kind, const char *name, Error *error);
