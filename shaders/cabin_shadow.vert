// A cabin as the Sun sees it.
layout(location = 0) in vec4 position;

uniform mat4 to_shadow;

void main() { gl_Position = to_shadow * position; }
