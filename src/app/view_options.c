#include "app/view_options.h"

#include <string.h>

#include "base/date.h"

void view_options_init(ViewOptions *options) {
    *options = (ViewOptions){
        .size = VIEW_DEFAULT_SIZE,
        .isa = "auto",
        .alt_m = NAN,
        .agl_m = NAN,
        .fov_deg = VIEW_DEFAULT_FOV_DEG,
        .table = {
            {"at", .value = "LAT,LON|NAME", .help = "Where: coordinates, a pad, a pack or a named feature",
             .string = &options->at},
            {"alt", .value = "M", .help = "Height above the reference sphere", .number = &options->alt_m,
             .min = -1e5, .max = VIEW_HIGHEST_EYE_M},
            {"agl", .value = "M", .help = "Height above the ground (default 1000)", .number = &options->agl_m,
             .min = VIEW_LEAST_AGL_M, .max = VIEW_HIGHEST_EYE_M},
            {"heading", .value = "DEG", .help = "0 is north, 90 east", .number = &options->heading_deg,
             .min = -720, .max = 720},
            {"pitch", .value = "DEG", .help = "Positive is nose up; -90 is straight down",
             .number = &options->pitch_deg, .min = -360, .max = 360},
            {"roll", .value = "DEG", .help = "Positive is right side down", .number = &options->roll_deg,
             .min = -360, .max = 360},
            {"fov", .value = "DEG", .help = "Horizontal field of view (default 80)",
             .number = &options->fov_deg, .min = VIEW_LEAST_FOV_DEG, .max = VIEW_GREATEST_FOV_DEG},
            {"size", .value = "WxH", .help = "Pixels (default 1920x1080)", .string = &options->size},
            {"sun", .value = "LAT,LON", .help = "The subsolar point (default: 20 degrees up in the east)",
             .string = &options->sun},
            {"date", .value = "DATE", .help = "The real Sun and Earth, as at \"1969-07-20 20:17\"",
             .string = &options->date},
            {"shading", .words = "lit|albedo|normals", .help = "albedo shows the grey values as they are",
             .choice = &options->shading},
            {"isa", .value = "NAME", .help = "Force an instruction set: sse2 or neon, avx2, avx512",
             .string = &options->isa},
        }};
}

bool view_options_aimed(const ViewOptions *options) {
    return !isnan(options->alt_m) || !isnan(options->agl_m) || options->heading_deg != 0 ||
           options->pitch_deg != 0 || options->roll_deg != 0 || options->fov_deg != VIEW_DEFAULT_FOV_DEG ||
           options->sun || options->date || options->shading != SHADING_LIT;
}

bool view_options_frame(const ViewOptions *options, Frame *frame, Isa *isa, Error *error) {
    *frame = (Frame){0};
    if (!isnan(options->alt_m) && !isnan(options->agl_m))
        return error_usage(error, "give --alt or --agl, not both");
    if (options->sun && options->date) return error_usage(error, "give --sun or --date, not both");
    return options_size(options->size, FRAME_MAX_SIDE, &frame->width, &frame->height, error) &&
           isa_parse(options->isa, isa, error);
}

bool viewpoint_has_earth(const Body *body) { return !strcmp(body->name, "moon"); }

Ephemeris viewpoint_sun_over(const Body *body, Vec3 direction, double elevation_deg, double bearing_deg) {
    return sun_ephemeris_under(geo_offset(direction, radians(bearing_deg), radians(90 - elevation_deg)),
                               viewpoint_has_earth(body));
}

static bool bad_value(const char *option, Error *error) {
    error->kind = ERROR_USAGE;
    return error_context(error, "%s", option);
}

static bool choose_ephemeris(const ViewOptions *options, const Body *body, Viewpoint *viewpoint,
                             Error *error) {
    if (options->date) {
        double date_s;
        if (!date_parse(options->date, &date_s, error)) return bad_value("--date", error);
        if (!viewpoint_has_earth(body))
            return error_usage(error, "--date is for the Moon; give --sun for %s", body->name);
        viewpoint->ephemeris = sun_ephemeris(date_s);
    } else if (options->sun) {
        LatLon subsolar;
        if (!geo_parse(options->sun, &subsolar, error)) return bad_value("--sun", error);
        viewpoint->ephemeris = sun_ephemeris_under(geo_direction(subsolar), viewpoint_has_earth(body));
    } else {
        viewpoint->ephemeris = viewpoint_sun_over(body, viewpoint->direction, 20, 90);
    }
    return true;
}

bool view_options_viewpoint(const ViewOptions *options, const World *world, const TerrainOptions *terrain,
                            Viewpoint *viewpoint, Error *error) {
    Place place = {0};
    return (!options->at || world_find(world, terrain, options->at, &place, error)) &&
           view_options_over(options, world, place.place, viewpoint, error);
}

Vec3 viewpoint_direction(LatLon place) {
    return geo_direction((LatLon){fmax(fmin(place.lat_deg, 90 - 1e-9), 1e-9 - 90), place.lon_deg});
}

bool view_options_over(const ViewOptions *options, const World *world, LatLon place, Viewpoint *viewpoint,
                       Error *error) {
    const Vec3 direction = viewpoint_direction(place);
    const double ground_m = world_ground_height_m(world, direction);
    if (options->alt_m < ground_m)
        return error_set(
            error, "--alt %g is under the ground, which is at %.1f m there; --agl counts from the ground",
            options->alt_m, ground_m);
    const double height_m = isnan(options->alt_m)
                                ? ground_m + (isnan(options->agl_m) ? VIEW_DEFAULT_AGL_M : options->agl_m)
                                : options->alt_m;
    *viewpoint =
        (Viewpoint){direction,
                    world->scenario.body.radius_m + height_m,
                    {radians(options->heading_deg), radians(options->pitch_deg), radians(options->roll_deg)},
                    radians(options->fov_deg),
                    .shading = (Shading)options->shading};
    return choose_ephemeris(options, &world->scenario.body, viewpoint, error);
}

View viewpoint_view(const Viewpoint *viewpoint) {
    return (View){
        camera_over(viewpoint->direction, viewpoint->radius_m, viewpoint->angles, viewpoint->fov_rad),
        .ephemeris = viewpoint->ephemeris, .shading = viewpoint->shading};
}
