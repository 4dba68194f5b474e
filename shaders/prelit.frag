// For a model whose light is already in its colours. It fills the view, so it does as little as it can.
in vec3 painted;
flat in vec4 qualities;
flat in vec3 ramp;

out vec4 colour;

void main() { colour = vec4(painted, clamp(dot(ramp, vec3(gl_FragCoord.xy, 1.0)), 0.0, 1.0) * qualities.w); }
