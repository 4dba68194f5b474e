// As cabin_board.frag, for a board that faces the Sun.
in vec4 shaded;
in vec3 sunlit, in_shadow_map;
in vec2 on_panel;

uniform sampler2D panel;
uniform sampler2DShadow shadow_map;

out vec4 colour;

void main() {
    vec4 face = textureLod(panel, on_panel, 0.0);
    vec3 light = shaded.rgb + sunlit * textureLod(shadow_map, in_shadow_map, 0.0);
    colour = vec4(face.rgb * mix(1.7 * light, vec3(1.0), face.a), shaded.a);
}
