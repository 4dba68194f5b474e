#include "base/image.h"

#include <errno.h>
#include <stb_image.h>
#include <stb_image_write.h>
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

typedef struct {
    const char *path;
    Error *error;
    bool written;
} PngTarget;

/* stb hands over the whole file in one call. */
static void write_file(void *context, void *data, int size) {
    PngTarget *target = context;
    target->written = image_write_bytes(target->path, data, (size_t)size, target->error);
}

bool image_write_png(const char *path, const uint32_t *pixels, int width, int height, Error *error) {
    if (!image_check_name(path, ".png", error)) return false;
    const size_t count = (size_t)width * (size_t)height;
    SCOPED uint8_t *rgb = NEW(uint8_t, 3 * count);
    for (size_t i = 0; i < count; i++)
        for (size_t channel = 0; channel < 3; channel++)
            rgb[3 * i + channel] = (uint8_t)(pixels[i] >> (16 - 8 * channel));
    PngTarget target = {path, error, false};
    const bool encoded = stbi_write_png_to_func(write_file, &target, width, height, 3, rgb, 3 * width);
    return encoded ? target.written : error_set(error, "%s: out of memory", path);
}
