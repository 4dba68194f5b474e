/* Downloads that go on beside the game, one at a time, each a run of moonhaul-terrain. Nothing else in a
 * solo game uses the network. A world keeps the ground that it was opened with, so none changes under a
 * flight. */
#pragma once

#include "os/process.h"
#include "terrain/surveys.h"
#include "view/hud/notices.h"

enum { MOST_DOWNLOADS = 8 };

typedef struct {
    char pack[64];    /* the name that it installs, which is the product's if `circle` is empty */
    char title[128];  /* as in "the real ground of Tycho" */
    GeoCircle circle; /* for the ground around a place */
    double size_mb;
} GroundDownload;

/* A zeroed one is idle. */
typedef struct {
    char *program; /* owned; NULL means the moonhaul-terrain beside the game */
    GroundDownload queue[MOST_DOWNLOADS];
    int count;
    Process *process;     /* of the first */
    ProcessReport report; /* its latest */
} Downloads;

typedef enum { DOWNLOADS_SAME, DOWNLOADS_MOVED, DOWNLOADS_INSTALLED } DownloadNews;

bool downloads_are_possible(const Downloads *downloads); /* the program is there */
/* Only for a choice that the player has made, knowing the size. */
void downloads_add(Downloads *downloads, const GroundDownload *download);
bool downloads_have(const Downloads *downloads, const char *pack); /* it is running or waiting */
void downloads_cancel(Downloads *downloads, const char *pack);
/* Starts the next, or looks how it goes. It posts a start or a failure, and hands a success to the caller
 * in `*installed`. */
DownloadNews downloads_follow(Downloads *downloads, Notices *notices, GroundDownload *installed);
void downloads_destroy(Downloads *downloads); /* what has arrived is kept for another try */
