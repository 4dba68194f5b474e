// A surface of a cabin that the Sun cannot light.
in vec4 shaded;

out vec4 colour;

void main() { colour = shaded; }
