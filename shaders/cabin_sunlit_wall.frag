// A surface of a cabin that faces the Sun.
in vec4 shaded;
in vec3 sunlit, in_shadow_map;

uniform sampler2DShadow shadow_map;

out vec4 colour;

void main() { colour = shaded + vec4(sunlit * textureLod(shadow_map, in_shadow_map, 0.0), 0.0); }
