#include "terrain/options.h"

#include "base/pool.h"
#include "terrain/pack/installed.h"

void terrain_options_init(TerrainOptions *options, bool detail) {
    *options = (TerrainOptions){.detail = detail,
                                .table = {
                                    {"terrain", .value = "PACK", .list = &options->packs,
                                     .help = "Use this pack instead of the installed ones; repeatable"},
                                    {"detail", .words = "off|on", .choice = &options->detail,
                                     .help = detail ? "Synthetic craters, roughness and pads (default: on)"
                                                    : "Synthetic craters and roughness (default: off)"},
                                    {"threads", .value = "N", .integer = &options->threads, .min = 1,
                                     .max = POOL_MAX_THREADS, .help = "Threads to use (default: all cores)"},
                                }};
}

bool terrain_options_body(const TerrainOptions *options, const char *fallback, Body *body, Error *error) {
    if (options->packs.count == 0) return body_load(body, fallback, error);
    Pack *pack = installed_open(options->packs.items[0], error);
    const bool ok = pack && pack_body(&pack_info(pack)->world, body, error);
    pack_close(pack);
    return ok;
}

bool terrain_options_check_output(const TerrainOptions *options, const char *output, Error *error) {
    SCOPED_LIST FileList packs;
    bool ok = installed_list(&packs, error);
    for (int i = 0; i < options->packs.count; i++) files_list_add(&packs, options->packs.items[i]);
    for (int i = 0; ok && i < packs.count; i++) ok = files_check_distinct(output, packs.paths[i], error);
    return ok;
}

TerrainSpec terrain_options_spec(const TerrainOptions *options, const Body *body) {
    return (TerrainSpec){.body = *body,
                         .measured_albedo = options->measured_albedo,
                         .choice = options->packs.count ? SURVEY_LISTED : SURVEY_INSTALLED,
                         .packs = options->packs.items,
                         .pack_count = options->packs.count,
                         .detail = options->detail,
                         .relief = 1,
                         .threads = options->threads};
}
