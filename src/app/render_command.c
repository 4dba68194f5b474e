/* `moonhaul render`: one finished frame, with no display. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/subcommands.h"
#include "app/view_options.h"
#include "base/image.h"
#include "os/files.h"
#include "os/memory.h"
#include "render/renderer.h"

/* The light that fills a linear picture's range, as a multiple of middle grey's. */
static const float LINEAR_FULL = 32;

/* A Portable Float Map: the negative scale says little-endian, and the bottom row comes first. */
static bool write_depth(const char *path, const Frame *frame, Error *error) {
    SCOPED char *file = memory_format("Pf\n%d %d\n-1.0\n", frame->width, frame->height);
    const size_t header = strlen(file), row_bytes = (size_t)frame->width * sizeof(float);
    const size_t size = header + row_bytes * (size_t)frame->height;
    file = memory_resize(file, size, 1);
    for (int y = 0; y < frame->height; y++)
        memcpy(file + size - row_bytes * (size_t)(y + 1), frame->depth_m + y * frame->width, row_bytes);
    return image_write_bytes(path, file, size, error);
}

static bool write_picture(const char *path, const Frame *frame, Error *error) {
    return frame->light
               ? image_write_linear_png(path, frame->light, LINEAR_FULL, frame->width, frame->height, error)
               : image_write_png(path, frame->pixels, frame->width, frame->height, error);
}

static bool draw(const Terrain *terrain, int threads, Isa isa, const View *view, const Frame *frame,
                 Error *error) {
    Pool *pool = pool_create(threads);
    Renderer *renderer = renderer_create(terrain, pool, isa, error);
    const bool ok = renderer != NULL;
    if (ok) renderer_finish(renderer, view, frame);
    renderer_destroy(renderer);
    pool_destroy(pool);
    return ok && terrain_check(terrain, error);
}

static bool check_outputs(const char *picture_path, const char *depth_path, const TerrainOptions *terrain,
                          Error *error) {
    if (!picture_path) return error_usage(error, "name the picture to write with -o F.png");
    return files_check_distinct(depth_path, picture_path, error) &&
           terrain_options_check_output(terrain, picture_path, error) &&
           terrain_options_check_output(terrain, depth_path, error) &&
           image_check_name(picture_path, ".png", error) &&
           (!depth_path || image_check_name(depth_path, ".pfm", error));
}

static bool run(Arguments *arguments, Error *error) {
    const char *picture_path = NULL, *depth_path = NULL;
    double exposure_ev = NAN;
    bool linear = false;
    const Field outputs[] = {
        {"output", 'o', "F.png", "The picture to write; - is standard output", .string = &picture_path},
        {"depth", 0, "F.pfm", "Also write metres along each pixel's ray; 0 is sky", .string = &depth_path},
        {"exposure", 0, "EV", "A fixed exposure: 0 suits a high Sun, +1 doubles the light (default: metered)",
         .number = &exposure_ev, .min = -20, .max = 20},
        {"linear", .help = "Write 16 bits in proportion to the light, with no tone curve", .flag = &linear},
        {0},
    };
    ViewOptions view_options;
    TerrainOptions terrain_options;
    view_options_init(&view_options);
    terrain_options_init(&terrain_options, true);
    Frame frame;
    Isa isa;
    if (!options_parse(arguments, (const Field *[]){outputs, view_options.table, terrain_options.table, NULL},
                       error) ||
        !view_options_frame(&view_options, &frame, &isa, error))
        return false;
    if (!check_outputs(picture_path, depth_path, &terrain_options, error)) return false;
    if ((linear || !isnan(exposure_ev)) && view_options.shading != SHADING_LIT)
        return error_usage(error, "--exposure and --linear need --shading lit");

    World *world = world_open_bare(&terrain_options, BARE_AS_MEASURED, error);
    if (!world) return false;
    Viewpoint viewpoint;
    bool ok = view_options_viewpoint(&view_options, world, &terrain_options, &viewpoint, error);
    if (ok) {
        View view = viewpoint_view(&viewpoint);
        view.exposure = isnan(exposure_ev) ? 0 : exp2(exposure_ev);
        frame.pixels = NEW(uint32_t, frame.width * frame.height);
        frame.depth_m = depth_path ? NEW(float, frame.width *frame.height) : NULL;
        frame.light = linear ? NEW(float, 3 * frame.width * frame.height) : NULL;
        frame.depth_rect = (PixelRect){0, 0, frame.width, frame.height};
        ok = draw(world->terrain, terrain_options.threads, isa, &view, &frame, error) &&
             write_picture(picture_path, &frame, error) &&
             (!depth_path || write_depth(depth_path, &frame, error));
    }
    free(frame.pixels);
    free(frame.depth_m);
    free(frame.light);
    world_close(world);
    return ok;
}

const Subcommand render_command = {
    "render", "-o F.png", "Write one finished frame of terrain and sky, with no display", 0, 0, run};
