#include "render/cast/shade_params.h"

#include "math/scalar.h"

static void set_colour(float to[3], Colour colour) {
    vec3_to_floats(to, (Vec3){colour.r, colour.g, colour.b});
}

/* As a photographer would set it: for the ground's grey and the sunniest of it in sight, and never so long
 * that night looks like day. It follows from the view alone, so it cannot pump or lag.
 *
 * Its numbers are chosen by eye. Light on level ground goes as the sine of the Sun's elevation, and the
 * exposure undoes 0.95 of that (as a power), so that a low Sun still looks dimmer. The floor of 0.16 is
 * for slopes that face the Sun. By night the exposure is 330, which shows ground under earthshine.
 * Brightness is grey times the root of light, so a power of 2 would bring every ground to MIDDLE_GREY; 1.4
 * leaves the maria darker. */
static double exposure_for(const Lighting *lighting, const Body *body, Vec3 up, double clearance_m,
                           double grey) {
    static const double MIDDLE_GREY = 145, MIXED_GREY = 105;
    /* The arc to the horizon. From higher up, ground nearer the Sun is in sight, and of mixed greys. */
    const double in_sight_rad = acos(body->radius_m / (body->radius_m + clearance_m));
    const double elevation_rad =
        fmin(asin(clamp(vec3_dot(lighting->sun, up), -1, 1)) + 0.12 * in_sight_rad, PI / 2);
    const double day = smoothstep(-0.1, -0.01, elevation_rad + 0.8 * in_sight_rad);
    const double sunlight = 0.16 + 0.84 * sin(fmax(elevation_rad, 0.2 * in_sight_rad));
    const double seen_grey = lerp(clamp(grey, 70, 190), MIXED_GREY, smoothstep(0.02, 0.3, in_sight_rad));
    return pow(1 / sunlight, 0.95 * day) * pow(330, 1 - day) * pow(MIDDLE_GREY / seen_grey, 1.4);
}

/* Chosen by eye. Stars fade as the Sun rises from 9 degrees down to 3 up, and return from 1.4 scale
 * heights on. Fog in a vacuum grows with the clearance, so that the ground below always shows. */
static void add_haze(ShadeParams *params, const View *view, const Body *body, double sun_height,
                     double clearance_m) {
    if (body->visibility_m > 0) {
        params->visibility_m = (float)(view->fog ? body->visibility_m / 6 : body->visibility_m);
        params->haze_scale_m = (float)body->air_scale_height_m;
        params->hazy_sky = true;
        set_colour(params->haze_colour, body->haze_colour);
        params->sky_brightness = (float)(smoothstep(-0.15, 0.05, sun_height) *
                                         fmin(4 * exp(-params->eye_height_m / body->air_scale_height_m), 1));
    } else if (view->fog) {
        params->visibility_m = (float)(2500 + 5 * clearance_m);
        params->haze_scale_m = 1e9f;
        set_colour(params->haze_colour, (Colour){0.1f, 0.11f, 0.14f});
    }
}

ShadeParams shade_params_for(const View *view, const Lighting *lighting, const Body *body,
                             const LocalFrame *local, double clearance_m, double grey) {
    const double eye_radius_m = vec3_length(view->camera.eye);
    ShadeParams params = {.exposure = 1,
                          .tint = {1, 1, 1},
                          .eye_radius_m = (float)eye_radius_m,
                          .clearance_m = (float)clearance_m,
                          .eye_height_m = (float)(eye_radius_m - body->radius_m)};
    if (view->shading != SHADING_LIT) return params;
    params.photometric = true;
    params.exposure = (float)exposure_for(lighting, body, local->up, clearance_m, grey);
    vec3_to_floats(params.sun, geo_to_local(local, lighting->sun));
    set_colour(params.tint, body->ground_colour);

    const Lamp *lamp = &view->lamp;
    params.lamp_power = (float)(0.5 * lamp->reach_m * lamp->reach_m);
    vec3_to_floats(params.lamp_at, geo_to_local(local, vec3_sub(lamp->position, view->camera.eye)));
    vec3_to_floats(params.lamp_along, geo_to_local(local, vec3_unit(lamp->direction)));
    params.shadow_light = (float)light_in_shadow(lighting, body, local->up);
    /* That of bright ground, of grey 230, in shadow. */
    params.shadow_brightness = 230 * sqrtf(params.shadow_light);

    add_haze(&params, view, body, params.sun[2], clearance_m);
    return params;
}
