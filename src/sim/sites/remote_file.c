/* Reads a body's ledges, roofs and fields. */
#include <string.h>

#include "base/ini.h"
#include "base/spelling.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "sim/sites/remote.h"

/* Nearer than this to another pad, its levelled ground and its structures could reach the other's. */
static const double LEAST_APART_M = 1000;
enum { HIGHEST_RANK = 99 };

typedef struct {
    Sites *sites;
    double sphere_m;
} RemoteReader;

typedef struct {
    double least, most, usual;
} RemoteRange;

static const struct {
    RemoteRange radius_m, height_m;
} SIZES[PAD_KINDS] = {
    [PAD_LEDGE] = {{5, PAD_RADIUS_M, 10}, {4, 30, 12}},
    [PAD_ROOF] = {{5, PAD_RADIUS_M, 8}, {10, DECK_TALLEST_M, 40}},
    [PAD_FIELD] = {{40, 100, 50}},
};

static bool check_place(const RemoteReader *reader, const char *name, Vec3 direction, Error *error) {
    const Sites *sites = reader->sites;
    if (!*name || strlen(name) >= NAME_SIZE)
        return error_set(error, "it needs a name of up to %d bytes", NAME_SIZE - 1);
    if (sites->pad_count >= PAD_MAX - SPARE_PADS) return error_set(error, "too many pads");
    if (names_find(NAME_TABLE(sites->pads, sites->pad_count), name) != NONE)
        return error_set(error, "two pads are called '%s'", name);
    const Pad *nearest = &sites->pads[sites_nearest_pad(sites, direction)];
    return geo_distance_m(direction, nearest->direction, reader->sphere_m) >= LEAST_APART_M ||
           error_set(error, "it is within %.0f m of %s", LEAST_APART_M, nearest->name);
}

static bool read_remote(const IniSection *section, const RemoteReader *reader, PadKind kind, Error *error) {
    const RemoteRange radius = SIZES[kind].radius_m, height = SIZES[kind].height_m;
    Sites *sites = reader->sites;
    char base_name[NAME_SIZE] = "", about[SENTENCE_SIZE] = "";
    LatLon place;
    double radius_m = radius.usual, height_m = height.usual, premium = 0;
    int rank = 0;
    const Field fields[] = {
        {"base", .required = true, FIELD_TEXT(base_name)},
        {"at", .required = true, .parse = sites_parse_place, .target = &place},
        {"about", .repeats = true, FIELD_TEXT(about)},
        {"promotions", .integer = &rank, .min = 0, .max = HIGHEST_RANK},
        {"premium", .number = &premium, .min = 0, .max = 2},
        {"radius_m", .number = &radius_m, .min = radius.least, .max = radius.most},
        {kind == PAD_FIELD ? NULL : "height_m", .number = &height_m, .min = height.least, .max = height.most},
        {0},
    };
    if (!ini_fill(section, fields, error)) return false;
    const int base = names_find(NAME_TABLE(sites->bases, sites->base_count), base_name);
    if (base == NONE) return ini_refuse(section, "base", error, "no base is called '%s'", base_name);
    if (!check_place(reader, section->label, geo_direction(place), error))
        return ini_blame(section, NULL, error);

    Pad *pad = &sites->pads[sites_add_pad(sites, section->label, geo_direction(place), radius_m)];
    pad->kind = kind;
    pad->base = base;
    pad->heading_rad = geo_bearing_rad(pad->direction, sites->pads[sites->bases[base].pad].direction);
    pad->least_rank = rank;
    pad->premium = premium;
    memcpy(pad->about, about, sizeof about);
    return remote_build(sites, reader->sphere_m, height_m, error) || ini_blame(section, NULL, error);
}

static bool read_ledge(const IniSection *section, void *reader, Error *error) {
    return read_remote(section, reader, PAD_LEDGE, error);
}

static bool read_roof(const IniSection *section, void *reader, Error *error) {
    return read_remote(section, reader, PAD_ROOF, error);
}

static bool read_field(const IniSection *section, void *reader, Error *error) {
    return read_remote(section, reader, PAD_FIELD, error);
}

bool remote_read(Sites *sites, const Body *body, Error *error) {
    static const IniRule rules[] = {{"ledge", .repeats = true, .read = read_ledge},
                                    {"roof", .repeats = true, .read = read_roof},
                                    {"field", .repeats = true, .read = read_field},
                                    {0}};
    SCOPED char *name = memory_format("places/%s.ini", body->name);
    SCOPED char *path = paths_shipped(name);
    return !files_exist(path) || ini_read(path, rules, &(RemoteReader){sites, body->radius_m}, error);
}
