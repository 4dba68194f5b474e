/* `render --path`: a frame for each row of a path, and a table of the cameras that took them. */
#pragma once

#include "app/camera/aim.h"
#include "app/camera/frames.h"
#include "app/camera/path.h"
#include "render/renderer.h"

#define POSES_NAME "poses.csv"

typedef struct {
    const char *file, *folder; /* no file means a single frame */
    const PoseTable *path;
    const ViewOptions *options; /* for what the path has no column of */
    CameraAim aim;
    double exposure; /* as in a View */
    FrameFormat format;
    int threads;
} RenderJob;

/* Refuses an option that a column contradicts. It needs no terrain, so that a slip is reported at once. */
bool shots_check(const RenderJob *job, Error *error);
/* Every row is checked before the first is drawn. */
bool shots_take(const RenderJob *job, const World *world, Renderer *renderer, Error *error);
