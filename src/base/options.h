/* Command lines: tables of subcommands and options, which also give --help. A negative number is a value or
 * an argument wherever a positive one would be, which is why getopt is no use here. */
#pragma once

#include "base/field.h"

typedef struct Subcommand Subcommand;

/* What follows the subcommand's name. After options_parse(), only the bare arguments remain. */
typedef struct {
    const char *program;
    const Subcommand *subcommand;
    char **values;
    int count;
    bool helped; /* --help was printed, and nothing else should happen */
    void (*show_error)(
        const char *message); /* if the subcommand sets it: called after a failure is printed */
} Arguments;

struct Subcommand {
    const char *name;
    const char *usage; /* after the name, as in "[FILE]" */
    const char *summary;
    int min_arguments, max_arguments;
    bool (*run)(Arguments *arguments, Error *error);
};

typedef struct {
    const char *name, *summary;
    const Subcommand *const *subcommands; /* ends with NULL */
    const Subcommand *fallback;           /* runs when none is named; may be NULL */
} Program;

/* `tables` ends with NULL, and each table with a zeroed Field. Returns false on wrong usage and after
 * --help; the subcommand then returns false at once. */
bool options_parse(Arguments *arguments, const Field *const *tables, Error *error);

/* Reads "WxH", each from 1 to `limit`. */
bool options_size(const char *text, int limit, int *width, int *height, Error *error);

/* The whole of a main(): runs the subcommand, prints its error and returns the exit status. */
int options_main(const Program *program, int argc, char **argv);
