// Copies a picture of the window's own size.
uniform sampler2D picture;

out vec4 colour;

void main() { colour = texelFetch(picture, ivec2(gl_FragCoord.xy), 0); }
