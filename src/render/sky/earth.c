#include "render/sky/earth.h"

#include <stdlib.h>

#include "os/memory.h"
#include "os/paths.h"
#include "render/sky/canvas.h"

static const double EARTH_RADIUS_M = 6371000;

static Image halved(const Image *image) {
    Image half = {image->width / 2, image->height / 2, 3};
    half.bytes = NEW(uint8_t, half.width * half.height * 3);
    const int pitch = image->width * 3;
    uint8_t *out = half.bytes;
    for (int y = 0; y < half.height; y++)
        for (int x = 0; x < half.width; x++) {
            const uint8_t *in = image->bytes + 2 * y * pitch + 6 * x;
            for (int c = 0; c < 3; c++)
                *out++ = (uint8_t)((in[c] + in[c + 3] + in[pitch + c] + in[pitch + c + 3] + 2) / 4);
        }
    return half;
}

bool sky_earth_load(EarthMap *map, Error *error) {
    *map = (EarthMap){0};
    SCOPED char *path = paths_shipped("sky/earth.jpg");
    bool ok = image_load(&map->levels[0], path, 3, error);
    if (ok && min_int(map->levels[0].width, map->levels[0].height) < 1 << EARTH_MAP_LEVELS)
        ok = error_set(error, "%s: the picture is too small", path);
    for (int level = 1; ok && level < EARTH_MAP_LEVELS; level++)
        map->levels[level] = halved(&map->levels[level - 1]);
    return ok;
}

void sky_earth_free(EarthMap *map) {
    for (int level = 0; level < EARTH_MAP_LEVELS; level++) free(map->levels[level].bytes);
}

EarthDisc sky_earth_disc(const View *view) {
    if (vec3_length(view->ephemeris.earth) == 0) return (EarthDisc){0};
    const Vec3 offset = vec3_sub(view->ephemeris.earth, view->camera.eye);
    return (EarthDisc){vec3_unit(offset), asin(fmin(0.5, EARTH_RADIUS_M / vec3_length(offset)))};
}

/* A body-fixed vector in the Earth's own frame. */
static SkyFloats earth_fixed(const Ephemeris *ephemeris, Vec3 body_fixed) {
    const Vec3 v = sky_j2000(ephemeris, body_fixed);
    const double c = cos(ephemeris->earth_turn_rad), s = sin(ephemeris->earth_turn_rad);
    return sky_floats((Vec3){c * v.x + s * v.y, c * v.y - s * v.x, v.z});
}

/* The angle of (x, y) in turns, within a third of a texel of the finest level. */
static float turns(float y, float x) {
    const float ax = fabsf(x), ay = fabsf(y), t = (ax < ay ? ax : ay) / ((ax < ay ? ay : ax) + 1e-9f);
    const float octant = t * (0.125f + (1 - t) * (0.03895f + 0.01055f * t));
    const float quadrant = ax < ay ? 0.25f - octant : octant;
    return copysignf(x < 0 ? 0.5f - quadrant : quadrant, y);
}

static SkyFloats texel(const Image *image, int x, int y) {
    const uint8_t *rgb = image->bytes + 3 * (y * image->width + x);
    return __builtin_convertvector(((SkyInts){rgb[0], rgb[1], rgb[2]}), SkyFloats);
}

/* Red, green and blue at a point of the unit sphere. */
static SkyFloats surface_colour(const Image *image, SkyFloats point) {
    const float colatitude = turns(sqrtf(point[0] * point[0] + point[1] * point[1]), point[2]);
    const float u = (turns(point[1], point[0]) + 0.5f) * (float)image->width + 0.5f;
    const float v = 2 * colatitude * (float)image->height + 0.5f;
    const int x = (int)u, y = (int)v; /* of the texel after the point */
    const int west = x > 0 ? x - 1 : image->width - 1, east = x < image->width ? x : 0;
    const int north = max_int(y - 1, 0), south = min_int(y, image->height - 1);
    const float s = u - (float)x, t = v - (float)y;
    return (texel(image, west, north) * (1 - s) + texel(image, east, north) * s) * (1 - t) +
           (texel(image, west, south) * (1 - s) + texel(image, east, south) * s) * t;
}

typedef struct {
    const Image *image;
    SkyFloats across, upward, toward; /* the disc's axes in the Earth's frame; `toward` points at the eye */
    float sun_across, sun_upward, sun_toward;
    float radius_px, gain;
} EarthGlobe;

/* (u, v) is in radii from the disc's centre. */
static SkyFloats globe_colour(const EarthGlobe *globe, float u, float v) {
    const float radius = sqrtf(u * u + v * v), coverage = (1 - radius) * globe->radius_px + 0.5f;
    if (coverage <= 0) return (SkyFloats){0};
    const float facing = radius < 1 ? sqrtf(1 - radius * radius) : 0, twilight = 0.06f;
    const float sunlight =
        u * globe->sun_across + v * globe->sun_upward + facing * globe->sun_toward + twilight;
    if (sunlight <= 0) return (SkyFloats){0};

    const SkyFloats ground =
        surface_colour(globe->image, globe->across * u + globe->upward * v + globe->toward * facing);
    const SkyFloats air = {105, 150, 235};
    const float rim = (1 - facing) * (1 - facing), haze = 0.2f + 0.55f * rim * rim;
    const float shown = sqrtf(sunlight * sunlight / (sunlight + 0.12f)); /* display gamma, with a soft toe */
    return (ground + (air - ground * 0.8f) * haze) * (shown * globe->gain * (coverage < 1 ? coverage : 1));
}

/* The dot product of `axis` with the rays of four pixels from (x, y), each ray one focal length long. */
static SkyFloats rays_along(const Camera *camera, const Frame *frame, double focal_px, int x, int y,
                            Vec3 axis) {
    const double step = vec3_dot(camera->right, axis);
    const double first = focal_px * vec3_dot(camera->forward, axis) + (x + 0.5 - frame->width / 2.0) * step +
                         (frame->height / 2.0 - y - 0.5) * vec3_dot(camera->up, axis);
    return (float)first + (SkyFloats){0, 1, 2, 3} * (float)step;
}

void sky_earth_draw(const EarthMap *map, const View *view, const Frame *frame, double exposure) {
    const Camera *camera = &view->camera;
    const Ephemeris *ephemeris = &view->ephemeris;
    const EarthDisc disc = sky_earth_disc(view);
    SkySpot spot;
    if (disc.radius_rad == 0 || !sky_project(camera, frame, disc.direction, &spot)) return;
    const double focal_px = camera_focal_px(camera, frame->width),
                 radius_px = focal_px * tan(disc.radius_rad);
    const PixelRect rect = sky_rect_around(frame, spot, 1.05 * radius_px * spot.stretch + 1);

    const Vec3 across = vec3_unit(vec3_cross(disc.direction, camera->up));
    const Vec3 upward = vec3_cross(across, disc.direction), toward = vec3_scale(disc.direction, -1);
    const double texels_per_px = map->levels[0].width / (2 * PI * radius_px);
    const EarthGlobe globe = {
        .image = &map->levels[(int)clamp(log2(texels_per_px) + 0.5, 0, EARTH_MAP_LEVELS - 1)],
        .across = earth_fixed(ephemeris, across),
        .upward = earth_fixed(ephemeris, upward),
        .toward = earth_fixed(ephemeris, toward),
        .sun_across = (float)vec3_dot(ephemeris->sun, across),
        .sun_upward = (float)vec3_dot(ephemeris->sun, upward),
        .sun_toward = (float)vec3_dot(ephemeris->sun, toward),
        .radius_px = (float)radius_px,
        /* The eye adapts to it rather than losing its face. */
        .gain = (float)fmin(1.5, 1.3 * pow(exposure, 0.1)),
    };
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x += 4) {
            const SkyFloats radius =
                rays_along(camera, frame, focal_px, x, y, disc.direction) * (float)(radius_px / focal_px);
            const SkyFloats u = rays_along(camera, frame, focal_px, x, y, across) / radius;
            const SkyFloats v = rays_along(camera, frame, focal_px, x, y, upward) / radius;
            SkyLight light;
            for (int i = 0; i < 4; i++) {
                const SkyFloats colour = globe_colour(&globe, u[i], v[i]);
                light.r[i] = colour[0], light.g[i] = colour[1], light.b[i] = colour[2];
            }
            sky_add(frame, x, y, light);
        }
}
