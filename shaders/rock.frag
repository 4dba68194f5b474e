// Two textures tilt and shade what rock.vert has worked out; view/caves/textures.h says what they hold. The
// distance goes where the cast's is, so whatever is drawn on the terrain is drawn on the rock too.
in vec4 at, lamplit, sunlit, strength;
in vec3 tint;

uniform sampler2D grain, strata;

layout(location = 0) out vec4 colour;
layout(location = 1) out float away;

void main() {
    vec4 coarse = texture(grain, at.xy) - 0.5, lines = texture(strata, at.zw) - 0.5;
    vec2 tilt = 2.0 * vec2(coarse.r * strength.x, coarse.g * strength.x + dot(lines.gr, strength.yz));
    float shade = max(1.0 + 2.0 * (coarse.b * strength.x + dot(lines.ba, strength.yz)), 0.12);
    float light = max(lamplit.z + dot(tilt, lamplit.xy), 0.12 * lamplit.z) + lamplit.w * max(coarse.a + lines.a, 0.0);
    light = shade * (light + max(sunlit.z + dot(tilt, sunlit.xy), 0.0) * clamp(sunlit.w, 0.0, 1.0));

    // Gamma 2, with a toe for the dark and a shoulder that approaches white.
    colour = vec4(tint * (light * inversesqrt(light * (light + 0.72) + 0.0012)), 1.0);
    away = strength.w;
}
