
#include "app/subcommands.h"
#include "base/json.h"
#include "os/memory.h"
#include "sim/save/saves.h"
#include "sim/spawn.h"
#include "terrain/options.h"

static void print_pad(const Sites *sites, const Pad *pad, bool json) {
    const LatLon place = geo_lat_lon(pad->direction);
    const Base *base = &sites->bases[pad->base];
    if (!json) {
        const bool outpost = pad != &sites->pads[base->pad];
        SCOPED char *about = pad->kind == PAD_PAVED
                                 ? memory_format("%s", outpost ? "" : base->about)
                                 : memory_format("(%s) %s", sites_kind_name(pad->kind), pad->about);
        printf("%s%-*s %9.4f %10.4f%s%s\n", outpost ? "  " : "", outpost ? 24 : 26, pad->name, place.lat_deg,
               place.lon_deg, *about ? "  " : "", about);
        return;
    }
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "name", pad->name);
    cJSON_AddStringToObject(line, "kind", sites_kind_name(pad->kind));
    cJSON_AddStringToObject(line, "base", base->name);
    if (base->founded) cJSON_AddStringToObject(line, "founder", base->founder);
    json_add_rounded(line, "lat", place.lat_deg, 7);
    json_add_rounded(line, "lon", place.lon_deg, 7);
    cJSON_AddStringToObject(line, "role", base->role);
    cJSON_AddNumberToObject(line, "radius_m", pad->radius_m);
    cJSON_AddNumberToObject(line, "promotions", pad->least_rank);
    json_print_line(line, stdout);
}

static void print_sites(const Sites *sites, bool json) {
    for (int base = 0; base < sites->base_count; base++)
        for (int i = 0; i < sites->pad_count; i++)
            if (sites->pads[i].base == base) print_pad(sites, &sites->pads[i], json);
}

static bool print_career(const char *name, const TerrainOptions *terrain, bool json, Error *error) {
    SCOPED char *path = saves_path(SAVE_CAREER, name, error);
    World *world = path ? saves_read(path, terrain, error) : NULL;
    if (!world) return false;
    print_sites(world->sites, json);
    spawn_close_world(world);
    return true;
}

static bool run(Arguments *arguments, Error *error) {
    bool json = false;
    const char *career = NULL;
    TerrainOptions terrain;
    terrain_options_init(&terrain, true);
    const Field options[] = {
        {"json", .help = "Print one JSON object for each place", .flag = &json},
        {"career", .value = "NAME", .help = "Add the bases that this career has founded", .string = &career},
        {0}};
    Body body;
    if (!options_parse(arguments, (const Field *[]){options, terrain.table, NULL}, error) ||
        !terrain_options_body(&terrain, "moon", &body, error))
        return false;
    if (career) return print_career(career, &terrain, json, error);
    SCOPED Sites *sites = sites_load(&body, error);
    if (sites) print_sites(sites, json);
    return sites;
}

const Subcommand places_command = {
    "places", "", "List the places to land, with their latitudes and longitudes", 0, 0, run};
