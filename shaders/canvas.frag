in vec2 uv;
in vec4 tint;

uniform sampler2D picture;

out vec4 pixel;

// With plain texture(), Mesa 22's software GL takes a short cut that mixes up uv and tint.
void main() { pixel = textureLod(picture, uv, 0.0) * tint; }
