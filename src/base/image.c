#include "base/image.h"

#include <errno.h>
#include <math.h>
#include <png.h>
#include <stb_image.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

enum { FILE_LIMIT = 256 << 20, CHUNK_BYTES = 1 << 20 };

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

static void append_bytes(png_structp png, png_bytep bytes, size_t size) {
    TextBuffer *file = png_get_io_ptr(png);
    file->bytes = memory_resize(file->bytes, file->length + size, 1);
    memcpy(file->bytes + file->length, bytes, size);
    file->length += size;
}

/* 16 bits are linear. Differences along the row, at zlib's first level, pack ground as tightly as libpng's
 * own fast setting does, in half the time. */
static void encode(png_structp png, png_infop info, const uint8_t *samples, int bits, int width, int height) {
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_set_compression_level(png, 1);
    png_set_compression_buffer_size(png, CHUNK_BYTES);
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, bits, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    if (bits == 16)
        png_set_gAMA_fixed(png, info, PNG_GAMMA_LINEAR);
    else
        png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    png_set_swap(png);
    for (size_t y = 0; y < (size_t)height; y++) png_write_row(png, samples + y * png_get_rowbytes(png, info));
    png_write_end(png, NULL);
}

static bool try_encoding(png_structp png, png_infop info, const void *samples, int bits, int width,
                         int height) {
    if (setjmp(png_jmpbuf(png))) return false;
    encode(png, info, samples, bits, width, height);
    return true;
}

static bool write_png(const char *path, const void *samples, int bits, int width, int height, Error *error) {
    if (!image_check_name(path, ".png", error)) return false;
    TextBuffer file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append_bytes, NULL);
    const bool encoded = info && try_encoding(png, info, samples, bits, width, height);
    png_destroy_write_struct(&png, &info);
    SCOPED char *bytes = file.bytes;
    return encoded ? image_write_bytes(path, bytes, file.length, error)
                   : error_set(error, "%s: out of memory", path);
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
    return write_png(path, rgb, 8, width, height, error);
}

bool image_write_linear_png(const char *path, const float *planes, float full, int width, int height,
                            Error *error) {
    const size_t count = (size_t)width * (size_t)height;
    SCOPED uint16_t *rgb = NEW(uint16_t, 3 * count);
    for (size_t i = 0; i < count; i++)
        for (size_t channel = 0; channel < 3; channel++)
            rgb[3 * i + channel] =
                (uint16_t)(fminf(planes[channel * count + i] / full, 1) * UINT16_MAX + 0.5f);
    return write_png(path, rgb, 16, width, height, error);
}
