// The sheet of dust under an engine: rays that race outward. `at` is in its radii, shape.x is how far they have
// gone, and the tint's alpha is its thickness, which may pass 1.
in vec2 at;
flat in vec3 shape;
flat in vec4 tint;

uniform sampler2D rays;

out vec4 colour;

void main() {
    // This runs once round the centre as an angle does, at a fraction of the cost.
    float turn = (0.25 + 0.25 * at.x / (abs(at.x) + abs(at.y) + 1e-6)) * (at.y < 0.0 ? -1.0 : 1.0);
    float out_by = length(at);
    vec2 ray = textureLod(rays, vec2(turn, 0.2 * out_by - shape.x), 0.0).rg;
    float body = max(1.0 - out_by * out_by, 0.0);
    float cover = min(tint.a * body * body * (0.25 + 1.5 * ray.r) * min(0.3 + 9.0 * out_by, 1.0), 0.96);
    colour = vec4(tint.rgb * (0.8 + 0.4 * ray.g), 1.0) * cover;
}
