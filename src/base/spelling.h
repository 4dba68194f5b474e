/* Finds what a mistyped word was meant to be: offer each candidate in turn, then read `nearest`.
 *
 *     Spelling spelling = {.word = typed};
 *     for (...) spelling_offer(&spelling, names[i]);
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *word;
    const char *nearest; /* the first of the best candidates so far; not copied */
    int distance;        /* its edits from `word`, ignoring letter case; swapping two letters is one */
} Spelling;

void spelling_offer(Spelling *spelling, const char *candidate);
/* Whether `nearest` is likely what was meant: a few edits away, or one of the two begins with the other. */
bool spelling_is_close(const Spelling *spelling);

/* A table of records that begin with their names. */
typedef struct {
    const char *first_name;
    size_t stride;
    int count;
} NameTable;

#define NAME_TABLE(records, count) ((NameTable){(records)[0].name, sizeof *(records), count})

static inline const char *names_at(NameTable table, int index) {
    return table.first_name + (size_t)index * table.stride;
}

/* Ignores letter case. The last that matches, or -1. */
int names_find(NameTable table, const char *name);
