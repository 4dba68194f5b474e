#include "base/image.h"

#include <errno.h>
#include <libdeflate.h>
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

static void append_bytes(png_structp png, png_bytep bytes, size_t size) {
    TextBuffer *file = png_get_io_ptr(png);
    file->bytes = memory_resize(file->bytes, file->length + size, 1);
    memcpy(file->bytes + file->length, bytes, size);
    file->length += size;
}

/* A PNG's rows, each led by the number of its filter. */
typedef struct {
    int width, height, bits;
    size_t pitch;
    uint8_t *bytes;
} PngRows;

/* Differences along the row pack ground as tightly as a choice of filters does. */
static PngRows rows_create(int width, int height, int bits) {
    const size_t pitch = 1 + (size_t)width * 3 * (size_t)bits / 8;
    const PngRows rows = {width, height, bits, pitch, memory_aligned(pitch * (size_t)height)};
    for (size_t y = 0; y < (size_t)height; y++) rows.bytes[y * pitch] = PNG_FILTER_VALUE_SUB;
    return rows;
}

/* 16 bits are linear. */
static bool write_chunks(png_structp png, png_infop info, const PngRows *rows, const uint8_t *packed,
                         size_t size) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_IHDR(png, info, (png_uint_32)rows->width, (png_uint_32)rows->height, rows->bits,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    if (rows->bits == 16)
        png_set_gAMA_fixed(png, info, PNG_GAMMA_LINEAR);
    else
        png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IDAT", packed, size);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    return true;
}

/* libpng frames the file, and libdeflate packs the rows, several times as fast as zlib. Frees the rows. */
static bool write_png(const char *path, const PngRows *rows, Error *error) {
    const size_t size = rows->pitch * (size_t)rows->height, room = libdeflate_zlib_compress_bound(NULL, size);
    SCOPED uint8_t *packed = memory_resize(NULL, room, 1);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    const size_t used =
        compressor ? libdeflate_zlib_compress(compressor, rows->bytes, size, packed, room) : 0;
    libdeflate_free_compressor(compressor);
    memory_free_aligned(rows->bytes);

    TextBuffer file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append_bytes, NULL);
    const bool encoded = used && info && write_chunks(png, info, rows, packed, used);
    png_destroy_write_struct(&png, &info);
    SCOPED char *bytes = file.bytes;
    if (!encoded) return error_set(error, "%s: out of memory", path);
    return image_check_name(path, ".png", error) && image_write_bytes(path, bytes, file.length, error);
}

void image_pack_rgb(const uint32_t *pixels, size_t count, uint8_t *rgb) {
    for (size_t i = 0; i < count; i++)
#pragma GCC unroll 3
        for (size_t channel = 0; channel < 3; channel++)
            rgb[3 * i + channel] = (uint8_t)(pixels[i] >> (16 - 8 * channel));
}

bool image_write_png(const char *path, const uint32_t *pixels, int width, int height, Error *error) {
    const PngRows rows = rows_create(width, height, 8);
    for (size_t y = 0; y < (size_t)height; y++) {
        uint8_t *out = rows.bytes + y * rows.pitch + 1;
        uint32_t left = 0;
        for (int x = 0; x < width; x++, left = *pixels++)
#pragma GCC unroll 3
            for (int shift = 16; shift >= 0; shift -= 8)
                *out++ = (uint8_t)((*pixels >> shift) - (left >> shift));
    }
    return write_png(path, &rows, error);
}

bool image_write_linear_png(const char *path, const float *planes, float full, int width, int height,
                            Error *error) {
    const size_t count = (size_t)width * (size_t)height;
    const PngRows rows = rows_create(width, height, 16);
    for (size_t y = 0; y < (size_t)height; y++) {
        uint8_t *out = rows.bytes + y * rows.pitch + 1;
        unsigned left[3] = {0};
        for (int x = 0; x < width; x++, planes++)
            for (size_t channel = 0; channel < 3; channel++) {
                const unsigned value =
                    (unsigned)(fminf(planes[channel * count] / full, 1) * UINT16_MAX + 0.5f);
                *out++ = (uint8_t)((value >> 8) - (left[channel] >> 8));
                *out++ = (uint8_t)(value - left[channel]);
                left[channel] = value;
            }
    }
    return write_png(path, &rows, error);
}
