/* The world options that both programs take: --terrain, --detail and --threads. */
#pragma once

#include "base/options.h"
#include "terrain/height/terrain.h"

typedef struct {
    StringList packs;
    int detail;           /* 0 or 1 */
    int threads;          /* for pool_create() */
    bool measured_albedo; /* as in TerrainSpec; no option sets it */
    Field table[4];       /* for options_parse(); it points into this struct, so do not copy that */
} TerrainOptions;

void terrain_options_init(TerrainOptions *options, bool detail);

/* The body that the first --terrain pack belongs to, a generated world included; with no pack, `fallback`. */
bool terrain_options_body(const TerrainOptions *options, const char *fallback, Body *body, Error *error);

/* Fails, as wrong usage, if writing `output` would replace a pack that is named or installed. */
bool terrain_options_check_output(const TerrainOptions *options, const char *output, Error *error);

/* At true scale and with nothing levelled. It points into `options`. */
TerrainSpec terrain_options_spec(const TerrainOptions *options, const Body *body);
