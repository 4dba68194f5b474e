#include "app/camera/shots.h"

#include <stdio.h>
#include <string.h>

#include "base/image.h"
#include "base/progress.h"
#include "base/text.h"
#include "os/files.h"
#include "os/memory.h"
#include "terrain/height/ground.h"

/* A flight's pads are level and `render`'s ground is not, so telemetry may pass under it. */
static const double LEAST_FLOWN_AGL_M = 1;

static char *poses_path(const RenderJob *job) { return memory_format("%s/" POSES_NAME, job->folder); }

bool shots_check(const RenderJob *job, Error *error) {
    const ViewOptions *options = job->options;
    const PoseTable *path = job->path;
    const bool heights = path_has(path, PATH_ALT) || path_has(path, PATH_AGL),
               light = path_has(path, PATH_SUN_LAT) || path_has(path, PATH_DATE);
    const char *twice = options->at                                                    ? "--at"
                        : heights && !(isnan(options->alt_m) && isnan(options->agl_m)) ? "--alt or --agl"
                        : light && (options->sun || options->date)                     ? "--sun or --date"
                        : path_has(path, PATH_FOV) && options->fov_deg != VIEW_DEFAULT_FOV_DEG ? "--fov"
                                                                                               : NULL;
    if (twice) return error_usage(error, "%s has a column for that, so leave out %s", job->file, twice);
    SCOPED char *poses = poses_path(job);
    return files_check_distinct(poses, job->file, error);
}

static double value_or(const PathRow *row, PathColumn column, double fallback) {
    return isnan(row->values[column]) ? fallback : row->values[column];
}

/* Where the path has an angle, the option turns the camera from it, as a mount on a craft does. */
static Angles angles_of(const PathRow *row, const ViewOptions *options, Vec3 direction) {
    const double given[] = {options->heading_deg, options->pitch_deg, options->roll_deg};
    double craft[3], mount[3];
    for (int i = 0; i < 3; i++) {
        craft[i] = radians(value_or(row, PATH_HEADING + (PathColumn)i, given[i]));
        mount[i] = isnan(row->values[PATH_HEADING + i]) ? 0 : radians(given[i]);
    }
    const Angles own = {craft[0], craft[1], craft[2]};
    if (mount[0] == 0 && mount[1] == 0 && mount[2] == 0) return own;
    return geo_angles(direction,
                      geo_turned(geo_attitude(direction, own), (Angles){mount[0], mount[1], mount[2]}));
}

static bool light_row(const PathRow *row, const Body *body, Viewpoint *viewpoint, Error *error) {
    const double *values = row->values;
    if (!isnan(values[PATH_SUN_LAT]))
        viewpoint->ephemeris = sun_ephemeris_under(
            geo_direction((LatLon){values[PATH_SUN_LAT], values[PATH_SUN_LON]}), viewpoint_has_earth(body));
    if (isnan(values[PATH_DATE])) return true;
    viewpoint->ephemeris = sun_ephemeris(values[PATH_DATE]);
    return viewpoint_has_earth(body) ||
           error_set(error, "a date is for the Moon; give sun_lat and sun_lon for %s", body->name);
}

/* `viewpoint` comes with the options' light. */
static bool place_row(const RenderJob *job, const PathRow *row, Ground *ground, Viewpoint *viewpoint,
                      int *raised, Error *error) {
    const ViewOptions *options = job->options;
    const Body *body = terrain_body(ground_terrain(ground));
    viewpoint->direction = viewpoint_direction(row->place);
    const double ground_m = ground_height_m(ground, viewpoint->direction);
    const double agl_m = value_or(row, PATH_AGL, isnan(options->agl_m) ? VIEW_DEFAULT_AGL_M : options->agl_m);
    double alt_m = value_or(row, PATH_ALT, isnan(options->alt_m) ? ground_m + agl_m : options->alt_m);
    if (path_has(job->path, PATH_ALT) && path_has(job->path, PATH_AGL) &&
        alt_m < ground_m + LEAST_FLOWN_AGL_M) {
        alt_m = ground_m + LEAST_FLOWN_AGL_M;
        ++*raised;
    }
    if (alt_m < ground_m)
        return error_set(
            error, "the camera is under the ground, which is at %.1f m there; agl counts from the ground",
            ground_m);
    viewpoint->radius_m = body->radius_m + fmax(alt_m, ground_m + VIEW_LEAST_AGL_M);
    viewpoint->fov_rad = radians(value_or(row, PATH_FOV, options->fov_deg));
    if (job->aim.kind == AIM_NOTHING) viewpoint->angles = angles_of(row, options, viewpoint->direction);
    if (!light_row(row, body, viewpoint, error)) return false;
    aim_turn(&job->aim, viewpoint);
    return true;
}

static bool place_rows(const RenderJob *job, const World *world, Viewpoint *viewpoints, Error *error) {
    const PoseTable *path = job->path;
    ViewOptions light = *job->options;
    light.alt_m = NAN;
    Viewpoint first;
    if (!view_options_over(&light, world, path->rows->place, &first, error)) return false;
    Ground *ground = ground_create(world->terrain);
    int raised = 0;
    bool ok = true;
    for (int i = 0; ok && i < path->count; i++) {
        viewpoints[i] = first;
        ok = place_row(job, &path->rows[i], ground, &viewpoints[i], &raised, error) ||
             error_context(error, "%s: line %ld", job->file, path->rows[i].line);
    }
    ground_destroy(ground);
    SCOPED char *names = path_column_names(path);
    if (ok)
        fprintf(stderr, "%s: %d pose%s of %s\n", job->file, path->count, path->count == 1 ? "" : "s", names);
    if (ok && raised) fprintf(stderr, "%d raised to %g m above the ground\n", raised, LEAST_FLOWN_AGL_M);
    return ok;
}

static const char POSES_HEADER[] =
    "frame,image,t,lat,lon,alt_m,heading,pitch,roll,fov,sun_lat,sun_lon,applied_ev,"
    "width,height,fx,fy,cx,cy,x,y,z,r11,r12,r13,r21,r22,r23,r31,r32,r33\n";

/* In OpenCV's convention: x is right, y down and z forward, and the first pixel's centre is at (0, 0). */
static void add_pose(TextBuffer *table, const RenderJob *job, int number, const Viewpoint *viewpoint,
                     double radius_m, double exposure) {
    const PathRow *row = &job->path->rows[number];
    const Camera camera = viewpoint_view(viewpoint).camera;
    const LatLon sun = geo_lat_lon(viewpoint->ephemeris.sun);
    const int width = job->format.width, height = job->format.height;
    const double focal_px = camera_focal_px(&camera, width);
    text_add(table, "%d," FRAME_PICTURE_NAME ",%.15g", number, number, value_or(row, PATH_TIME, number));
    text_add(table, ",%.10f,%.10f,%.4f,%.6f,%.6f,%.6f,%.6f,%.6f,%.6f,%.4f", row->place.lat_deg,
             row->place.lon_deg, viewpoint->radius_m - radius_m, degrees(viewpoint->angles.heading_rad),
             degrees(viewpoint->angles.pitch_rad), degrees(viewpoint->angles.roll_rad),
             degrees(viewpoint->fov_rad), sun.lat_deg, sun.lon_deg, log2(exposure));
    text_add(table, ",%d,%d,%.6f,%.6f,%g,%g,%.4f,%.4f,%.4f", width, height, focal_px, focal_px,
             (width - 1) / 2.0, (height - 1) / 2.0, camera.eye.x, camera.eye.y, camera.eye.z);
    const Vec3 axes[] = {camera.right, vec3_scale(camera.up, -1), camera.forward};
    for (int i = 0; i < COUNT_OF(axes); i++)
        text_add(table, ",%.12f,%.12f,%.12f", axes[i].x, axes[i].y, axes[i].z);
    text_add(table, "\n");
}

static bool draw_rows(const RenderJob *job, const World *world, Renderer *renderer,
                      const Viewpoint *viewpoints, FrameSequence *sequence, TextBuffer *table, Error *error) {
    Progress progress = progress_begin("Rendering");
    bool ok = true;
    for (int i = 0; ok && i < job->path->count; i++) {
        const Frame *frame = sequence_next(sequence, error);
        ok = frame;
        if (!ok) break;
        View view = viewpoint_view(&viewpoints[i]);
        view.exposure = job->exposure;
        const FrameReport report = renderer_finish(renderer, &view, frame);
        add_pose(table, job, i, &viewpoints[i], world->scenario.body.radius_m, report.exposure);
        ok = terrain_check(world->terrain, error) && sequence_add(sequence, error);
        progress_update(&progress, (i + 1.0) / job->path->count);
    }
    progress_end(&progress);
    return ok;
}

bool shots_take(const RenderJob *job, const World *world, Renderer *renderer, Error *error) {
    SCOPED Viewpoint *viewpoints = NEW(Viewpoint, job->path->count);
    FrameSequence *sequence = place_rows(job, world, viewpoints, error)
                                  ? sequence_open(job->folder, job->format, job->threads, error)
                                  : NULL;
    if (!sequence) return false;
    const bool piped = image_is_piped(job->folder);
    SCOPED char *poses = poses_path(job);
    if (!piped) files_remove(poses); /* an earlier run's would describe other frames */
    TextBuffer table = {0};
    text_add(&table, "%s", POSES_HEADER);
    bool ok = draw_rows(job, world, renderer, viewpoints, sequence, &table, error);
    ok &= sequence_close(sequence, ok ? error : &(Error){0});
    SCOPED char *text = table.bytes;
    return ok && (piped || files_replace(poses, text, table.length, error));
}
