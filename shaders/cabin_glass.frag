// An instrument, which shines by itself.
in vec2 on_panel;

uniform sampler2D panel;

out vec4 colour;

void main() { colour = vec4(textureLod(panel, on_panel, 0.0).rgb, 1.0); }
