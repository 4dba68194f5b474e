#include "view/gl/gl.h"

#include <string.h>

#include "os/memory.h"

typedef struct {
    const char *name;
    const unsigned char *text;
} ShaderFile;

static const ShaderFile SHADER_FILES[] = {
#include "shaders.inc"
};

static const char *shader_text(const char *name) {
    for (int i = 0; i < COUNT_OF(SHADER_FILES); i++)
        if (!strcmp(SHADER_FILES[i].name, name)) return (const char *)SHADER_FILES[i].text;
    return NULL;
}

static bool attach_shader(GLuint program, GLenum stage, const char *name, const char *macro, Error *error) {
    const char *const parts[] = {"#version 330 core\n#define ", macro, "\n#line 1\n", shader_text(name)};
    if (!parts[3]) return error_set(error, "shaders/%s: there is no such shader", name);
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[512];
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || error_set(error, "shaders/%s: %s", name, log);
}

GLuint gl_program(const char *vertex_name, const char *fragment_name, Error *error) {
    return gl_program_variant(vertex_name, fragment_name, "PLAIN", error);
}

GLuint gl_program_variant(const char *vertex_name, const char *fragment_name, const char *macro,
                          Error *error) {
    const GLuint program = glCreateProgram();
    if (attach_shader(program, GL_VERTEX_SHADER, vertex_name, macro, error) &&
        attach_shader(program, GL_FRAGMENT_SHADER, fragment_name, macro, error)) {
        glLinkProgram(program);
        GLint linked = GL_FALSE;
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked) return program;
        char log[512];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        error_set(error, "shaders/%s with %s: %s", vertex_name, fragment_name, log);
    }
    glDeleteProgram(program);
    return 0;
}

GLuint gl_texture(GLint filter) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

VertexArray gl_array(const void *indices, size_t index_bytes) {
    VertexArray array;
    glGenVertexArrays(1, &array.array);
    glGenBuffers(1, &array.vertices);
    glGenBuffers(1, &array.indices);
    glBindVertexArray(array.array);
    glBindBuffer(GL_ARRAY_BUFFER, array.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, array.indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)index_bytes, indices, GL_STATIC_DRAW);
    return array;
}

void gl_array_free(const VertexArray *array) {
    glDeleteVertexArrays(1, &array->array);
    glDeleteBuffers(2, (const GLuint[]){array->vertices, array->indices});
}

void gl_attribute(GLuint index, int count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, count, type, type != GL_FLOAT, (GLsizei)stride, gl_offset(offset));
}

GLuint gl_tiled_texture(int width, int height, const void *bytes) {
    const GLuint texture = gl_texture(GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    return texture;
}

void gl_bind(GLenum unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}
