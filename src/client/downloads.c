#include "client/downloads.h"

#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "os/paths.h"
#include "os/thread.h"

/* The import leaves most cores to the flight. */
enum { CORES_PER_THREAD = 4 };

static char *program_path(const Downloads *downloads) {
    return downloads->program ? memory_format("%s", downloads->program) : paths_program("moonhaul-terrain");
}

bool downloads_are_possible(const Downloads *downloads) {
    SCOPED char *program = program_path(downloads);
    return files_exist(program);
}

static int index_of(const Downloads *downloads, const char *pack) {
    int index = 0;
    while (index < downloads->count && strcmp(downloads->queue[index].pack, pack) != 0) index++;
    return index;
}

bool downloads_have(const Downloads *downloads, const char *pack) {
    return index_of(downloads, pack) < downloads->count;
}

void downloads_add(Downloads *downloads, const GroundDownload *download) {
    if (downloads->count < MOST_DOWNLOADS && !downloads_have(downloads, download->pack))
        downloads->queue[downloads->count++] = *download;
}

void downloads_cancel(Downloads *downloads, const char *pack) {
    const int index = index_of(downloads, pack);
    if (index == downloads->count) return;
    if (index == 0) {
        process_destroy(downloads->process);
        downloads->process = NULL;
        downloads->report = (ProcessReport){0};
    }
    GroundDownload *gap = &downloads->queue[index];
    memmove(gap, gap + 1, (size_t)(--downloads->count - index) * sizeof *gap);
}

static Process *start(const Downloads *downloads, Error *error) {
    const GroundDownload *download = downloads->queue;
    const GeoCircle circle = download->circle;
    SCOPED char *program = program_path(downloads);
    SCOPED char *threads = memory_format("%d", 1 + (thread_core_count() - 1) / CORES_PER_THREAD),
                *place = memory_format("%.5f,%.5f", circle.centre.lat_deg, circle.centre.lon_deg),
                *radius_km = memory_format("%.3f", circle.arc_rad * SURVEYED_RADIUS_M / 1000);
    const char *const product[] = {program, "download", download->pack, "--threads", threads, NULL};
    const char *const around[] = {program,  "download",     "--around",  place,   "--radius", radius_km,
                                  "--name", download->pack, "--threads", threads, NULL};
    return process_start(circle.arc_rad > 0 ? around : product, error);
}

DownloadNews downloads_follow(Downloads *downloads, Notices *notices, GroundDownload *installed) {
    if (!downloads->count) return DOWNLOADS_SAME;
    const GroundDownload download = *downloads->queue;
    Error error;
    if (!downloads->process && (downloads->process = start(downloads, &error))) {
        notices_post(notices, MESSAGE_NOTICE, "Downloading %s, %.0f MB, while you fly.", download.title,
                     download.size_mb);
        return DOWNLOADS_MOVED;
    }
    const ProcessReport *report = downloads->process ? process_poll(downloads->process) : NULL;
    if (report && report->state == PROCESS_RUNNING) {
        const bool moved = strcmp(report->line, downloads->report.line) != 0;
        downloads->report = *report;
        return moved ? DOWNLOADS_MOVED : DOWNLOADS_SAME;
    }
    const bool succeeded = report && report->state == PROCESS_SUCCEEDED;
    if (!succeeded) {
        notices_post(notices, MESSAGE_WARNING, "Could not download %s. Ask again, and it resumes.",
                     download.title);
        notices_post(notices, MESSAGE_ERROR, "%s", report ? report->line : error.message);
    }
    downloads_cancel(downloads, download.pack);
    *installed = download;
    return succeeded ? DOWNLOADS_INSTALLED : DOWNLOADS_MOVED;
}

void downloads_destroy(Downloads *downloads) {
    process_destroy(downloads->process);
    free(downloads->program);
}
