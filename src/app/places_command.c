
#include "app/subcommands.h"
#include "base/json.h"
#include "os/memory.h"
#include "sim/sites/sites.h"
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
    json_add_rounded(line, "lat", place.lat_deg, 7);
    json_add_rounded(line, "lon", place.lon_deg, 7);
    cJSON_AddStringToObject(line, "role", base->role);
    cJSON_AddNumberToObject(line, "radius_m", pad->radius_m);
    cJSON_AddNumberToObject(line, "promotions", pad->least_rank);
    json_print_line(line, stdout);
}

static bool run(Arguments *arguments, Error *error) {
    bool json = false;
    TerrainOptions terrain;
    terrain_options_init(&terrain, true);
    const Field options[] = {{"json", .help = "Print one JSON object for each place", .flag = &json}, {0}};
    Body body;
    if (!options_parse(arguments, (const Field *[]){options, terrain.table, NULL}, error) ||
        !terrain_options_body(&terrain, "moon", &body, error))
        return false;
    SCOPED Sites *sites = sites_load(&body, error);
    if (!sites) return false;
    for (int base = 0; base < sites->base_count; base++)
        for (int i = 0; i < sites->pad_count; i++)
            if (sites->pads[i].base == base) print_pad(sites, &sites->pads[i], json);
    return true;
}

const Subcommand places_command = {
    "places", "", "List the places to land, with their latitudes and longitudes", 0, 0, run};
