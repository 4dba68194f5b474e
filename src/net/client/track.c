#include "net/client/track.h"

#include <string.h>

#include "math/scalar.h"

#define MARGIN_S 0.25 /* behind the next report that is due, for jitter */
#define USUAL_INTERVAL_S 0.1
#define LONGEST_INTERVAL_S 1.2
#define LONGEST_COAST_S 2.0
#define FADE_S 0.5
#define LARGEST_ERROR_M 500.0
#define CATCH_UP_S 2.0 /* the playhead makes up its error in about this time */
#define MOST_CATCH_UP 0.15
#define FARTHEST_BEHIND_S 4.0
#define LEAD_FORGETS 0.02 /* of the time that passes, in case the way has become longer */
#define LONGEST_CURVE_S                                                                                      \
    5.0 /* of flight between two reports; over more, velocities say little of the path                       \
         */

static double stamp_s(const PoseReport *report) { return (double)report->stamp_ms / 1000; }

/* What a cubic Hermite curve adds to the straight line. */
static Vec3 bulge(const Pose *from, const Pose *to, double t) {
    const double flown_s = to->time_s - from->time_s;
    if (flown_s <= 0 || flown_s > LONGEST_CURVE_S) return (Vec3){0};
    const Vec3 chord = vec3_sub(to->position, from->position),
               start = vec3_sub(vec3_scale(from->velocity, flown_s), chord),
               end = vec3_sub(vec3_scale(to->velocity, flown_s), chord);
    return vec3_add_scaled(vec3_scale(start, t * (1 - t) * (1 - t)), end, -t * t * (1 - t));
}

/* At the pilot's own rate of time, which is 0 in a pause. */
static PoseReport coast(const PoseTrack *track) {
    const PoseReport *last = &track->reports[track->count - 1];
    PoseReport report = *last;
    if (track->count < 2 || last->status != FLIGHT_FLYING || last[-1].jumps != last->jumps) return report;
    const double flown_s = last->pose.time_s - last[-1].pose.time_s;
    if (flown_s > LONGEST_CURVE_S) return report;
    const double ahead_s = fmin(track->playhead_s - stamp_s(last), LONGEST_COAST_S) * fmax(flown_s, 0) /
                           (stamp_s(last) - stamp_s(last - 1));
    report.pose.time_s += ahead_s;
    report.pose.position = vec3_add_scaled(last->pose.position, last->pose.velocity, ahead_s);
    if (last->has_load)
        report.pose.load_position = vec3_add_scaled(last->pose.load_position, last->pose.velocity, ahead_s);
    return report;
}

static PoseReport at_playhead(const PoseTrack *track) {
    const PoseReport *to = track->reports;
    while (to < track->reports + track->count && stamp_s(to) < track->playhead_s) to++;
    if (to == track->reports) return *to;
    if (to == track->reports + track->count) return coast(track);
    const PoseReport *from = to - 1;
    PoseReport report = *from;
    if (from->jumps != to->jumps) return report;
    const double t = (track->playhead_s - stamp_s(from)) / (stamp_s(to) - stamp_s(from));
    report.pose = pose_blend(&from->pose, &to->pose, t);
    report.has_load &= to->has_load;
    if (from->status == FLIGHT_FLYING && to->status == FLIGHT_FLYING)
        report.pose.position = vec3_add(report.pose.position, bulge(&from->pose, &to->pose, t));
    return report;
}

static double wanted_playhead_s(const PoseTrack *track, double now_s) {
    return now_s + track->lead_s - track->interval_s - MARGIN_S;
}

void track_add(PoseTrack *track, const PoseReport *report, double now_s) {
    const double lead_s = stamp_s(report) - now_s;
    if (!track->count) {
        *track = (PoseTrack){{*report}, 1, *report, lead_s, USUAL_INTERVAL_S, .moved_s = now_s};
        track->playhead_s = wanted_playhead_s(track, now_s);
        return;
    }
    const double interval_s = stamp_s(report) - stamp_s(&track->reports[track->count - 1]);
    if (interval_s <= 0) return;
    const PoseReport before = at_playhead(track);
    if (track->count == TRACK_REPORTS)
        memmove(track->reports, track->reports + 1, (size_t)--track->count * sizeof *report);
    track->reports[track->count++] = *report;
    track->lead_s = fmax(lead_s, track->lead_s - LEAD_FORGETS * interval_s);
    track->interval_s += (fmin(interval_s, LONGEST_INTERVAL_S) - track->interval_s) / 8;

    const PoseReport after = at_playhead(track);
    track->error_m = vec3_add(track->error_m, vec3_sub(before.pose.position, after.pose.position));
    if (before.jumps != after.jumps || vec3_length(track->error_m) > LARGEST_ERROR_M)
        track->error_m = (Vec3){0};
}

void track_advance(PoseTrack *track, double now_s) {
    if (!track->count) return;
    const double passed_s = now_s - track->moved_s,
                 behind_s = wanted_playhead_s(track, now_s) - (track->playhead_s + passed_s);
    track->moved_s = now_s;
    track->playhead_s += passed_s + (fabs(behind_s) > FARTHEST_BEHIND_S
                                         ? behind_s
                                         : fmin(passed_s, CATCH_UP_S) *
                                               clamp(behind_s / CATCH_UP_S, -MOST_CATCH_UP, MOST_CATCH_UP));
    track->error_m = vec3_scale(track->error_m, exp(-passed_s / FADE_S));
    track->shown = at_playhead(track);
    Pose *pose = &track->shown.pose;
    pose->position = vec3_add(pose->position, track->error_m);
    if (track->shown.has_load) pose->load_position = vec3_add(pose->load_position, track->error_m);
}
