// The scene's flat things: sprites, pad markings and the boxes around shadows. Positions are from the eye.
layout(location = 0) in vec4 position;
layout(location = 1) in vec2 place;
layout(location = 2) in vec3 extent; // half size in the units of `place`, and the slack against the ground
layout(location = 3) in vec4 paint;

uniform mat4 to_clip, to_shadow;
uniform vec4 to_depth; // from window pixels to those of the terrain's depth

out vec3 from_eye, shadow_ray;
out vec2 at;
flat out vec3 shape, shadow_eye;
flat out vec4 tint, depth_map;

void main() {
    from_eye = position.xyz;
    at = place;
    shape = extent;
    tint = paint;
    shadow_ray = mat3(to_shadow) * position.xyz;
    // Software GL reads a flat input far faster than a uniform. w is 1, and keeps the driver from undoing this.
    shadow_eye = to_shadow[3].xyz * position.w;
    depth_map = to_depth * position.w;
    gl_Position = to_clip * position;
}
