/* Writes finished frames: one by itself, or a numbered sequence, encoded beside the drawing of the next. */
#pragma once

#include "os/error.h"
#include "render/view.h"

/* Names in a sequence's folder, by the frame's number from 0. */
#define FRAME_PICTURE_NAME "frame-%06d.png"
#define FRAME_DEPTH_NAME "depth-%06d.pfm"

typedef struct {
    int width, height;
    bool depth, linear;
} FrameFormat;

Frame frame_create(FrameFormat format);
void frame_destroy(Frame *frame);
/* Either path may be "-", and the depth's NULL. */
bool frame_write(const Frame *frame, const char *picture_path, const char *depth_path, Error *error);

typedef struct FrameSequence FrameSequence;

/* The folder is made if it is new. "-" streams the pictures to standard output, in a form that ffmpeg knows.
 */
FrameSequence *sequence_open(const char *folder, FrameFormat format, int threads, Error *error);
/* A frame to draw into, and then to hand back with sequence_add(). NULL if an earlier one was not written. */
const Frame *sequence_next(FrameSequence *sequence, Error *error);
bool sequence_add(FrameSequence *sequence, Error *error);
/* Waits for the last frames, and frees it. */
bool sequence_close(FrameSequence *sequence, Error *error);
