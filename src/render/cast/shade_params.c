#include "render/cast/shade_params.h"

#include "math/scalar.h"

static void set_colour(float to[3], Colour colour) {
    vec3_to_floats(to, (Vec3){colour.r, colour.g, colour.b});
}

static void set_tone(ShadeParams *params, const Tone *tone) {
    const double per_brightness = sqrt(tone->exposure) / MIDDLE_BRIGHTNESS,
                 steepness = sqrt(1 - tone->toe) / (1 - tone->black);
    params->exposure = (float)tone->exposure;
    params->tone_linear = (float)(tone->toe * per_brightness);
    params->tone_root = (float)(steepness * per_brightness);
    params->tone_offset = (float)(steepness * tone->black);
}

static void set_haze_light(ShadeParams *params, Colour colour, double brightness) {
    set_colour(params->haze_light, colour);
    for (int i = 0; i < 3; i++) params->haze_light[i] = (float)pow(params->haze_light[i] * brightness, 2);
}

/* Chosen by eye. Stars fade as the Sun rises from 9 degrees down to 3 up, and return from 1.4 scale
 * heights on. Fog in a vacuum grows with the clearance, so that the ground below always shows. */
static void add_haze(ShadeParams *params, const View *view, const Body *body, double sun_height,
                     double clearance_m) {
    if (body->visibility_m > 0) {
        params->visibility_m = (float)(view->fog ? body->visibility_m / 6 : body->visibility_m);
        params->haze_scale_m = (float)body->air_scale_height_m;
        params->hazy_sky = true;
        set_haze_light(params, body->haze_colour, 150);
        params->sky_brightness = (float)(smoothstep(-0.15, 0.05, sun_height) *
                                         fmin(4 * exp(-params->eye_height_m / body->air_scale_height_m), 1));
    } else if (view->fog) {
        params->visibility_m = (float)(2500 + 5 * clearance_m);
        params->haze_scale_m = 1e9f;
        set_haze_light(params, (Colour){0.1f, 0.11f, 0.14f}, 330 / sqrtf(params->exposure));
    }
}

ShadeParams shade_params_for(const View *view, const Lighting *lighting, const Body *body,
                             const LocalFrame *local, double clearance_m, const Tone *tone) {
    const double eye_radius_m = vec3_length(view->camera.eye);
    ShadeParams params = {.exposure = 1,
                          .tint = {1, 1, 1},
                          .eye_radius_m = (float)eye_radius_m,
                          .clearance_m = (float)clearance_m,
                          .eye_height_m = (float)(eye_radius_m - body->radius_m)};
    if (view->shading != SHADING_LIT) return params;
    params.photometric = true;
    set_tone(&params, tone);
    vec3_to_floats(params.sun, geo_to_local(local, lighting->sun));
    set_colour(params.tint, body->ground_colour);

    const Lamp *lamp = &view->lamp;
    params.lamp_power = (float)(0.5 * lamp->reach_m * lamp->reach_m);
    vec3_to_floats(params.lamp_at, geo_to_local(local, vec3_sub(lamp->position, view->camera.eye)));
    vec3_to_floats(params.lamp_along, geo_to_local(local, vec3_unit(lamp->direction)));
    const double shadow_light = light_in_shadow(lighting, body, local->up);
    /* That of bright ground, of grey 230, in shadow. */
    params.shadow_brightness = (float)(230 * sqrt(shadow_light));
    /* The lamp is left out of the metering, and looks the same at any exposure. */
    params.lamp_gain = (float)(1 / (shadow_light * tone->exposure));

    add_haze(&params, view, body, params.sun[2], clearance_m);
    return params;
}
