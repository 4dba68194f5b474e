#include "planet/body.h"

#include <ctype.h>

#include "base/ini.h"
#include "os/files.h"
#include "os/memory.h"

bool body_parse(Body *body, const char *file, const char *text, size_t size, Error *error) {
    *body = (Body){.craters = 1,
                   .roughness = 1,
                   .boulders = 1,
                   .rock_size = 1,
                   .ejecta = 1,
                   .rock_brightness = 1,
                   .mottling = 1,
                   .ground_colour = {1, 1, 1}};
    const Field figures[] = {
        {"name", .required = true, FIELD_TEXT(body->name)},
        {"radius_m", .required = true, .number = &body->radius_m, .min = 1e3, .max = 1e7},
        {"gm_m3_s2", .required = true, .number = &body->gm_m3_s2, .min = 1, .max = 1e16},
        {"rotation_rad_s", .number = &body->rotation_rad_s, .min = -1e-3, .max = 1e-3},
        {"lowest_m", .required = true, .number = &body->lowest_m, .min = -1e5, .max = 0},
        {"highest_m", .required = true, .number = &body->highest_m, .min = 0, .max = 1e5},
        {0},
    };
    const Field air[] = {
        {"density_kg_m3", .required = true, .number = &body->air_density_kg_m3, .min = 0, .max = 2},
        {"scale_height_m", .required = true, .number = &body->air_scale_height_m, .min = 100, .max = 1e6},
        {"top_m", .required = true, .number = &body->air_top_m, .min = 0, .max = 1e7},
        {"haze_colour", .parse = colour_parse, .target = &body->haze_colour},
        {"visibility_m", .number = &body->visibility_m, .min = 0, .max = 1e7},
        {0},
    };
    const Field ground[] = {
        {"colour", .parse = colour_parse, .target = &body->ground_colour},
        {"craters", .number = &body->craters, .min = 0, .max = 2},
        {"roughness", .number = &body->roughness, .min = 0, .max = 4},
        {"boulders", .number = &body->boulders, .min = 0, .max = 4},
        {"rock_size", .number = &body->rock_size, .min = 0.1, .max = 5},
        {"ejecta", .number = &body->ejecta, .min = -2, .max = 2},
        {"rock_brightness", .number = &body->rock_brightness, .min = -2, .max = 2},
        {"mottling", .number = &body->mottling, .min = 0, .max = 3},
        {"dark_regions", .number = &body->dark_regions, .min = 0, .max = 1},
        {"dunes", .number = &body->dunes, .min = 0, .max = 2},
        {"smallest_crater_m", .number = &body->smallest_crater_m, .min = 0, .max = 1e4},
        {0},
    };
    const IniRule rules[] = {{"body", figures, .required = true}, {"air", air}, {"ground", ground}, {0}};
    const bool read = ini_read_text(file, text, size, rules, NULL, error);
    for (char *letter = body->name; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    return read;
}

bool body_load(Body *body, const char *name, Error *error) {
    size_t size = 0;
    SCOPED char *path = ini_find("bodies", "body", name, error);
    SCOPED char *text = path ? files_read(path, INI_FILE_LIMIT, &size, error) : NULL;
    return text && body_parse(body, path, text, size, error);
}
