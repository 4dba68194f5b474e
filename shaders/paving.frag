// As mark.frag, for wide areas that nothing can hide, at a quarter of the cost.
flat in vec4 tint;

out vec4 colour;

void main() { colour = tint; }
