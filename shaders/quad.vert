// The scene's flat things: sprites, pad markings and the boxes around shadows. Positions are from the eye.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 place;
layout(location = 2) in vec3 extent; // half size in the units of `place`, and the slack against the ground
layout(location = 3) in vec4 paint;

uniform mat4 to_clip;

out vec3 from_eye;
out vec2 at;
flat out vec3 shape;
flat out vec4 tint;

void main() {
    from_eye = position;
    at = place;
    shape = extent;
    tint = paint;
    gl_Position = to_clip * vec4(position, 1.0);
}
