#include "view/gl/pass.h"

void pass_use(const Pass *pass, GLuint program) {
    const PixelRect *viewport = &pass->viewport;
    const double across = (double)pass->frustum->width / viewport->width,
                 down = (double)pass->frustum->height / viewport->height;
    glUseProgram(program);
    pass_four(program, "to_depth", (Vec3){across, -down, -across * viewport->x},
              down * (viewport->y + viewport->height));
    glUniform1i(glGetUniformLocation(program, "ground_depth"), UNIT_GROUND_DEPTH);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), UNIT_SHADOW_MAP);
    glUniform1i(glGetUniformLocation(program, "pattern"), UNIT_PATTERN);
    glUniform1i(glGetUniformLocation(program, "rays"), UNIT_RAYS);
}

void pass_float(GLuint program, const char *name, double value) {
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

void pass_vector(GLuint program, const char *name, Vec3 v) {
    glUniform3fv(glGetUniformLocation(program, name), 1, floats_of(v).raw);
}

void pass_four(GLuint program, const char *name, Vec3 v, double w) {
    glUniform4f(glGetUniformLocation(program, name), (float)v.x, (float)v.y, (float)v.z, (float)w);
}

void pass_matrix(GLuint program, const char *name, mat4s matrix) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, matrix.raw[0]);
}
