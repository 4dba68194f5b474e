// One colour, for wide areas of paint that nothing can hide and for the inside of shadows.
flat in vec4 tint;

out vec4 colour;

void main() { colour = tint; }
