#include "app/camera/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "app/view_options.h"
#include "base/cells.h"
#include "base/date.h"
#include "base/text.h"
#include "os/files.h"
#include "os/memory.h"
#include "planet/points.h"

enum { FILE_LIMIT = 256 << 20, NAME_LIMIT = 64 };

static const struct {
    const char *names, *units;
    double min, max;
} COLUMNS[PATH_COLUMNS] = {
    [PATH_TIME] = {"t", "seconds", -1e15, 1e15},
    [PATH_ALT] = {"alt|altitude", "metres", -1e5, VIEW_HIGHEST_EYE_M},
    [PATH_AGL] = {"agl", "metres", -1e5, VIEW_HIGHEST_EYE_M},
    [PATH_HEADING] = {"heading|yaw|azimuth", "degrees", -1e6, 1e6},
    [PATH_PITCH] = {"pitch", "degrees", -360, 360},
    [PATH_ROLL] = {"roll", "degrees", -1e6, 1e6},
    [PATH_FOV] = {"fov|hfov", "degrees", VIEW_LEAST_FOV_DEG, VIEW_GREATEST_FOV_DEG},
    [PATH_SUN_LAT] = {"sunlat|sunlatitude", "degrees", -90, 90},
    [PATH_SUN_LON] = {"sunlon|sunlongitude", "degrees", -180, 360},
    [PATH_DATE] = {"date|utc|dateutc", "UTC"},
};

typedef struct {
    PointReader points;
    char *header;            /* the one that the next two were found in */
    int index[PATH_COLUMNS]; /* or -1 */
    int capacity;
} PathReader;

/* "Sun lat (deg)" is "sunlat". False if it names a unit that is not ours. */
static bool plain_name(const char *cell, char name[NAME_LIMIT]) {
    bool ours = true;
    *name = '\0';
    for (size_t length = 0; *cell;) {
        const size_t start = length;
        for (; isalnum((unsigned char)*cell); cell++)
            if (length + 1 < NAME_LIMIT) name[length++] = *cell;
        name[length] = '\0';
        if (*cell) cell++;
        const bool other = words_index("km|ft|feet|rad|radians|ms", name + start) >= 0;
        ours &= !other;
        if (other || words_index("m|metres|meters|deg|degrees|s|sec|seconds", name + start) >= 0)
            name[length = start] = '\0';
    }
    return ours;
}

static bool find_columns(PathReader *reader, Error *error) {
    CellRow row;
    __attribute__((unused)) SCOPED char *text =
        cells_split(reader->points.header_text, reader->points.header.separator, &row);
    for (PathColumn column = 0; column < PATH_COLUMNS; column++) {
        int *index = &reader->index[column];
        *index = -1;
        for (int i = 0; i < row.count; i++) {
            char name[NAME_LIMIT];
            const bool ours = plain_name(row.cells[i], name);
            if (!*name || words_index(COLUMNS[column].names, name) < 0) continue;
            if (!ours)
                return error_set(error, "the column '%s' must be in %s", row.cells[i], COLUMNS[column].units);
            if (*index >= 0)
                return error_set(error, "the columns '%s' and '%s' mean the same", row.cells[*index],
                                 row.cells[i]);
            *index = i;
        }
    }
    if ((reader->index[PATH_SUN_LAT] < 0) != (reader->index[PATH_SUN_LON] < 0))
        return error_set(error, "the columns sun_lat and sun_lon go together");
    return reader->index[PATH_SUN_LAT] < 0 || reader->index[PATH_DATE] < 0 ||
           error_set(error, "give a date column or sun_lat and sun_lon, not both");
}

/* As in "1,500", which is 1.5 only where semicolons divide the cells. */
static bool may_be_thousands(const char *cell, char separator) {
    const char *comma = strchr(cell, ',');
    return separator != ';' && comma && strspn(comma + 1, "0123456789") == 3;
}

static bool read_value(const char *cell, PathColumn column, char separator, double *value, Error *error) {
    char name[NAME_LIMIT];
    words_at(COLUMNS[column].names, 0, name, sizeof name);
    if (!*cell) return error_set(error, "it has no %s", name);
    if (column == PATH_DATE) return date_parse(cell, value, error);
    const bool metres = column == PATH_ALT || column == PATH_AGL;
    const char *rest = cell;
    if (!cells_take_number(&rest, value) || (*rest && words_index(metres ? "m" : "*|deg", rest) < 0))
        return error_set(error, "%s takes a number of %s, not '%.60s'", name, COLUMNS[column].units, cell);
    if (metres && may_be_thousands(cell, separator))
        return error_set(
            error, "ambiguous: the comma of '%s' may mark decimals or thousands; write a point, or none",
            cell);
    return (*value >= COLUMNS[column].min && *value <= COLUMNS[column].max) ||
           error_set(error, "%s takes %g to %g, not %s", name, COLUMNS[column].min, COLUMNS[column].max,
                     cell);
}

static bool read_values(PathReader *reader, const char *line, PathRow *pose, Error *error) {
    const PointReader *points = &reader->points;
    if (!points->header.count)
        return error_set(error, "a header must name the columns, as in lat,lon,alt_m,heading,pitch,roll");
    if (!reader->header) reader->header = memory_format("%s", points->header_text);
    if (strcmp(reader->header, points->header_text) != 0)
        return error_set(error, "it lies under a second header, with other columns");
    CellRow row;
    __attribute__((unused)) SCOPED char *text = cells_split(line, points->header.separator, &row);
    for (PathColumn column = 0; column < PATH_COLUMNS; column++) {
        pose->values[column] = NAN;
        if (reader->index[column] >= 0 && !read_value(cells_at(&row, reader->index[column]), column,
                                                      points->header.separator, &pose->values[column], error))
            return false;
    }
    return true;
}

static bool take_line(PathReader *reader, CellLines *lines, PoseTable *path, Error *error) {
    PathRow pose = {lines->number};
    const PointLine kind = points_read(&reader->points, lines->line, lines->number, &pose.place, error);
    if (kind != LINE_POINT) return kind == LINE_NO_POINT;
    if (!path->count && !find_columns(reader, error)) return false;
    if (!read_values(reader, lines->line, &pose, error)) return error_context(error, "line %ld", pose.line);
    if (path->count == reader->capacity) {
        reader->capacity = 2 * reader->capacity + 1;
        path->rows = memory_resize(path->rows, (size_t)reader->capacity, sizeof pose);
    }
    path->rows[path->count++] = pose;
    return true;
}

bool path_read(PoseTable *path, const char *file, Error *error) {
    *path = (PoseTable){0};
    const bool piped = !strcmp(file, "-");
    size_t size;
    SCOPED char *text = files_read(piped ? "/dev/stdin" : file, FILE_LIMIT, &size, error);
    if (!text) return false;
    SCOPED CellLines *lines = NEW(CellLines, 1);
    PathReader reader = {{.wants_header = true}};
    bool ok = true;
    for (size_t i = 0; ok && i <= size; i++) {
        const CellStep step =
            i < size ? cells_take_byte(lines, text[i], error) : cells_take_end(lines, error);
        ok = step == CELLS_MORE || (step == CELLS_LINE && take_line(&reader, lines, path, error));
    }
    free(reader.header);
    ok = ok && points_finish(&reader.points, error) && (path->count || error_set(error, "it holds no poses"));
    return ok || error_context(error, "%s", piped ? "standard input" : file);
}

char *path_column_names(const PoseTable *path) {
    TextBuffer names = {0};
    text_add(&names, "lat, lon");
    for (PathColumn column = 0; column < PATH_COLUMNS; column++)
        if (path_has(path, column))
            text_add(&names, ", %.*s", (int)strcspn(COLUMNS[column].names, "|"), COLUMNS[column].names);
    return names.bytes;
}
