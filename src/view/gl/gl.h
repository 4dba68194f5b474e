/* OpenGL 3.3 core, and what every drawing module needs of it. Call these on the thread that
 * opened the window.
 *
 * Between modules, GL is left in its default state: the window's framebuffer bound, the viewport over all of
 * it, texture unit 0 active, and blending, culling, the depth test and the scissor test off. */
#pragma once

#include <stddef.h>

#include <epoxy/gl.h>

#include "os/error.h"

/* Links two files of shaders/, named as in "canvas.vert". They have no #version line: this adds it.
 * Returns 0 on failure. */
GLuint gl_program(const char *vertex_name, const char *fragment_name, Error *error);
/* The same, with a macro defined in both. */
GLuint gl_program_variant(const char *vertex_name, const char *fragment_name, const char *macro,
                          Error *error);

/* A new 2D texture, left bound, clamped at its edges, with no storage yet. */
GLuint gl_texture(GLint filter);
/* The same, filled with RGBA bytes, and repeating. */
GLuint gl_tiled_texture(int width, int height, const void *bytes);
void gl_bind(GLenum unit, GLuint texture); /* leaves that unit active */

typedef struct {
    GLuint array, vertices, indices;
} VertexArray;

/* It is left bound, with its vertex buffer, which is empty. */
VertexArray gl_array(const void *indices, size_t index_bytes);
void gl_array_free(const VertexArray *array); /* a zeroed one is fine */
/* Describes one attribute of the bound vertex buffer: floats, or bytes that are read as 0..1. */
void gl_attribute(GLuint index, int count, GLenum type, size_t stride, size_t offset);

/* A byte offset into a buffer, which GL takes as a pointer. */
static inline const void *gl_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

/* The stencil is unused, but shares its words with the depth: cleared together, they need not be read first.
 */
static inline void gl_clear_depth(void) { glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT); }
