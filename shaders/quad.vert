// The scene's flat things: sprites, pad markings and the rectangles over shadows. Positions are from the eye.
layout(location = 0) in vec4 position;
layout(location = 1) in vec2 place;
layout(location = 2) in vec3 extent; // half size in the units of `place`, and the slack against the ground
layout(location = 3) in vec4 paint;

uniform mat4 to_clip, to_shadow;
uniform vec4 to_depth; // from window pixels to those of the terrain's depth
uniform vec4 lamp_place; // of the landing light, and its power
uniform vec4 lamp_aim;   // and the Sun's light on level ground
uniform sampler2D ground_depth;

out vec3 from_eye, shadow_ray;
out vec2 at;
flat out vec3 shape, shadow_eye;
flat out vec4 tint, depth_map, depth_uv, lamp, beam;

void main() {
    from_eye = position.xyz;
    at = place;
    shape = extent;
    tint = paint;
    shadow_ray = mat3(to_shadow) * position.xyz;
    // Software GL reads a flat input far faster than a uniform. w is 1, and keeps the driver from undoing this.
    shadow_eye = to_shadow[3].xyz * position.w;
    depth_map = to_depth * position.w;
    depth_uv = depth_map / vec2(textureSize(ground_depth, 0)).xyxy;
    lamp = lamp_place * position.w;
    beam = lamp_aim * position.w;
    gl_Position = to_clip * position;
}
