#include "render/sky/sky.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "render/sky/canvas.h"
#include "render/sky/earth.h"

enum { STAR_LIMIT = 8192, STAR_FILE_LIMIT = 1 << 20, STAR_BATCH = 64, SPOT_PHASES = 64 };

/* A star's light as displayed, at daylight exposure. */
typedef struct {
    float peak;    /* the value at its centre */
    float r, g, b; /* the largest is 1 */
} StarLight;

struct Sky {
    int star_count;
    SkyFloats x[STAR_LIMIT / 4], y[STAR_LIMIT / 4], z[STAR_LIMIT / 4]; /* J2000, brightest first */
    StarLight lights[STAR_LIMIT];
    /* A star's profile over four pixels, by its place between the middle two. */
    SkyFloats spot[SPOT_PHASES + 1];
    EarthMap earth;
};

/* Pale, as the eye sees them: blue-white at B-V -0.3, white at 0.4, orange at 1.7. Light goes as 10^(-0.4
 * magnitude), shown here at a gamma of 1.8. */
static StarLight star_light(double magnitude, double b_minus_v) {
    const double warmth = clamp((b_minus_v - 0.4) / 1.3, 0, 1), cold = clamp((0.4 - b_minus_v) / 0.7, 0, 1);
    return (StarLight){(float)(420 * pow(10, -0.4 * magnitude / 1.8)), (float)(1 - 0.32 * cold),
                       (float)(1 - 0.2 * cold - 0.24 * warmth), (float)(1 - 0.48 * warmth)};
}

static bool add_star(Sky *sky, const char *line, Error *error) {
    double fields[4];
    if (!number_parse_list(line, ',', fields, 4) || fabs(fields[2]) > 10)
        return error_set(error, "expected right ascension, declination, magnitude and B-V");
    if (sky->star_count == STAR_LIMIT) return error_set(error, "more than %d stars", STAR_LIMIT);
    const int i = sky->star_count++;
    const double ascension = radians(fields[0]), declination = radians(fields[1]);
    sky->x[i / 4][i % 4] = (float)(cos(declination) * cos(ascension));
    sky->y[i / 4][i % 4] = (float)(cos(declination) * sin(ascension));
    sky->z[i / 4][i % 4] = (float)sin(declination);
    sky->lights[i] = star_light(fields[2], fields[3]);
    return true;
}

static bool load_stars(Sky *sky, Error *error) {
    SCOPED char *path = paths_shipped("sky/stars.csv"),
                *text = files_read(path, STAR_FILE_LIMIT, NULL, error);
    bool ok = text != NULL;
    char *rest = text ? strpbrk(text, "\r\n") : NULL; /* after the heading */
    for (const char *line; ok && (line = text_split(&rest, "\r\n"));)
        ok = !*line || add_star(sky, line, error) ||
             error_context(error, "%s: star %d", path, sky->star_count + 1);
    return ok;
}

Sky *sky_create(Error *error) {
    Sky *sky = NEW(Sky, 1);
    /* This Gaussian is just wide enough that its total light is the same wherever it lies among the pixels.
     */
    for (int phase = 0; phase <= SPOT_PHASES; phase++)
        for (int i = 0; i < 4; i++)
            sky->spot[phase][i] =
                (float)exp(-pow(i - 1 - (double)phase / SPOT_PHASES, 2) / (2 * 0.72 * 0.72));
    if (load_stars(sky, error) && sky_earth_load(&sky->earth, error)) return sky;
    sky_destroy(sky);
    return NULL;
}

void sky_destroy(Sky *sky) {
    sky_earth_free(&sky->earth);
    free(sky);
}

static SkyFloats star_axis(const View *view, Vec3 v) { return sky_floats(sky_j2000(&view->ephemeris, v)); }

static SkyFloats stars_along(const Sky *sky, int group, SkyFloats axis) {
    return sky->x[group] * axis[0] + sky->y[group] * axis[1] + sky->z[group] * axis[2];
}

typedef struct {
    int index;
    float x, y; /* in pixels; whole at a pixel's centre, and offset by 2 to keep them positive */
} SeenStar;

typedef struct {
    float gain;
    float faintest; /* the peak, before the gain, at which a star has faded out */
} StarExposure;

static void paint_stars(const Sky *sky, const Frame *frame, const SeenStar *stars, int count,
                        StarExposure exposure) {
    for (const SeenStar *star = stars; star < stars + count; star++) {
        const int x = (int)star->x, y = (int)star->y;
        if (sky_openness(frame, star->x - 1.5, star->y - 1.5) == 0) continue;
        const StarLight *light = &sky->lights[star->index];
        const float peak =
            exposure.gain * (light->peak - exposure.faintest * exposure.faintest / light->peak);
        const SkyFloats across = sky->spot[(int)((star->x - (float)x) * SPOT_PHASES + 0.5f)] * peak;
        const SkyFloats down = sky->spot[(int)((star->y - (float)y) * SPOT_PHASES + 0.5f)];
        for (int row = 0; row < 4; row++) {
            const SkyFloats value = across * down[row];
            sky_add(frame, x - 3, y - 3 + row,
                    (SkyLight){value * light->r, value * light->g, value * light->b});
        }
    }
}

/* The frame is far larger than the cache, so each batch's pixels are fetched while the batch is found. */
static void prefetch_star(const Frame *frame, SeenStar star) {
    const int x = clamp_int((int)star.x - 2, 0, frame->width - 1);
    for (int row = 0; row < 4; row++) {
        const int y = clamp_int((int)star.y - 3 + row, 0, frame->height - 1);
        __builtin_prefetch(frame->pixels + (size_t)y * (size_t)frame->width + x, 1);
    }
}

static void draw_stars(const Sky *sky, const View *view, const Frame *frame, StarExposure exposure) {
    const Camera *camera = &view->camera;
    const double focal_px = camera_focal_px(camera, frame->width);
    const SkyFloats forward = star_axis(view, camera->forward);
    const SkyFloats right = star_axis(view, vec3_scale(camera->right, focal_px));
    const SkyFloats down = star_axis(view, vec3_scale(camera->up, -focal_px));
    const EarthDisc disc = sky_earth_disc(view);
    const SkyFloats earth = star_axis(view, disc.direction);
    const float behind_earth = (float)cos(disc.radius_rad);
    const float half_width = (float)frame->width / 2 + 1.5f, half_height = (float)frame->height / 2 + 1.5f;

    SeenStar seen[STAR_BATCH + 4];
    int count = 0;
    for (int group = 0; 4 * group < sky->star_count && sky->lights[4 * group].peak > exposure.faintest;
         group++) {
        const SkyFloats ahead = stars_along(sky, group, forward);
        const SkyFloats x = stars_along(sky, group, right), y = stars_along(sky, group, down);
        const SkyFloats x_limit = ahead * half_width, y_limit = ahead * half_height;
        const SkyInts inside = (x < x_limit) & (-x < x_limit) & (y < y_limit) & (-y < y_limit);
        if (!(inside[0] | inside[1] | inside[2] | inside[3])) continue;
        const SkyFloats to_earth = stars_along(sky, group, earth);
        for (int i = 0; i < 4; i++) {
            const int index = 4 * group + i;
            if (!inside[i] || to_earth[i] > behind_earth || sky->lights[index].peak <= exposure.faintest)
                continue;
            seen[count] = (SeenStar){index, x[i] / ahead[i] + half_width, y[i] / ahead[i] + half_height};
            prefetch_star(frame, seen[count++]);
        }
        if (count >= STAR_BATCH) {
            paint_stars(sky, frame, seen, count, exposure);
            count = 0;
        }
    }
    paint_stars(sky, frame, seen, count, exposure);
}

/* The share of the Sun's disc that neither the ground nor the Earth hides. */
static double sun_visibility(const View *view, const Frame *frame, SkySpot spot, double radius_px) {
    double open = 0;
    for (int row = -2; row <= 2; row++)
        for (int column = -2; column <= 2; column++)
            open +=
                sky_openness(frame, spot.x + 0.4 * radius_px * column, spot.y + 0.4 * radius_px * row) / 25;
    const EarthDisc earth = sky_earth_disc(view);
    const double clear_rad = vec3_distance(earth.direction, view->ephemeris.sun) - earth.radius_rad;
    return open * smoothstep(-SUN_RADIUS_RAD, SUN_RADIUS_RAD, clear_rad);
}

static SkyFloats at_least_zero(SkyFloats x) { return (SkyFloats)((SkyInts)x & (x > 0)); }

static void draw_sun(const View *view, const Frame *frame, double sky_brightness) {
    SkySpot spot;
    if (!sky_project(&view->camera, frame, view->ephemeris.sun, &spot)) return;
    const double focal_px = camera_focal_px(&view->camera, frame->width);
    const double disc_px = fmax(1, focal_px * SUN_RADIUS_RAD * pow(spot.stretch, 0.75));
    const double glare_px = fmax(2 * disc_px, frame->width * lerp(0.045, 0.09, sky_brightness));
    const PixelRect rect = sky_rect_around(frame, spot, glare_px);
    const float visibility = (float)sun_visibility(view, frame, spot, disc_px);
    if (rect.width <= 0 || visibility == 0) return;

    /* Chosen by eye: a bloom that falls as the inverse square and is white over the disc, and a wide,
     * faint veil. */
    const float disc_squared = (float)(disc_px * disc_px), per_glare_squared = (float)pow(glare_px, -2);
    const float blue = (float)lerp(0.9, 1.1, sky_brightness); /* dust scatters blue forward */
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x += 4) {
            const SkyFloats dx = (SkyFloats){0, 1, 2, 3} + (float)(x + 0.5 - spot.x);
            const SkyFloats squared = dx * dx + (float)((y + 0.5 - spot.y) * (y + 0.5 - spot.y));
            const SkyFloats edge = at_least_zero(1 - squared * per_glare_squared);
            const SkyFloats bloom = 300 * disc_squared / (squared + 0.05f * disc_squared);
            const SkyFloats veil = 70 / (1 + 14 * squared * per_glare_squared);
            const SkyFloats value = (bloom + veil) * edge * edge * visibility;
            sky_add(frame, x, y, (SkyLight){value, value * 0.97f, value * blue});
        }
}

void sky_draw(const Sky *sky, const View *view, const Frame *frame, double exposure, double sky_brightness,
              double ground_share) {
    /* A star is a pixel wide in any frame, so in a small frame it must be dimmer to carry the same light. */
    const double size_gain = clamp(sqrt(camera_focal_px(&view->camera, frame->width) / 1100), 0.4, 1.3);
    const double night = smoothstep(log(40), log(200), log(exposure));
    const double gain = size_gain * lerp(1.1 * (1 - smoothstep(0, 0.2, ground_share)), 2, night) *
                        (1 - smoothstep(0, 0.25, sky_brightness));
    if (gain > 0)
        draw_stars(sky, view, frame, (StarExposure){(float)gain, star_light(lerp(4.5, 7, night), 0).peak});
    draw_sun(view, frame, sky_brightness);
    sky_earth_draw(&sky->earth, view, frame, exposure);
}
