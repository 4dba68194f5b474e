#include "planet/points.h"

#include <cJSON.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/cells.h"
#include "base/field.h"
#include "base/text.h"
#include "os/memory.h"

enum { WORD_LIMIT = 64 };
#define DIGITS "0123456789"

static const struct {
    const char *name, *words, *hemispheres, *reversed_words;
} AXES[AXIS_COUNT] = {{"latitude", "lat|latitude", "NS", "s|south"},
                      {"longitude", "lon|long|lng|longitude", "EW", "w|west"}};

/* Turns typeset signs into those of a keyboard, with * for degrees. */
static void simplify_signs(char *line) {
    static const struct {
        const char *sign;
        char plain;
    } SIGNS[] = {{"\u2212", '-'}, {"\u2013", '-'}, {"\u00a0", ' '},  {"\u202f", ' '},
                 {"\u00b0", '*'}, {"\u00ba", '*'}, {"\u2032", '\''}, {"\u2019", '\''},
                 {"\u2033", '"'}, {"\u201d", '"'}, {"\u201c", '"'}};
    char *to = line;
    for (const char *from = line; *from; to++) {
        size_t length = 1;
        char plain = *from;
        for (int i = 0; plain & 0x80 && i < COUNT_OF(SIGNS); i++)
            if (text_starts_with(from, SIGNS[i].sign)) {
                length = strlen(SIGNS[i].sign);
                plain = SIGNS[i].plain;
            }
        *to = plain;
        from += length;
    }
    *to = '\0';
}

/* A spreadsheet's error, in any language (#N/A, #NV, #VALUE!, #DIV/0!), or a cell too narrow (#####). */
static bool is_error_value(const char *text) {
    const size_t length = strcspn(text, CELL_SEPARATORS "\"");
    if (*text != '#' || length < 2 || strcspn(text, "abcdefghijklmnopqrstuvwxyz") < length) return false;
    return (text[length] && text[length] != ' ') || strcspn(text, "/!?") < length ||
           (length == 3 && text[1] == 'N');
}

/* Under a header, a # may also be part of a name, as in "Site #3". */
static void cut_comment(char *line, bool has_header) {
    for (const char *mark = line; (mark = cells_find_unquoted(mark, "#")) && *mark;
         mark += strspn(mark, "#")) {
        const bool in_name = has_header && (mark == line ? isdigit((unsigned char)mark[1])
                                                         : mark[-1] != ' ' || mark[1] != ' ');
        if (in_name || is_error_value(mark)) continue;
        line[mark - line] = '\0';
        return;
    }
}

typedef struct {
    double degrees;
    char hemisphere; /* N, S, E, W or 0 */
} Coordinate;

static char take_hemisphere(const char **text) {
    const char letter = (char)toupper((unsigned char)**text);
    if (!letter || !strchr("NSEW", letter)) return 0;
    *text += 1 + strspn(*text + 1, " ");
    return letter;
}

/* Degrees, then perhaps minutes and seconds with their signs, and a hemisphere before or after. */
static bool parse_coordinate(const char *text, Coordinate *coordinate) {
    static const char *const MARKS[] = {"*", "'", "\"'"};
    coordinate->hemisphere = take_hemisphere(&text);
    if (!cells_take_number(&text, &coordinate->degrees)) return false;
    for (int part = 0; part < COUNT_OF(MARKS) && strspn(text, MARKS[part]); part++) {
        text += strspn(text, MARKS[part]);
        text += strspn(text, " ");
        if (part + 1 == COUNT_OF(MARKS) || !isdigit((unsigned char)*text)) break;
        double sixtieths;
        if (!cells_take_number(&text, &sixtieths) || sixtieths >= 60 || !strspn(text, MARKS[part + 1]))
            return false;
        coordinate->degrees += copysign(sixtieths / (part ? 3600 : 60), coordinate->degrees);
    }
    if (!coordinate->hemisphere) coordinate->hemisphere = take_hemisphere(&text);
    return !*text;
}

static char lone_hemisphere(const char *cell) {
    const char letter = take_hemisphere(&cell);
    if (*cell) return 0;
    return letter;
}

static bool is_whole_number(const char *cell) {
    cell += strspn(cell, "+-");
    return *cell && !cell[strspn(cell, DIGITS)];
}

/* Commas that divide cells may instead be decimal commas. */
static bool check_unambiguous(const CellRow *row, const PointColumns *columns, Error *error) {
    if (columns->count)
        return row->count <= columns->count ||
               error_set(error,
                         "%d cells under a header of %d; put quotes round a cell that holds the separator",
                         row->count, columns->count);
    const bool doubtful = columns->separator == ' '
                              ? strchr(cells_at(row, 0), ',') || strchr(cells_at(row, 1), ',')
                              : columns->separator == ',' && is_whole_number(cells_at(row, 0)) &&
                                    is_whole_number(cells_at(row, 1)) &&
                                    isdigit((unsigned char)*cells_at(row, 1)) &&
                                    is_whole_number(cells_at(row, 2));
    return !doubtful ||
           error_set(error, "ambiguous: a comma may be a decimal comma or a separator; add a header "
                            "such as lat,lon,height, or separate with semicolons");
}

static bool settle_place(const Coordinate pair[AXIS_COUNT], const PointColumns *columns, LatLon *place,
                         Error *error) {
    /* With no header, the hemispheres say which is which. */
    const bool swapped =
        !columns->count && pair[0].hemisphere && strchr("EW", pair[0].hemisphere) && pair[1].hemisphere;
    double degrees[AXIS_COUNT];
    for (PointAxis axis = 0; axis < AXIS_COUNT; axis++) {
        const Coordinate given = pair[swapped ? 1 - axis : axis];
        if (given.hemisphere && !strchr(AXES[axis].hemispheres, given.hemisphere))
            return error_set(error, "a %s cannot be %c", AXES[axis].name, given.hemisphere);
        if (given.hemisphere && signbit(given.degrees))
            return error_set(error, "ambiguous: the %s has both a minus sign and %c", AXES[axis].name,
                             given.hemisphere);
        const bool reversed =
            given.hemisphere ? given.hemisphere == AXES[axis].hemispheres[1] : columns->reversed[axis];
        degrees[axis] = reversed ? 0 - given.degrees : given.degrees;
        if (reversed && axis == AXIS_LONGITUDE && given.degrees > 180 && given.degrees <= 360)
            degrees[axis] += 360;
    }
    return geo_from_degrees(degrees[AXIS_LATITUDE], degrees[AXIS_LONGITUDE], place, error);
}

static bool read_row(const char *line, PointColumns columns, LatLon *place, Error *error) {
    CellRow row;
    __attribute__((unused)) SCOPED char *text = cells_split(line, columns.separator, &row);
    if (!columns.count) columns.index[AXIS_LONGITUDE] = lone_hemisphere(cells_at(&row, 1)) ? 2 : 1;
    const bool letters_apart = lone_hemisphere(cells_at(&row, columns.index[AXIS_LATITUDE] + 1));
    if (!check_unambiguous(&row, &columns, error)) return false;
    if (words_index("total|totals|grand total|subtotal|sum", cells_at(&row, 0)) >= 0)
        return error_set(error, "'%s' starts a row of sums, which is no place; remove it", cells_at(&row, 0));
    Coordinate pair[AXIS_COUNT];
    for (PointAxis axis = 0; axis < AXIS_COUNT; axis++) {
        const int index = columns.index[axis];
        const char *cell = cells_at(&row, index);
        if (!*cell) return error_set(error, "column %d has no %s", index + 1, AXES[axis].name);
        if (!parse_coordinate(cell, &pair[axis]))
            return error_set(error, "'%.60s' in column %d is not a %s in degrees%s", cell, index + 1,
                             AXES[axis].name,
                             columns.count ? "" : "; give LAT,LON, or a header that names lat and lon");
        if (letters_apart && !pair[axis].hemisphere)
            pair[axis].hemisphere = lone_hemisphere(cells_at(&row, index + 1));
    }
    return settle_place(pair, &columns, place, error);
}

/* What `probe --json` prints. */
static bool read_json(const char *line, LatLon *place, Error *error) {
    cJSON *object = cJSON_ParseWithOpts(line, NULL, true);
    const double lat_deg = cJSON_GetNumberValue(cJSON_GetObjectItem(object, "lat")),
                 lon_deg = cJSON_GetNumberValue(cJSON_GetObjectItem(object, "lon"));
    cJSON_Delete(object);
    return isnan(lat_deg + lon_deg) ? error_set(error, "not a JSON object with the numbers lat and lon")
                                    : geo_from_degrees(lat_deg, lon_deg, place, error);
}

/* With no header, at most one separator leaves a coordinate in both of the first cells. */
static bool read_point(const char *line, const PointColumns *header, LatLon *place, Error *error) {
    if (header->count) return read_row(line, *header, place, error);
    if (*line == '{') return read_json(line, place, error);
    Error later;
    for (const char *separator = CELL_SEPARATORS; *separator; separator++) {
        if (*separator != ' ' && !strchr(line, *separator)) continue;
        if (read_row(line, (PointColumns){*separator}, place, error)) return true;
        error = &later;
    }
    return false;
}

typedef enum { NAMES_NOTHING, NAMES_AMONG_WORDS, NAMES_PLAINLY } Naming;

/* "Lat (deg N)" names the latitude plainly, and "center_lat" or "lat_error" among other words. */
static Naming naming_of(const char *cell, PointAxis axis, bool *reversed) {
    bool named = false, plain = true, either_way = false;
    *reversed = false;
    while (*cell) {
        char word[WORD_LIMIT] = "";
        for (size_t i = 0; isalpha((unsigned char)*cell) && i + 1 < sizeof word; i++) word[i] = *cell++;
        if (!*word)
            cell++;
        else if (words_index("rad|radians", word) >= 0)
            return NAMES_NOTHING;
        else if (words_index(AXES[axis].words, word) >= 0)
            named = true;
        else if (words_index(AXES[axis].reversed_words, word) >= 0)
            *reversed = true;
        else if (words_index("n|north|e|east", word) >= 0)
            either_way = true;
        else
            plain &= words_index("deg|degrees|dd", word) >= 0;
    }
    *reversed &= !either_way;
    return !named ? NAMES_NOTHING : plain ? NAMES_PLAINLY : NAMES_AMONG_WORDS;
}

/* How many columns name the axis best, and in at least that way. */
static int find_column(const CellRow *row, PointAxis axis, Naming least, PointColumns *columns) {
    int found = 0;
    for (int i = 0; i < row->count; i++) {
        bool reversed;
        const Naming naming = naming_of(row->cells[i], axis, &reversed);
        if (naming < least) continue;
        found = naming > least ? 1 : found + 1;
        least = naming;
        columns->index[axis] = i;
        columns->reversed[axis] = reversed;
    }
    return found;
}

typedef enum { HEADER_NONE, HEADER_READ, HEADER_AMBIGUOUS } HeaderKind;

static HeaderKind read_header(const char *line, PointReader *reader) {
    if (*line == '{' || !text_contains(line, "lat")) return HEADER_NONE;
    const char *names = line + (*line == '#' && line[1] == ' ');
    for (const char *separator = CELL_SEPARATORS; *separator; separator++) {
        /* A comment or a title may speak of latitude and longitude: a header has them as cells of their own.
         */
        const bool prose = *line == '#' || *separator == ' ';
        if (*separator == ' ' && line[strcspn(line, "\t;|,")]) break;
        CellRow row;
        __attribute__((unused)) SCOPED char *text = cells_split(names, *separator, &row);
        PointColumns columns = {*separator, row.count};
        const Naming least = prose ? NAMES_PLAINLY : NAMES_AMONG_WORDS;
        const int latitudes = find_column(&row, AXIS_LATITUDE, least, &columns),
                  longitudes = find_column(&row, AXIS_LONGITUDE, least, &columns);
        if (!latitudes || !longitudes || columns.index[0] == columns.index[1]) continue;
        if (*line == '#' && columns.index[0] + columns.index[1] > 1 && *separator == ' ') continue;
        if (latitudes > 1 || longitudes > 1) return HEADER_AMBIGUOUS;
        /* A comment that gives the usual order leaves the lines below as free as they are without it. */
        const bool usual =
            columns.index[0] == 0 && columns.index[1] == 1 && !columns.reversed[0] && !columns.reversed[1];
        if (*line == '#' && usual && !reader->wants_header) return HEADER_NONE;
        *reader = (PointReader){reader->wants_header, columns, .started = true};
        snprintf(reader->header_text, sizeof reader->header_text, "%s", names);
        return HEADER_READ;
    }
    return HEADER_NONE;
}

/* Words, and not a row that has lost its coordinates. */
static bool may_be_title(const char *line) {
    Coordinate coordinate;
    line += strspn(line, CELL_SEPARATORS "\"");
    SCOPED char *first = memory_format("%.*s", (int)strcspn(line, CELL_SEPARATORS "\""), line);
    return !is_error_value(line) && !parse_coordinate(first, &coordinate);
}

PointLine points_read(PointReader *reader, char *line, long number, LatLon *place, Error *error) {
    line += text_mark_length(line, strlen(line));
    simplify_signs(line);
    line += strspn(line, " ");
    if (number == 1 && text_starts_with(line, "sep=")) return LINE_NO_POINT; /* a hint to Excel */
    SCOPED char *whole = memory_format("%s", line);
    cut_comment(line, reader->header.count > 0);
    const bool empty = !line[strspn(line, CELL_SEPARATORS "\"")];
    if (!empty && read_point(line, &reader->header, place, error)) {
        reader->started = true;
        return points_finish(reader, error) ? LINE_POINT : LINE_WRONG;
    }
    const HeaderKind header =
        empty && reader->started ? HEADER_NONE : read_header(empty ? whole : line, reader);
    if (header == HEADER_READ || (empty && header == HEADER_NONE)) return LINE_NO_POINT;
    if (header == HEADER_AMBIGUOUS)
        error_set(error,
                  "ambiguous: several columns name a latitude or a longitude; call one pair lat and lon");
    error_context(error, "line %ld", number);
    if (header == HEADER_AMBIGUOUS) return LINE_WRONG;
    if (reader->started || !may_be_title(line)) {
        points_finish(reader, error); /* an earlier line's fault comes first */
        return LINE_WRONG;
    }
    if (!reader->in_title) reader->title_error = *error;
    reader->in_title = true;
    return LINE_NO_POINT;
}

bool points_finish(const PointReader *reader, Error *error) {
    if (reader->in_title) *error = reader->title_error;
    return !reader->in_title;
}
