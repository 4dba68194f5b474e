#include "base/image.h"

#include <errno.h>
#include <math.h>
#include <png.h>
#include <stb_image.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

enum { FILE_LIMIT = 256 << 20 };

bool image_load(Image *image, const char *path, int channels, Error *error) {
    size_t size;
    SCOPED uint8_t *file = (uint8_t *)files_read(path, FILE_LIMIT, &size, error);
    if (!file) return false;
    image->channels = channels;
    image->bytes = stbi_load_from_memory(file, (int)size, &image->width, &image->height, NULL, channels);
    return image->bytes || error_set(error, "%s: not a readable picture: %s", path, stbi_failure_reason());
}

bool image_is_piped(const char *path) { return path && !strcmp(path, "-"); }

bool image_check_name(const char *path, const char *extension, Error *error) {
    const char *given = paths_extension(path);
    return !*given || !strcasecmp(given, extension) ||
           error_usage(error, "%s: that format is not written; the name must end in %s", path, extension);
}

bool image_write_bytes(const char *path, const void *bytes, size_t size, Error *error) {
    if (!image_is_piped(path)) return files_replace(path, bytes, size, error);
    return (fwrite(bytes, 1, size, stdout) == size && fflush(stdout) == 0) ||
           error_set(error, "standard output: %s", strerror(errno));
}

static bool write_png(const char *path, const void *samples, png_uint_32 format, int width, int height,
                      Error *error) {
    if (!image_check_name(path, ".png", error)) return false;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = format,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    SCOPED uint8_t *file = NEW(uint8_t, size);
    if (!png_image_write_to_memory(&image, file, &size, false, samples, 0, NULL))
        return error_set(error, "%s: %s", path, image.message);
    return image_write_bytes(path, file, size, error);
}

void image_pack_rgb(const uint32_t *pixels, size_t count, uint8_t *rgb) {
    for (size_t i = 0; i < count; i++)
        for (size_t channel = 0; channel < 3; channel++)
            rgb[3 * i + channel] = (uint8_t)(pixels[i] >> (16 - 8 * channel));
}

bool image_write_png(const char *path, const uint32_t *pixels, int width, int height, Error *error) {
    const size_t count = (size_t)width * (size_t)height;
    SCOPED uint8_t *rgb = NEW(uint8_t, 3 * count);
    image_pack_rgb(pixels, count, rgb);
    return write_png(path, rgb, PNG_FORMAT_RGB, width, height, error);
}

bool image_write_linear_png(const char *path, const float *planes, float full, int width, int height,
                            Error *error) {
    const size_t count = (size_t)width * (size_t)height;
    SCOPED uint16_t *rgb = NEW(uint16_t, 3 * count);
    for (size_t i = 0; i < count; i++)
        for (size_t channel = 0; channel < 3; channel++)
            rgb[3 * i + channel] =
                (uint16_t)(fminf(planes[channel * count + i] / full, 1) * UINT16_MAX + 0.5f);
    return write_png(path, rgb, PNG_FORMAT_LINEAR_RGB, width, height, error);
}
