#include "crop.h"

#include <cpl_string.h>
#include <stdlib.h>

#include "base/text.h"
#include "import.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "projection.h"

/* Cubic resampling needs two pixels, and the outermost two are blended. */
enum { MARGIN_PX = 4, RIM_POINTS = 720 };

typedef struct {
    double left, top, right, bottom;
} PixelBox;

static void box_add(PixelBox *box, PixelPoint point) {
    *box = (PixelBox){fmin(box->left, point.x), fmin(box->top, point.y), fmax(box->right, point.x),
                      fmax(box->bottom, point.y)};
}

/* Round the circle's rim, drawn in to the survey's latitudes. */
static bool add_projected(PixelBox *box, const RasterSource *source, GeoCircle circle, GeoBounds bounds,
                          Error *error) {
    MapProjection *map = projection_create(source->projection, source->to_map, source->width, source->height);
    if (!map) return gdal_failed(source->path, "its projection is not supported", error);
    const double middle_deg = (bounds.west + bounds.east) / 2, half_deg = bounds.east - middle_deg;
    for (int i = 0; i < RIM_POINTS; i++) {
        const LatLon rim =
            geo_lat_lon(geo_offset(geo_direction(circle.centre), 2 * PI * i / RIM_POINTS, circle.arc_rad));
        const double east_deg = clamp(remainder(rim.lon_deg - middle_deg, 360), -half_deg, half_deg);
        box_add(box, projection_pixel(map, (LatLon){clamp(rim.lat_deg, bounds.south, bounds.north),
                                                    remainder(middle_deg + east_deg, 360)}));
    }
    projection_destroy(map);
    return true;
}

static void add_cylindrical(PixelBox *box, const RasterSource *source, GeoBounds bounds) {
    const double *to_map = source->to_map, span_deg = bounds.east - bounds.west;
    const double middle_deg = to_map[0] + to_map[1] * source->width / 2;
    const double shift_deg = span_deg < 360 ? remainder(bounds.west + span_deg / 2 - middle_deg, 360) : 0;
    const double west_deg = middle_deg + shift_deg - span_deg / 2 - to_map[0];
    box_add(box, (PixelPoint){west_deg / to_map[1], (bounds.north - to_map[3]) / to_map[5]});
    box_add(box, (PixelPoint){(west_deg + span_deg) / to_map[1], (bounds.south - to_map[3]) / to_map[5]});
}

/* In an image that goes round the globe, the window may run on past the last column into the first. */
static PixelWindow window_of(PixelBox box, const RasterSource *source) {
    const int width = source->width;
    const bool round = !source->projection && fabs(source->to_map[1] * width - 360) < source->to_map[1] / 2;
    const int top = (int)clamp(floor(box.top) - MARGIN_PX, 0, source->height),
              bottom = (int)clamp(ceil(box.bottom) + MARGIN_PX, 0, source->height),
              left = (int)clamp(floor(box.left) - MARGIN_PX, round ? -width : 0, width),
              right = (int)clamp(ceil(box.right) + MARGIN_PX, 0, round ? 2 * width : width);
    if (right - left >= width) return (PixelWindow){0, top, width, bottom - top};
    return (PixelWindow){(left + width) % width, top, right - left, bottom - top};
}

static void list_rows(FilePieces *rows, PixelWindow window, int image_width, int pixel_bytes) {
    const int size = window.width * pixel_bytes,
              wrapped = max_int(window.x + window.width - image_width, 0) * pixel_bytes;
    for (int64_t y = 0; size > 0 && y < window.height; y++) {
        const int64_t start = (window.y + y) * image_width * pixel_bytes;
        if (wrapped) pieces_add(rows, start, wrapped, (y + 1) * size - wrapped);
        pieces_add(rows, start + (int64_t)window.x * pixel_bytes, size - wrapped, y * size);
    }
}

static void add_element(TextBuffer *xml, const char *tag, const char *attributes, const char *text) {
    char *escaped = CPLEscapeString(text, -1, CPLES_XML);
    text_add(xml, "<%s%s>%s</%s>\n", tag, attributes, escaped, tag);
    CPLFree(escaped);
}

static char *describe_rows(const RasterSource *source, PixelWindow window, const char *rows_name) {
    const PixelFormat *format = &source->format;
    const double *to_map = source->to_map;
    const char *type = label_text(source->label, "SAMPLE_TYPE");
    TextBuffer xml = {0};
    text_add(&xml, "<VRTDataset rasterXSize='%d' rasterYSize='%d'>\n", window.width, window.height);
    char *system = NULL;
    if (source->projection) OSRExportToWkt(source->projection, &system);
    SCOPED char *sphere = memory_format("+proj=longlat +R=%.17g", source->datum_radius_m);
    add_element(&xml, "SRS", "", system ? system : sphere);
    CPLFree(system);
    text_add(&xml, "<GeoTransform>%.17g,%.17g,%.17g,%.17g,%.17g,%.17g</GeoTransform>\n",
             to_map[0] + window.x * to_map[1] + window.y * to_map[2], to_map[1], to_map[2],
             to_map[3] + window.x * to_map[4] + window.y * to_map[5], to_map[4], to_map[5]);
    text_add(&xml, "<VRTRasterBand dataType='%s' subClass='VRTRawRasterBand'>\n",
             GDALGetDataTypeName(format->type));
    add_element(&xml, "SourceFilename", " relativeToVRT='1'", rows_name);
    add_element(&xml, "ByteOrder", "",
                text_starts_with(type, "PC_") || text_starts_with(type, "LSB_") ? "LSB" : "MSB");
    add_element(&xml, "UnitType", "", format->unit);
    if (format->gap_count) text_add(&xml, "<NoDataValue>%.17g</NoDataValue>\n", format->gaps[0]);
    text_add(&xml, "<Scale>%.17g</Scale><Offset>%.17g</Offset>\n</VRTRasterBand></VRTDataset>\n",
             format->scale, format->offset);
    return xml.bytes;
}

static bool plan(Crop *crop, const RasterSource *source, const GlobalSurvey *survey, GeoCircle circle,
                 const char *rows_name, Error *error) {
    if (!*label_text(source->label, "SAMPLE_TYPE") || source->format.band_count != 1)
        return error_set(error, "%s: not the PDS3 label of an image with one band", source->path);
    const GeoBounds bounds = survey_bounds(survey, circle);
    PixelBox box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    if (!source->projection)
        add_cylindrical(&box, source, bounds);
    else if (!add_projected(&box, source, survey_reach(survey, circle), bounds, error))
        return false;
    const PixelWindow window = window_of(box, source);
    const int pixel_bytes = GDALGetDataTypeSizeBytes(source->format.type);
    crop->image_bytes = (int64_t)source->width * source->height * pixel_bytes;
    list_rows(&crop->rows, window, source->width, pixel_bytes);
    crop->vrt = describe_rows(source, window, rows_name);
    return true;
}

bool crop_plan(Crop *crop, const char *label_path, const GlobalSurvey *survey, GeoCircle circle,
               const char *rows_name, Error *error) {
    *crop = (Crop){0};
    SourceHints hints = NO_HINTS;
    hints.body = SURVEYED_BODY;
    SourceSet set;
    source_set_init(&set, 1);
    CPLSetThreadLocalConfigOption("RAW_CHECK_FILE_SIZE", "NO");
    RasterSource *source = source_open(&set, label_path, LAYER_HEIGHTS, &hints, NULL, error);
    CPLSetThreadLocalConfigOption("RAW_CHECK_FILE_SIZE", NULL);
    const bool ok = source && source_place(source, &hints, false, error) &&
                    plan(crop, source, survey, circle, rows_name, error);
    source_set_close(&set);
    return ok;
}

void crop_free(Crop *crop) {
    pieces_free(&crop->rows);
    free(crop->vrt);
    crop->vrt = NULL;
}
