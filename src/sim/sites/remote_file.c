/* Reads a body's ledges, roofs, fields, pits and caves. */
#include <string.h>

#include "base/ini.h"
#include "base/spelling.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "sim/sites/remote.h"
#include "terrain/caves/layout.h"

/* Nearer than this to another pad, its levelled ground and its structures could reach the other's. */
static const double LEAST_APART_M = 1000;
enum { HIGHEST_RANK = 99 };

typedef struct {
    Sites *sites;
    double sphere_m;
    Pits pits;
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

static bool check_name(const Sites *sites, const char *name, Error *error) {
    if (!*name || strlen(name) >= NAME_SIZE)
        return error_set(error, "it needs a name of up to %d bytes", NAME_SIZE - 1);
    if (sites->pad_count >= PAD_MAX - SPARE_PADS) return error_set(error, "too many pads");
    return names_find(NAME_TABLE(sites->pads, sites->pad_count), name) == NONE ||
           error_set(error, "two pads are called '%s'", name);
}

static bool check_place(const RemoteReader *reader, Vec3 direction, Error *error) {
    const Sites *sites = reader->sites;
    const Pad *nearest = &sites->pads[sites_nearest_pad(sites, direction)];
    return geo_distance_m(direction, nearest->direction, reader->sphere_m) >= LEAST_APART_M ||
           error_set(error, "it is within %.0f m of %s", LEAST_APART_M, nearest->name);
}

/* It is placed by its pit's name, and in a cave by the number of its hall. */
static bool add_underground(const IniSection *section, const RemoteReader *reader, const char *pit_name,
                            int hall, Error *error) {
    const int pit = names_find(NAME_TABLE(reader->pits.items, reader->pits.count), pit_name);
    if (pit == NONE) return error_set(error, "no pit is called '%s'", pit_name);
    return remote_add_underground(reader->sites, section->label, &reader->pits.items[pit], hall,
                                  reader->sphere_m, error);
}

static bool add_on_ground(const IniSection *section, const RemoteReader *reader, const Pad *plan,
                          double height_m, Error *error) {
    Sites *sites = reader->sites;
    if (!check_place(reader, plan->direction, error)) return false;
    Pad *pad = &sites->pads[sites_add_pad(sites, section->label, plan->direction, plan->radius_m)];
    pad->kind = plan->kind;
    pad->heading_rad = geo_bearing_rad(pad->direction, sites->pads[sites->bases[plan->base].pad].direction);
    return remote_build(sites, reader->sphere_m, height_m, error);
}

static bool read_remote(const IniSection *section, const RemoteReader *reader, PadKind kind, Error *error) {
    const RemoteRange radius = SIZES[kind].radius_m, height = SIZES[kind].height_m;
    Sites *sites = reader->sites;
    char base_name[NAME_SIZE] = "", about[SENTENCE_SIZE] = "", pit[NAME_SIZE] = "";
    LatLon place = {0};
    double radius_m = radius.usual, height_m = height.usual, premium = 0;
    int rank = 0, hall = 0;
    Field fields[] = {
        {"base", .required = true, FIELD_TEXT(base_name)},
        {"about", .repeats = true, FIELD_TEXT(about)},
        {"promotions", .integer = &rank, .min = 0, .max = HIGHEST_RANK},
        {"premium", .number = &premium, .min = 0, .max = 2},
        {"at", .required = true, .parse = sites_parse_place, .target = &place},
        {"radius_m", .number = &radius_m, .min = radius.least, .max = radius.most},
        {kind == PAD_FIELD ? NULL : "height_m", .number = &height_m, .min = height.least, .max = height.most},
        {0},
    };
    enum { PLACING = 4 }; /* the first of the keys that a pit lacks, and that a cave has others for */
    const bool underground = kind == PAD_PIT || kind == PAD_CAVE;
    if (kind == PAD_PIT) fields[PLACING] = (Field){0};
    if (kind == PAD_CAVE) {
        fields[PLACING] = (Field){"pit", .required = true, FIELD_TEXT(pit)};
        fields[PLACING + 1] =
            (Field){"hall", .required = true, .integer = &hall, .min = 1, .max = CAVE_NODES_MAX};
        fields[PLACING + 2] = (Field){0};
    }
    if (!ini_fill(section, fields, error)) return false;
    const int base = names_find(NAME_TABLE(sites->bases, sites->base_count), base_name);
    if (base == NONE) return ini_refuse(section, "base", error, "no base is called '%s'", base_name);
    const Pad plan = {.kind = kind, .base = base, .direction = geo_direction(place), .radius_m = radius_m};
    if (!check_name(sites, section->label, error) ||
        !(underground ? add_underground(section, reader, hall ? pit : section->label, hall, error)
                      : add_on_ground(section, reader, &plan, height_m, error)))
        return ini_blame(section, NULL, error);

    Pad *pad = &sites->pads[sites->pad_count - 1];
    pad->base = base;
    pad->least_rank = rank;
    pad->premium = premium;
    memcpy(pad->about, about, sizeof about);
    return true;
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

static bool read_pit(const IniSection *section, void *reader, Error *error) {
    return read_remote(section, reader, PAD_PIT, error);
}

static bool read_cave(const IniSection *section, void *reader, Error *error) {
    return read_remote(section, reader, PAD_CAVE, error);
}

bool remote_read(Sites *sites, const Body *body, Error *error) {
    static const IniRule rules[] = {
        {"ledge", .repeats = true, .read = read_ledge}, {"roof", .repeats = true, .read = read_roof},
        {"field", .repeats = true, .read = read_field}, {"pit", .repeats = true, .read = read_pit},
        {"cave", .repeats = true, .read = read_cave},   {0}};
    SCOPED char *name = memory_format("places/%s.ini", body->name);
    SCOPED char *path = paths_shipped(name);
    RemoteReader reader = {sites, body->radius_m};
    return !files_exist(path) || (pits_list(&reader.pits, body, true, &(CaveRecipe){0}, error) &&
                                  ini_read(path, rules, &reader, error));
}
