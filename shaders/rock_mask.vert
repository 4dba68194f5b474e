// The whole frame, at the farthest depth, as a strip of four vertices. Its first row is the picture's top.
uniform vec3 forward, right, down; // the last two reach the frame's edges

out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    ray = forward + corner.x * right + corner.y * down;
    gl_Position = vec4(corner, 1.0, 1.0);
}
