/* The numbers here are chosen by eye. */
#include "render/pit_walls.h"

#include "terrain/caves/noise.h"

static const double LEAST_PIT_PX = 15, LAYER_M = 4.5;

const Cave *pit_walls_in_view(const Caves *caves, const Camera *camera, int width) {
    for (const Cave *cave = caves->items; cave < caves->items + caves->count; cave++) {
        const CaveOpening *pit = &cave->openings[0];
        const Vec3 way = vec3_sub(pit->centre, camera->eye);
        if (cave->dug && vec3_dot(way, camera->forward) > -pit->radius_m &&
            pit->hole_m * camera_focal_px(camera, width) > LEAST_PIT_PX * vec3_length(way))
            return cave;
    }
    return NULL;
}

/* The change in brightness, as a share of it, at a point from the middle of the rim. */
static double layering(const Pit *pit, Vec3 at, double pixel_m) {
    const double layers = (at.z + 1.6 * noise_at(at, 19, 1) + 0.5 * noise_at(at, 4, 2)) / LAYER_M +
                          0.8 * noise_at((Vec3){0, 0, at.z}, 9, pit->seed);
    const double layer = floor(layers), within = layers - layer;
    const Vec3 in_layer = {at.x, at.y, 50 * layer};
    const double seam = smoothstep(0.28, 0.04, within) * (0.65 + 0.45 * noise_at(in_layer, 14, 3));
    const double joints = smoothstep(-0.25, 0.25, noise_at(in_layer, 1.5, 4)) - 0.5;
    const double fine =
        0.16 * joints + 0.15 * noise_at(at, 0.9, 5) + 0.14 * smoothstep(0.6, 0.9, within) - 0.6 * seam;
    return 0.2 * noise_at((Vec3){0, 0, 50 * layer}, 10, pit->seed) +
           fine * smoothstep(LAYER_M / 2, LAYER_M / 8, pixel_m);
}

static uint32_t scaled(uint32_t pixel, double factor) {
    uint32_t result = pixel & 0xff000000;
    for (int shift = 0; shift < 24; shift += 8)
        result |= (uint32_t)fmin((pixel >> shift & 255) * factor + 0.5, 255) << shift;
    return result;
}

void pit_walls_shade(const Cave *cave, const Camera *camera, const Frame *frame) {
    const Pit *pit = &cave->pit;
    const LocalFrame axes = geo_frame(pit->direction);
    const Vec3 eye = vec3_sub(camera->eye, cave->openings[0].top);
    const double lip_m = 0.3 * (pit->funnel_m - pit->shaft_m),
                 focal_px = camera_focal_px(camera, frame->width);
    const size_t count = (size_t)frame->width * (size_t)frame->height;
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / (size_t)frame->width, column = i % (size_t)frame->width;
        const Vec3 ray =
            camera_ray(camera, frame->width, frame->height, (double)column + 0.5, (double)row + 0.5);
        const Vec3 at = geo_to_local(&axes, vec3_add_scaled(eye, ray, frame->depth_m[i]));
        const double wall =
            smoothstep(lip_m, lip_m + 3, -at.z) * smoothstep(pit->depth_m, pit->depth_m - 3, -at.z);
        if (frame->depth_m[i] == 0 || wall == 0 || hypot(at.x, at.y) > pit->funnel_m) continue;
        const double factor = 1 + wall * layering(pit, at, frame->depth_m[i] / focal_px);
        frame->pixels[i] = scaled(frame->pixels[i], factor);
        for (size_t channel = 0; frame->light && channel < 3; channel++)
            frame->light[channel * count + i] *= (float)(factor * factor);
    }
}
