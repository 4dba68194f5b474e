// A model's shadow on a roof's deck, which is the quad being drawn. The tint is premultiplied.
in vec3 shadow_ray;
flat in vec3 shadow_eye;
flat in vec4 tint;

uniform sampler2DShadow shadow_map;

out vec4 colour;

void main() {
    vec3 at = shadow_eye + shadow_ray;
    colour = tint * (1.0 - texture(shadow_map, vec3(at.xy, min(at.z, 0.999))));
}
