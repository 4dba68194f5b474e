#include "app/camera/frames.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/field.h"
#include "base/image.h"
#include "base/pool.h"
#include "base/task.h"
#include "math/scalar.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

/* The light that fills a linear picture's range, as a multiple of middle grey's. */
static const float LINEAR_FULL = 32;
enum { MOST_SLOTS = 9, MOST_WAITING_PIXELS = 40 << 20 };

Frame frame_create(FrameFormat format) {
    const size_t count = (size_t)format.width * (size_t)format.height;
    return (Frame){format.width,
                   format.height,
                   NEW(uint32_t, count),
                   format.depth ? NEW(float, count) : NULL,
                   {0, 0, format.width, format.height},
                   .light = format.linear ? NEW(float, 3 * count) : NULL};
}

void frame_destroy(Frame *frame) {
    free(frame->pixels);
    free(frame->depth_m);
    free(frame->light);
}

/* A Portable Float Map: the negative scale says little-endian, and the bottom row comes first. */
static bool write_depth(const char *path, const Frame *frame, Error *error) {
    SCOPED char *file = memory_format("Pf\n%d %d\n-1.0\n", frame->width, frame->height);
    const size_t header = strlen(file), row_bytes = (size_t)frame->width * sizeof(float);
    const size_t size = header + row_bytes * (size_t)frame->height;
    file = memory_resize(file, size, 1);
    for (int y = 0; y < frame->height; y++)
        memcpy(file + size - row_bytes * (size_t)(y + 1), frame->depth_m + y * frame->width, row_bytes);
    return image_write_bytes(path, file, size, error);
}

bool frame_write(const Frame *frame, const char *picture_path, const char *depth_path, Error *error) {
    return (frame->light
                ? image_write_linear_png(picture_path, frame->light, LINEAR_FULL, frame->width, frame->height,
                                         error)
                : image_write_png(picture_path, frame->pixels, frame->width, frame->height, error)) &&
           (!depth_path || write_depth(depth_path, frame, error));
}

/* A Portable Pixmap, which costs nothing to encode. */
static bool stream_pixmap(const Frame *frame, Error *error) {
    SCOPED char *file = memory_format("P6\n%d %d\n255\n", frame->width, frame->height);
    const size_t header = strlen(file), count = (size_t)frame->width * (size_t)frame->height;
    file = memory_resize(file, header + 3 * count, 1);
    image_pack_rgb(frame->pixels, count, (uint8_t *)file + header);
    return image_write_bytes("-", file, header + 3 * count, error);
}

typedef struct {
    const char *folder;
    int number;
    Frame frame;
    Task task;
} FrameSlot;

struct FrameSequence {
    const char *folder;
    FrameSlot slots[MOST_SLOTS];
    int slot_count, added;
};

static bool write_slot(void *context, Error *error) {
    const FrameSlot *slot = context;
    const Frame *frame = &slot->frame;
    if (image_is_piped(slot->folder))
        return frame->light ? frame_write(frame, "-", NULL, error) : stream_pixmap(frame, error);
    SCOPED char *picture = memory_format("%s/" FRAME_PICTURE_NAME, slot->folder, slot->number),
                *depth = memory_format("%s/" FRAME_DEPTH_NAME, slot->folder, slot->number);
    return frame_write(frame, picture, frame->depth_m ? depth : NULL, error);
}

static bool finish_slot(FrameSlot *slot, Error *error) {
    return !slot->task.started || task_finish(&slot->task, error);
}

static bool prepare_folder(const char *folder, Error *error) {
    if (image_is_piped(folder)) return true;
    if (!files_is_folder(folder) &&
        (files_exist(folder) || words_index(".png|.mp4|.mkv|.webm|.mov|.gif", paths_extension(folder)) >= 0))
        return error_usage(error, "%s: frames go into a folder; for a video, pipe -o - to ffmpeg -i -",
                           folder);
    SCOPED char *inside = memory_format("%s/", folder);
    return files_make_parents(inside, error);
}

FrameSequence *sequence_open(const char *folder, FrameFormat format, int threads, Error *error) {
    if (!prepare_folder(folder, error)) return NULL;
    const int encoders =
        image_is_piped(folder)
            ? 1
            : min_int(pool_threads_for(threads), MOST_WAITING_PIXELS / (format.width * format.height));
    FrameSequence *sequence = NEW(FrameSequence, 1);
    sequence->folder = folder;
    sequence->slot_count = clamp_int(encoders + 1, 2, MOST_SLOTS);
    for (int i = 0; i < sequence->slot_count; i++)
        sequence->slots[i] = (FrameSlot){folder, .frame = frame_create(format)};
    return sequence;
}

static FrameSlot *slot_of(FrameSequence *sequence, int number) {
    return &sequence->slots[number % sequence->slot_count];
}

const Frame *sequence_next(FrameSequence *sequence, Error *error) {
    FrameSlot *slot = slot_of(sequence, sequence->added);
    return finish_slot(slot, error) ? &slot->frame : NULL;
}

bool sequence_add(FrameSequence *sequence, Error *error) {
    /* A stream has two slots, so the other holds the frame that must go before this. */
    if (image_is_piped(sequence->folder) && !finish_slot(slot_of(sequence, sequence->added + 1), error))
        return false;
    FrameSlot *slot = slot_of(sequence, sequence->added);
    slot->number = sequence->added++;
    task_start(&slot->task, write_slot, slot);
    return true;
}

bool sequence_close(FrameSequence *sequence, Error *error) {
    bool ok = true;
    for (int i = 0; i < sequence->slot_count; i++) {
        FrameSlot *slot = slot_of(sequence, sequence->added + i);
        ok &= finish_slot(slot, ok ? error : &(Error){0});
        frame_destroy(&slot->frame);
    }
    SCOPED char *next = memory_format("%s/" FRAME_PICTURE_NAME, sequence->folder, sequence->added);
    if (ok && files_exist(next)) fprintf(stderr, "%s and any after it are left from an earlier run\n", next);
    free(sequence);
    return ok;
}
