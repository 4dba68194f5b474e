#include "view/gl/picture.h"

#include <stdlib.h>

void picture_destroy(Picture *picture) {
    if (!picture->texture) return;
    glDeleteFramebuffers(1, &picture->framebuffer);
    glDeleteTextures(1, &picture->texture);
    *picture = (Picture){0};
}

void picture_resize(Picture *picture, int width, int height) {
    if (picture->width == width && picture->height == height) return;
    picture_destroy(picture);
    *picture = (Picture){gl_texture(GL_LINEAR), 0, width, height};
    /* An unsized format with BGRA data lets Mesa pick the window's own layout, and so copy whole rows. */
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE, NULL);
    glGenFramebuffers(1, &picture->framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture->texture, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

void picture_upload(Picture *picture, int width, int height, const uint32_t *pixels) {
    picture_resize(picture, width, height);
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
}

void picture_download(const Picture *picture, uint32_t *pixels) {
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
}

void picture_copy(const Picture *picture, PixelRect where) {
    const bool same_size = where.width == picture->width && abs(where.height) == picture->height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glBlitFramebuffer(0, 0, picture->width, picture->height, where.x, where.y, where.x + where.width,
                      where.y + where.height, GL_COLOR_BUFFER_BIT, same_size ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}
