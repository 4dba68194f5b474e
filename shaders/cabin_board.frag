// A board that the Sun cannot light. Where the panel's alpha is 1, its lettering and lamps shine by themselves.
in vec4 shaded;
in vec2 on_panel;

uniform sampler2D panel;

out vec4 colour;

void main() {
    vec4 face = textureLod(panel, on_panel, 0.0);
    colour = vec4(face.rgb * mix(1.7 * shaded.rgb, vec3(1.0), face.a), shaded.a);
}
