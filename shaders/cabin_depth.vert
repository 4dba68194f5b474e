// A cabin, where only its depth is wanted.
layout(location = 0) in vec4 position;

uniform mat4 to_clip;

void main() { gl_Position = to_clip * position; }
