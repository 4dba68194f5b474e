#include "view/gl/pass.h"

void pass_use(const Pass *pass, GLuint program) {
    const PixelRect *viewport = &pass->viewport;
    const double across = (double)pass->lens->width / viewport->width,
                 down = (double)pass->lens->height / viewport->height;
    glUseProgram(program);
    pass_four(program, "to_depth", (Vec3){across, -down, -across * viewport->x},
              down * (viewport->y + viewport->height));
    glUniform1i(glGetUniformLocation(program, "ground_depth"), UNIT_GROUND_DEPTH);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), UNIT_SHADOW_MAP);
    glUniform1i(glGetUniformLocation(program, "pattern"), UNIT_PATTERN);
}

void pass_float(GLuint program, const char *name, double value) {
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

void pass_vector(GLuint program, const char *name, Vec3 v) {
    glUniform3f(glGetUniformLocation(program, name), (float)v.x, (float)v.y, (float)v.z);
}

void pass_four(GLuint program, const char *name, Vec3 v, double w) {
    glUniform4f(glGetUniformLocation(program, name), (float)v.x, (float)v.y, (float)v.z, (float)w);
}

void pass_matrix(GLuint program, const char *name, const Mapping *mapping, Vec3 origin, Quat attitude) {
    float matrix[16];
    mapping_matrix(mapping, origin, attitude, matrix);
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, matrix);
}

void pass_attribute(GLuint index, int count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(index);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes offsets as pointers.
    glVertexAttribPointer(index, count, type, type != GL_FLOAT, (GLsizei)stride, (const void *)offset);
}
