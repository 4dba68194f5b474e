/* The part of the light that depends on the eye: exposure, the lamp, haze. Vectors are (east, north, up). */
#pragma once

#include "planet/geo.h"
#include "render/view.h"

typedef struct {
    bool photometric; /* false: grey values go to the screen as they are */
    float sun[3];
    float exposure;
    /* The tone curve's u is linear * b + max(root * b - offset, 0)^2, for a brightness b. */
    float tone_linear, tone_root, tone_offset;
    float tint[3];
    float eye_radius_m, clearance_m;

    /* A lamp's light is `lamp_power` / distance^2. Only in shadow can its effect be told from a texel, so it
     * lights no texel more than one that is `shadow_brightness` bright. */
    float lamp_power, lamp_at[3], lamp_along[3];
    float shadow_brightness, lamp_gain;

    /* Haze hides 63% over `visibility_m` at height 0, and thins out by e every `haze_scale_m` of height. */
    float visibility_m, haze_scale_m, eye_height_m;
    float haze_light[3]; /* of full haze */
    bool hazy_sky;
    float sky_brightness; /* at the eye, 0..1 */
} ShadeParams;

ShadeParams shade_params_for(const View *view, const Lighting *lighting, const Body *body,
                             const LocalFrame *local, double clearance_m, const Tone *tone);
