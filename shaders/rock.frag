// One texture tilts and shades what rock.vert has worked out. The distance goes where the cast's is, so whatever is
// drawn on the terrain is drawn on the rock too.
in vec2 at;
in vec4 weights, levels;
in vec3 tint;

uniform sampler2D pattern;

layout(location = 0) out vec4 colour;
layout(location = 1) out float away;

void main() {
    float root = max(1.0 + dot(texture(pattern, at) - 0.5, weights), 0.25);
    float light = root * root * (levels.x + levels.y * clamp(levels.z, 0.0, 1.0));
    // Gamma 2, with a toe for the dark and a shoulder that approaches white.
    colour = vec4(tint * (light * inversesqrt(light * (light + 0.72) + 0.004)), 1.0);
    away = levels.w;
}
