// Copies a picture of the window's own size.
uniform sampler2D picture;

out vec4 colour;

layout(origin_upper_left) in vec4 gl_FragCoord;

void main() { colour = texelFetch(picture, ivec2(gl_FragCoord.xy), 0); }
