layout(location = 0) in vec4 position; // in clip space

void main() { gl_Position = position; }
