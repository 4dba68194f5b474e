/* Finds what a mistyped word was meant to be: offer each candidate in turn, then read `nearest`.
 *
 *     Spelling spelling = {.word = typed};
 *     for (...) spelling_offer(&spelling, names[i]);
 */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *word;
    const char *nearest; /* the first of the best candidates so far; not copied */
    int distance;        /* its edits from `word`, ignoring letter case; swapping two letters is one */
} Spelling;

void spelling_offer(Spelling *spelling, const char *candidate);
/* Whether `nearest` is likely what was meant: a few edits away, or one of the two begins with the other. */
bool spelling_is_close(const Spelling *spelling);
