#include "describe.h"

#include <inttypes.h>
#include <stdlib.h>

#include "os/memory.h"
#include "os/paths.h"
#include "planet/cube.h"

static const char *const LAYER_NAMES[LAYER_COUNT] = {"heights", "albedo"};

void describe_sheet(const SheetInfo *sheet, FILE *stream) {
    const GeoBounds bounds = sheet->bounds;
    fprintf(stream, "%s at %.*f m, ", LAYER_NAMES[sheet->layer], sheet->resolution_m < 100 ? 2 : 0,
            sheet->resolution_m);
    if (bounds_are_whole(bounds))
        fprintf(stream, "the whole globe");
    else
        fprintf(stream, "latitude %.4f to %.4f, longitude %.4f to %.4f", bounds.south, bounds.north,
                remainder(bounds.west, 360), remainder(bounds.east, 360));
}

void describe_pack(const PackInfo *info) {
    SCOPED char *name = paths_stem(info->path);
    printf("%s\n  file     %s\n", name, info->path);
    printf("  size     %.1f MB, %d tiles, format %d\n", (double)info->bytes / 1e6, info->tile_count,
           PACK_FORMAT);
    printf("  body     %s, radius %.0f m", info->world.name, info->world.radius_m);
    if (info->world.generated) printf(", gravity %g m/s2", info->world.gravity_m_s2);
    if (pack_main_sheet(info)->layer == LAYER_HEIGHTS)
        printf("\n  heights  %.2f to %.2f m", info->lowest_m, info->highest_m);
    for (int i = 0; i < info->sheet_count; i++) {
        printf("\n  source   %s: ", info->sheets[i].source);
        describe_sheet(&info->sheets[i], stdout);
    }
    putchar('\n');
}

static cJSON *sheet_as_json(const SheetInfo *sheet, double radius_m) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "source", sheet->source);
    cJSON_AddStringToObject(object, "layer", LAYER_NAMES[sheet->layer]);
    json_add_rounded(object, "resolution_m", sheet->resolution_m, 3);
    cJSON_AddNumberToObject(object, "level", sheet->level);
    json_add_rounded(object, "cell_m", cube_cell_m(sheet->level, radius_m), 3);
    json_add_rounded(object, "west", remainder(sheet->bounds.west, 360), 6);
    json_add_rounded(object, "south", sheet->bounds.south, 6);
    json_add_rounded(object, "east", remainder(sheet->bounds.east, 360), 6);
    json_add_rounded(object, "north", sheet->bounds.north, 6);
    return object;
}

cJSON *describe_as_json(const PackInfo *info) {
    const SheetInfo *main_sheet = pack_main_sheet(info);
    const bool has_heights = main_sheet->layer == LAYER_HEIGHTS;
    char *name = paths_stem(info->path), fingerprint[17];
    snprintf(fingerprint, sizeof fingerprint, "%016" PRIx64, info->fingerprint);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "name", name);
    cJSON_AddStringToObject(object, "path", info->path);
    cJSON_AddNumberToObject(object, "format", PACK_FORMAT);
    cJSON_AddNumberToObject(object, "bytes", (double)info->bytes);
    cJSON_AddNumberToObject(object, "tiles", info->tile_count);
    cJSON_AddStringToObject(object, "fingerprint", fingerprint);
    cJSON_AddStringToObject(object, "body", info->world.name);
    cJSON_AddNumberToObject(object, "radius_m", info->world.radius_m);
    if (info->world.generated) cJSON_AddNumberToObject(object, "gravity_m_s2", info->world.gravity_m_s2);
    json_add_rounded(object, "lat", bounds_centre(main_sheet->bounds).lat_deg, 6);
    json_add_rounded(object, "lon", bounds_centre(main_sheet->bounds).lon_deg, 6);
    json_add_rounded(object, "resolution_m", main_sheet->resolution_m, 3);
    json_add_rounded(object, "lowest_m", has_heights ? info->lowest_m : NAN, 2);
    json_add_rounded(object, "highest_m", has_heights ? info->highest_m : NAN, 2);
    cJSON *sheets = cJSON_AddArrayToObject(object, "sheets");
    for (int i = 0; i < info->sheet_count; i++)
        cJSON_AddItemToArray(sheets, sheet_as_json(&info->sheets[i], info->world.radius_m));
    free(name);
    return object;
}

void describe_offset(const PackOffset *offset) {
    if (offset->sample_count == 0) return;
    printf("The survey lies %.1f m %s the built-in ground (the median; from %+.1f to %+.1f m)\n",
           fabs(offset->median_m), offset->median_m < 0 ? "below" : "above", offset->lowest_m,
           offset->highest_m);
}

void describe_offset_as_json(const PackOffset *offset, cJSON *object) {
    json_add_rounded(object, "offset_m", offset->sample_count ? offset->median_m : NAN, 2);
    json_add_rounded(object, "offset_lowest_m", offset->sample_count ? offset->lowest_m : NAN, 2);
    json_add_rounded(object, "offset_highest_m", offset->sample_count ? offset->highest_m : NAN, 2);
}
