// A model's shadow on the terrain: each pixel's ground point is rebuilt from its depth. The tint is premultiplied.
in vec3 from_eye, shadow_ray;
flat in vec3 shadow_eye;
flat in vec4 tint, depth_uv, lamp, beam;

uniform sampler2D ground_depth;
uniform sampler2DShadow shadow_map;

out vec4 colour;

// The share of the ground's brightness that the landing light gives, and a shadow must leave. The beam is the one
// that the terrain's shading has.
float lamplit(vec3 from_lamp) {
    float square = dot(from_lamp, from_lamp) + 1.0;
    float cone = clamp((dot(from_lamp, beam.xyz) * inversesqrt(square) - 0.55) * 2.8, 0.0, 1.0);
    float light = cone * cone * lamp.w;
    return light * inversesqrt(light * (light + beam.w * (square + lamp.w)) + 1e-9);
}

void main() {
    float ground = textureLod(ground_depth, gl_FragCoord.xy * depth_uv.xy + depth_uv.zw, 0.0).r;
    float reach = ground * inversesqrt(dot(from_eye, from_eye));
#ifdef FULL // the pixel is known to be in it
    float lit = 0.0;
#else
    vec3 at = shadow_eye + shadow_ray * reach;
    // Seen at a slant, a pixel covers a long strip of ground: two samples along it smooth the edge.
    vec2 spread = clamp(0.27 * dFdy(at.xy), -0.02, 0.02);
    float depth = min(at.z, 0.999);
    float lit = texture(shadow_map, vec3(at.xy + spread, depth)) + texture(shadow_map, vec3(at.xy - spread, depth));
#endif
    colour = tint * (ground > 0.0 ? (1.0 - 0.5 * lit) * (1.0 - lamplit(from_eye * reach - lamp.xyz)) : 0.0);
}
