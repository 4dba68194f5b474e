// Opens the depth buffer, for the rock to be drawn, where the cast ground lies within an opening.
in vec3 ray;

uniform sampler2D ground_depth;
uniform vec4 hole;  // the eye, from the point under which the ground is open; and the radius within which it is
uniform float fray; // by how much that radius wavers

void main() {
    float ground = texelFetch(ground_depth, ivec2(gl_FragCoord.xy), 0).r;
    vec3 at = hole.xyz + normalize(ray) * ground;
    vec2 waves = abs(fract(at.xy * 0.21 + at.yx * 0.08) - 0.5) + 0.4 * abs(fract(at.yx * 0.83 - at.xy * 0.37) - 0.5);
    float edge = fray * (waves.x + waves.y);
    if (ground == 0.0 || at.z > edge || length(at.xy) > hole.w + edge) discard;
}
