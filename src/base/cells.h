/* Tables as people and spreadsheets save them: lines that a quoted cell may span, and their cells. */
#pragma once

#include <stddef.h>

#include "os/error.h"

enum { MOST_CELLS = 1024, CELL_LINE_LIMIT = 1 << 16 };
#define CELL_SEPARATORS "\t;|, " /* a line that holds several is most likely divided by the first */

/* Gathers bytes into lines. It starts zeroed. */
typedef struct {
    char line[CELL_LINE_LIMIT + 1];
    long number; /* of the line on which that began, from 1 */

    size_t length;
    long lines_ended;
    char before;
} CellLines;

typedef enum { CELLS_MORE, CELLS_LINE, CELLS_WRONG } CellStep;

/* After CELLS_LINE the line is the caller's until the next byte. Errors start "line NUMBER". */
CellStep cells_take_byte(CellLines *lines, char byte, Error *error);
CellStep cells_take_end(CellLines *lines, Error *error); /* gives the last line, which may be empty */

/* A line's cells, trimmed and without their quotes. */
typedef struct {
    char *cells[MOST_CELLS];
    int count; /* up to the last that is not empty */
} CellRow;

/* The row points into the new string. With a separator of 0, the line is one cell. */
char *cells_split(const char *line, char separator, CellRow *row);
const char *cells_at(const CellRow *row, int index); /* empty beyond the row */
/* The first of `wanted` outside quoted cells, or the line's end; NULL if a quote is not closed. A quote
 * within a cell, such as that of arc seconds, opens nothing. */
const char *cells_find_unquoted(const char *text, const char *wanted);

/* Reads a number with a decimal point or comma, and moves past it and any spaces. The E of "30E" is no
 * exponent. */
bool cells_take_number(const char **text, double *value);
