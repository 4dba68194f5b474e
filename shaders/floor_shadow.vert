// A level square under a model, in the model's own frame, as a strip of four vertices.
uniform mat4 to_clip, to_shadow;
uniform vec3 area; // half its side, its z, and the shadow's strength

out vec3 in_shadow_map;
out vec2 across;
flat out float strength;

void main() {
    across = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec4 p = vec4(across * area.x, area.y, 1.0);
    in_shadow_map = (to_shadow * p).xyz;
    strength = area.z;
    gl_Position = to_clip * p;
}
