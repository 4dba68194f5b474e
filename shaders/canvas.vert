layout(location = 0) in vec2 position; // pixels from the top left
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 colour;   // premultiplied by its alpha

uniform vec2 pixel_size; // in clip space

out vec2 uv;
out vec4 tint;

void main() {
    gl_Position = vec4(position * pixel_size - sign(pixel_size), 0.0, 1.0);
    uv = texel;
    tint = colour;
}
