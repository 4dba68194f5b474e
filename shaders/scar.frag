// Drawn over a building that has been rammed: a torn hole, whose lip glows at first, in a patch of soot.
in vec3 from_eye;
in vec2 pattern_at;

uniform sampler2D pattern;
uniform vec4 scar; // where it is from the eye, and the hole's radius
uniform float heat;

out vec4 colour;

void main() {
    vec3 ragged = texture(pattern, 0.35 * pattern_at).rgb - 0.5;
    float apart = distance(from_eye, scar.xyz) / scar.w + 0.9 * ragged.x;
    float hole = 1.0 - smoothstep(0.96, 1.0, apart), lip = 1.0 - smoothstep(1.0, 1.3, apart);
    vec3 torn = vec3(0.2 + 0.5 * ragged.y) + heat * vec3(1.0, 0.35, 0.05);
    colour = vec4(mix(vec3(0.03), torn, lip - hole), max(lip, 0.85 * (1.0 - smoothstep(1.2, 2.8, apart + ragged.z))));
}
