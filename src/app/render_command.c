/* `moonhaul render`: finished frames of terrain and sky, with no display. */
#include <stdio.h>
#include <stdlib.h>

#include "app/camera/shots.h"
#include "app/subcommands.h"
#include "base/image.h"
#include "os/files.h"

typedef struct {
    const char *output, *depth_path, *look_at, *path_file;
    double exposure_ev;
    bool linear, no_depth;
    ViewOptions view;
    TerrainOptions terrain;
} RenderOptions;

static bool check_outputs(const RenderOptions *options, Error *error) {
    const char *picture_path = options->output, *depth_path = options->depth_path;
    if (options->path_file && depth_path)
        return error_usage(error, "--path writes each frame's depth into the folder, so leave out --depth");
    if (options->path_file)
        return picture_path || error_usage(error, "name the frames' folder with -o FOLDER");
    if (!picture_path) return error_usage(error, "name the picture to write with -o F.png");
    if (options->no_depth) return error_usage(error, "--no-depth needs --path");
    return files_check_distinct(depth_path, picture_path, error) &&
           terrain_options_check_output(&options->terrain, picture_path, error) &&
           terrain_options_check_output(&options->terrain, depth_path, error) &&
           image_check_name(picture_path, ".png", error) &&
           (!depth_path || image_check_name(depth_path, ".pfm", error));
}

static bool check_camera(const RenderOptions *options, Error *error) {
    const ViewOptions *view = &options->view;
    if (options->look_at && (view->heading_deg != 0 || view->pitch_deg != 0))
        return error_usage(error, "--look-at sets the heading and the pitch, so leave them out");
    return (!options->linear && isnan(options->exposure_ev)) || view->shading == SHADING_LIT ||
           error_usage(error, "--exposure and --linear need --shading lit");
}

static bool place_camera(const RenderOptions *options, const CameraAim *aim, const World *world,
                         Viewpoint *viewpoint, Error *error) {
    ViewOptions view = options->view;
    if (view.at || aim->kind != AIM_GROUND) {
        if (!view_options_viewpoint(&view, world, &options->terrain, viewpoint, error)) return false;
    } else {
        double agl_m;
        const LatLon standpoint = aim_standpoint(aim, &agl_m);
        if (isnan(view.agl_m)) view.agl_m = agl_m;
        if (!view_options_over(&view, world, standpoint, viewpoint, error)) return false;
    }
    aim_turn(aim, viewpoint);
    if (aim_is_below_horizon(aim, viewpoint, world)) fprintf(stderr, "%s is below the horizon\n", aim->name);
    return true;
}

static bool draw_one(const RenderOptions *options, const RenderJob *job, const World *world,
                     Renderer *renderer, Error *error) {
    Viewpoint viewpoint;
    if (!place_camera(options, &job->aim, world, &viewpoint, error)) return false;
    View view = viewpoint_view(&viewpoint);
    view.exposure = job->exposure;
    Frame frame = frame_create(job->format);
    renderer_finish(renderer, &view, &frame);
    const bool ok = terrain_check(world->terrain, error) &&
                    frame_write(&frame, options->output, options->depth_path, error);
    frame_destroy(&frame);
    return ok;
}

static bool draw(const RenderOptions *options, RenderJob *job, Isa isa, Error *error) {
    World *world = world_open_bare(&options->terrain, BARE_AS_MEASURED, error);
    if (!world) return false;
    Pool *pool = pool_create(job->threads);
    Renderer *renderer = aim_find(&job->aim, options->look_at, world, &options->terrain, error)
                             ? renderer_create(world->terrain, pool, isa, error)
                             : NULL;
    const bool ok = renderer && (job->file ? shots_take(job, world, renderer, error)
                                           : draw_one(options, job, world, renderer, error));
    renderer_destroy(renderer);
    pool_destroy(pool);
    world_close(world);
    return ok;
}

static bool run(Arguments *arguments, Error *error) {
    RenderOptions options = {.exposure_ev = NAN};
    const Field own[] = {
        {"output", 'o', "F.png", "The picture to write, or with --path a folder; - is standard output",
         .string = &options.output},
        {"depth", 0, "F.pfm", "Also write metres along each pixel's ray; 0 is sky",
         .string = &options.depth_path},
        {"exposure", 0, "EV", "A fixed exposure: 0 suits a high Sun, +1 doubles the light (default: metered)",
         .number = &options.exposure_ev, .min = -20, .max = 20},
        {"linear", .help = "Write 16 bits in proportion to the light, with no tone curve",
         .flag = &options.linear},
        {"path", 0, "FILE.csv", "A frame, its depth and its camera for each row of poses",
         .string = &options.path_file},
        {"no-depth", .help = "With --path, write no depth", .flag = &options.no_depth},
        {"look-at", 0, "PLACE", "Aim at a place, or at earth or sun", .string = &options.look_at},
        {0},
    };
    view_options_init(&options.view);
    terrain_options_init(&options.terrain, true);
    Frame size;
    Isa isa;
    if (!options_parse(arguments, (const Field *[]){own, options.view.table, options.terrain.table, NULL},
                       error) ||
        !view_options_frame(&options.view, &size, &isa, error) || !check_outputs(&options, error) ||
        !check_camera(&options, error))
        return false;
    options.terrain.measured_albedo = options.view.shading == SHADING_ALBEDO;
    const bool depth =
        options.path_file ? !options.no_depth && !image_is_piped(options.output) : options.depth_path != NULL;
    PoseTable path = {0};
    RenderJob job = {options.path_file,
                     options.output,
                     &path,
                     &options.view,
                     .exposure = isnan(options.exposure_ev) ? 0 : exp2(options.exposure_ev),
                     {size.width, size.height, depth, options.linear},
                     options.terrain.threads};
    const bool ok = (!job.file || (path_read(&path, job.file, error) && shots_check(&job, error))) &&
                    draw(&options, &job, isa, error);
    free(path.rows);
    return ok;
}

const Subcommand render_command = {
    "render", "-o F.png", "Write a finished frame of terrain and sky, or those of a --path, with no display",
    0,        0,          run};
