#include "base/cells.h"

#include <ctype.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "os/memory.h"

enum { NUMBER_LIMIT = 64 };
static const char OPEN_QUOTE[] = "a quote is never closed";

/* Past the quoted cell that starts at `text`; NULL if it is not closed. */
static const char *quoted_end(const char *text) {
    while (text && *text == '"') {
        text = strchr(text + 1, '"');
        if (text) text++;
    }
    return text;
}

const char *cells_find_unquoted(const char *text, const char *wanted) {
    for (bool cell_starts = true;; cell_starts = strchr(CELL_SEPARATORS, *text++) != NULL) {
        if (cell_starts) text = quoted_end(text);
        if (!text || strchr(wanted, *text)) return text;
    }
}

char *cells_split(const char *line, char separator, CellRow *row) {
    char *copy = memory_format("%s", line), *cell = copy;
    row->count = 0;
    for (int i = 0; cell && i < MOST_CELLS; i++) {
        cell += strspn(cell, " ");
        const char *closed = quoted_end(cell);
        char *end = separator ? strchr(closed ? closed : cell, separator) : NULL;
        if (end) *end++ = '\0';
        cell = text_trim(cell);
        const size_t length = strlen(cell);
        if (length > 1 && *cell == '"' && cell[length - 1] == '"') {
            cell[length - 1] = '\0';
            cell = text_trim(cell + 1);
        }
        row->cells[i] = cell;
        if (*cell) row->count = i + 1;
        cell = end;
    }
    return copy;
}

const char *cells_at(const CellRow *row, int index) {
    return index >= 0 && index < row->count ? row->cells[index] : "";
}

bool cells_take_number(const char **text, double *value) {
    char digits[NUMBER_LIMIT] = "";
    size_t length = strspn(*text, "+-.,eE0123456789");
    if (length >= sizeof digits) return false;
    if (length && tolower((unsigned char)(*text)[length - 1]) == 'e') length--;
    memcpy(digits, *text, length);
    char *comma = strchr(digits, ',');
    if (comma && (comma == digits || !isdigit((unsigned char)comma[1]))) return false;
    if (comma) *comma = '.';
    *text += length + strspn(*text + length, " ");
    return number_parse(digits, value);
}

static CellStep refuse(const CellLines *lines, const char *cause, Error *error) {
    error_set(error, "line %ld: %s", lines->number, cause);
    return CELLS_WRONG;
}

/* Fails inside a quoted cell. */
static bool end_line(CellLines *lines) {
    lines->line[lines->length] = '\0';
    if (!cells_find_unquoted(lines->line, "#")) return false;
    lines->length = 0;
    return true;
}

CellStep cells_take_byte(CellLines *lines, char byte, Error *error) {
    const bool second_of_two = byte == '\n' && lines->before == '\r', ends = byte == '\n' || byte == '\r';
    lines->before = byte;
    if (second_of_two) return CELLS_MORE;
    if (!lines->length) lines->number = lines->lines_ended + 1;
    if (!byte) return refuse(lines, "not UTF-8 text; save the sheet as CSV UTF-8", error);
    if (lines->length == CELL_LINE_LIMIT)
        return refuse(lines, lines->lines_ended < lines->number ? "the line is too long" : OPEN_QUOTE, error);
    lines->lines_ended += ends;
    if (ends && end_line(lines)) return CELLS_LINE;
    lines->line[lines->length++] = byte;
    return CELLS_MORE;
}

CellStep cells_take_end(CellLines *lines, Error *error) {
    if (!lines->length) lines->number = lines->lines_ended + 1;
    return end_line(lines) ? CELLS_LINE : refuse(lines, OPEN_QUOTE, error);
}
