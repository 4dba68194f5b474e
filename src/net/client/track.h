/* Another pilot's craft as it should be drawn, from poses that come late and unevenly. It is shown a little
 * in the past, between two of them; when they run out it coasts on, and whatever that got wrong fades instead
 * of jumping. Times are on this machine's wall clock. */
#pragma once

#include "net/protocol/packet.h"

enum { TRACK_REPORTS = 16 };

/* It starts zeroed. */
typedef struct {
    PoseReport reports[TRACK_REPORTS]; /* oldest first */
    int count;
    PoseReport shown;

    double lead_s;     /* of the pilot's clock over ours, by the quickest reports */
    double interval_s; /* between reports */
    double playhead_s; /* on the pilot's clock */
    double moved_s;    /* when that last moved */
    Vec3 error_m;      /* still to fade */
} PoseTrack;

void track_add(PoseTrack *track, const PoseReport *report, double now_s);
/* Renews `shown`, once there has been a report. */
void track_advance(PoseTrack *track, double now_s);
