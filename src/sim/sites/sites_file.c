/* Reads a body's bases, and builds each from its layout. */
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/ini.h"
#include "base/number.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "sim/sites/remote.h"

#define LEVELLED_MARGIN_M 4.0
enum { LAYOUT_MAX = 24, PART_MAX = 32, OUTPOST_MAX = 6, PART_FIGURES = 6 };

typedef struct {
    StructureKind kind;
    double x_m, y_m, turn_rad;
    Vec3 size_m;
} Part;

typedef struct {
    char name[NAME_SIZE];
    double apron_m[2];
    Part parts[PART_MAX];
    int part_count;
} Layout;

typedef struct {
    char name[NAME_SIZE];
    double bearing_rad, distance_m;
    const Layout *layout;
} Outpost;

typedef struct {
    Sites *sites;
    double radius_m;
    Layout layouts[LAYOUT_MAX];
    int layout_count;
    /* Of the base being read. */
    const Layout *layout;
    Outpost outposts[OUTPOST_MAX];
    int outpost_count;
} SitesReader;

typedef struct {
    Layout *layout;
    StructureKind kind;
} PartTarget;

static bool parse_part(const char *value, void *context, Error *error) {
    const PartTarget *target = context;
    double n[PART_FIGURES];
    if (!number_parse_list(value, ',', n, PART_FIGURES) || fabs(n[0]) + fabs(n[1]) > 1000 ||
        fmin(n[2], fmin(n[3], n[4])) <= 0 || n[2] + n[3] + n[4] > 1000 || fabs(n[5]) > 360)
        return error_set(error, "expected x, y, width, length, height, turn, all within a kilometre");
    if (target->layout->part_count == PART_MAX) return error_set(error, "more than %d parts", PART_MAX);
    target->layout->parts[target->layout->part_count++] =
        (Part){target->kind, n[0], n[1], radians(n[5]), {n[2], n[3], n[4]}};
    return true;
}

static bool read_layout(const IniSection *section, void *context, Error *error) {
    static const char *const kinds[STRUCTURE_KINDS] = {"dome", "tank",  "mast", "hall",    "solar",
                                                       "rail", "tower", "wall", "boulder", "marker"};
    SitesReader *reader = context;
    if (reader->layout_count == LAYOUT_MAX)
        return ini_refuse(section, NULL, error, "more than %d layouts", LAYOUT_MAX);
    Layout *layout = &reader->layouts[reader->layout_count++];
    snprintf(layout->name, sizeof layout->name, "%s", section->label);
    PartTarget targets[STRUCTURE_KINDS];
    Field fields[STRUCTURE_KINDS + 2] = {
        {"apron", .required = true, .number = layout->apron_m, .count = 2, .min = -500, .max = 500}};
    for (int kind = 0; kind < STRUCTURE_KINDS; kind++) {
        targets[kind] = (PartTarget){layout, (StructureKind)kind};
        fields[kind + 1] =
            (Field){kinds[kind], .repeats = true, .parse = parse_part, .target = &targets[kind]};
    }
    return ini_fill(section, fields, error);
}

static const Layout *find_layout(const SitesReader *reader, const char *name, Error *error) {
    for (int i = 0; i < reader->layout_count; i++)
        if (!strcasecmp(name, reader->layouts[i].name)) return &reader->layouts[i];
    error_set(error, "no layout above is called '%s'", name);
    return NULL;
}

static bool parse_layout(const char *value, void *context, Error *error) {
    SitesReader *reader = context;
    reader->layout = find_layout(reader, value, error);
    return reader->layout;
}

static bool parse_outpost(const char *value, void *context, Error *error) {
    SitesReader *reader = context;
    if (reader->outpost_count == OUTPOST_MAX) return error_set(error, "more than %d outposts", OUTPOST_MAX);
    Outpost *outpost = &reader->outposts[reader->outpost_count++];
    char figures[2][32], layout[NAME_SIZE];
    double bearing_deg, distance_km;
    if (sscanf(value, "%47[^,],%31[^,],%31[^,], %47s", outpost->name, figures[0], figures[1], layout) != 4 ||
        !number_parse(figures[0], &bearing_deg) || !number_parse(figures[1], &distance_km) ||
        fabs(bearing_deg) > 360 || distance_km < 0.5 || distance_km > 500)
        return error_set(error, "expected name, bearing, distance (0.5 to 500 km), layout");
    outpost->bearing_rad = radians(bearing_deg);
    outpost->distance_m = distance_km * 1000;
    outpost->layout = find_layout(reader, layout, error);
    return outpost->layout;
}

bool sites_parse_place(const char *value, void *place, Error *error) {
    return geo_parse(value, place, error);
}

static Vec3 beside(const Pad *pad, Quat lane, double x_m, double y_m) {
    return vec3_add(pad->position, quat_rotate(lane, (Vec3){x_m, y_m, 0}));
}

static bool build_pad(SitesReader *reader, const char *name, Vec3 direction, double heading_rad,
                      const Layout *layout, Error *error) {
    Sites *sites = reader->sites;
    if (sites->pad_count == PAD_MAX - SPARE_PADS ||
        sites->structure_count + layout->part_count > STRUCTURE_MAX)
        return error_set(error, "too many pads or structures");
    for (int i = 0; i < sites->pad_count; i++)
        if (!strcasecmp(name, sites->pads[i].name)) return error_set(error, "two pads are called '%s'", name);

    Pad *pad = &sites->pads[sites_add_pad(sites, name, direction, PAD_RADIUS_M)];
    const Quat lane = geo_attitude(direction, (Angles){.heading_rad = heading_rad});
    pad->base = sites->base_count;
    pad->position = vec3_scale(direction, reader->radius_m);
    pad->heading_rad = heading_rad;
    pad->has_apron = true;
    pad->apron = beside(pad, lane, layout->apron_m[0], layout->apron_m[1]);
    pad->first_structure = sites->structure_count;
    pad->structure_count = layout->part_count;
    double reach_m = vec3_distance(pad->apron, pad->position) + APRON_RADIUS_M;
    for (const Part *part = layout->parts; part < layout->parts + layout->part_count; part++) {
        const Quat turn = quat_from_rotation((Vec3){0, 0, -part->turn_rad});
        sites->structures[sites->structure_count++] = (Structure){
            part->kind, beside(pad, lane, part->x_m, part->y_m), quat_multiply(lane, turn), part->size_m};
        const Vec3 corner = {fabs(part->x_m) + part->size_m.x / 2, fabs(part->y_m) + part->size_m.y / 2, 0};
        reach_m = fmax(reach_m, vec3_length(corner));
    }
    pad->levelled_m = reach_m + LEVELLED_MARGIN_M;
    return true;
}

/* A base's lane points at its first outpost, and each outpost's points back at the base. */
static bool build_base(SitesReader *reader, const Base *base, Vec3 centre, Error *error) {
    const double heading_rad = reader->outpost_count ? reader->outposts[0].bearing_rad : 0;
    if (!build_pad(reader, base->name, centre, heading_rad, reader->layout, error)) return false;
    for (const Outpost *outpost = reader->outposts; outpost < reader->outposts + reader->outpost_count;
         outpost++) {
        const Vec3 direction =
            geo_offset(centre, outpost->bearing_rad, outpost->distance_m / reader->radius_m);
        if (!build_pad(reader, outpost->name, direction, geo_bearing_rad(direction, centre), outpost->layout,
                       error))
            return false;
    }
    return true;
}

static bool read_base(const IniSection *section, void *context, Error *error) {
    SitesReader *reader = context;
    Sites *sites = reader->sites;
    if (sites->base_count == BASE_MAX - FOUNDED_MAX)
        return ini_refuse(section, NULL, error, "more than %d bases", sites->base_count);
    Base *base = &sites->bases[sites->base_count];
    snprintf(base->name, sizeof base->name, "%s", section->label);
    LatLon place;
    reader->outpost_count = 0;
    const Field fields[] = {
        {"at", .required = true, .parse = sites_parse_place, .target = &place},
        {"role", .required = true, FIELD_TEXT(base->role)},
        {"layout", .required = true, .parse = parse_layout, .target = reader},
        {"controller", .required = true, FIELD_TEXT(base->controller)},
        {"about", .repeats = true, FIELD_TEXT(base->about)},
        {"welcome", .repeats = true, FIELD_TEXT(base->welcome)},
        {"outpost", .repeats = true, .parse = parse_outpost, .target = reader},
        {0},
    };
    if (!ini_fill(section, fields, error)) return false;
    base->pad = sites->pad_count;
    base->pad_count = 1 + reader->outpost_count;
    if (!build_base(reader, base, geo_direction(place), error)) return ini_blame(section, NULL, error);
    sites->base_count++;
    return true;
}

/* A pad that has moved farther than this is another pad. */
#define SAME_PAD_M 400.0

static bool read_released(const IniSection *section, void *context, Error *error) {
    const SitesReader *reader = context;
    Sites *sites = reader->sites;
    for (const IniEntry *entry = section->entries; entry < section->entries + section->entry_count; entry++) {
        LatLon place;
        if (!sites_parse_place(entry->value, &place, error)) return ini_blame_entry(section, entry, error);
        const int pad = sites_nearest_pad(sites, geo_direction(place));
        if (pad == NONE || sites->former_count == PAD_MAX ||
            sites_find_pad(sites, entry->key, error) != NONE ||
            geo_distance_m(geo_direction(place), sites->pads[pad].direction, reader->radius_m) > SAME_PAD_M)
            continue;
        FormerName *former = &sites->former[sites->former_count++];
        snprintf(former->name, sizeof former->name, "%s", entry->key);
        former->pad = pad;
    }
    return true;
}

/* Takes over the file's name. A body need not have the file. */
static bool read_shipped(char *relative, const IniRule *rules, SitesReader *reader, Error *error) {
    SCOPED char *path = paths_shipped(relative);
    const bool ok = !files_exist(path) || ini_read(path, rules, reader, error);
    free(relative);
    return ok;
}

Sites *sites_load(const Body *body, Error *error) {
    static const IniRule bases[] = {
        {"layout", .repeats = true, .read = read_layout}, {"base", .repeats = true, .read = read_base}, {0}};
    static const IniRule released[] = {{"pads", .read = read_released}, {0}};
    Sites *sites = NEW(Sites, 1);
    SCOPED SitesReader *reader = NEW(SitesReader, 1);
    reader->sites = sites;
    reader->radius_m = body->radius_m;
    const bool ok = read_shipped(memory_format("bases/%s.ini", body->name), bases, reader, error) &&
                    remote_read(sites, body, error) &&
                    read_shipped(memory_format("released/%s-pads.ini", body->name), released, reader, error);
    if (ok) return sites;
    free(sites);
    return NULL;
}
