#include "base/spelling.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "math/scalar.h"

enum { COMPARED_LETTERS = 63 };

static bool same(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }

static int compared_length(const char *word) { return min_int((int)strlen(word), COMPARED_LETTERS); }

/* The optimal string alignment distance. */
static int edits_between(const char *a, const char *b) {
    const int a_length = compared_length(a), b_length = compared_length(b);
    int edits[COMPARED_LETTERS + 1][COMPARED_LETTERS + 1];
    int last = 0;
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            last = i + j;
            if (i > 0 && j > 0) {
                last = min_int(edits[i - 1][j], edits[i][j - 1]) + 1;
                last = min_int(last, edits[i - 1][j - 1] + !same(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
                last = min_int(last, edits[i - 2][j - 2] + 1);
            edits[i][j] = last;
        }
    return last;
}

static bool one_begins_the_other(const char *a, const char *b) {
    const size_t shared = strlen(strlen(a) < strlen(b) ? a : b);
    return shared >= 3 && !strncasecmp(a, b, shared);
}

void spelling_offer(Spelling *spelling, const char *candidate) {
    int distance = edits_between(spelling->word, candidate);
    if (one_begins_the_other(spelling->word, candidate)) distance = min_int(distance, 2);
    if (spelling->nearest && distance >= spelling->distance) return;
    spelling->nearest = candidate;
    spelling->distance = distance;
}

bool spelling_is_close(const Spelling *spelling) {
    return spelling->nearest && spelling->distance <= 1 + compared_length(spelling->word) / 3;
}

int names_find(NameTable table, const char *name) {
    while (--table.count >= 0 && strcasecmp(name, names_at(table, table.count)) != 0) continue;
    return table.count;
}
