#include "view/fixture.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/memory.h"
#include "support/check.h"

static Session *open_with(GameStart start) {
    static const TerrainOptions TERRAIN = {.detail = 1};
    Error error;
    Session *session = session_open(&(SessionOptions){{&TERRAIN}}, &start, &error);
    assert_ok(session, &error);
    return session;
}

Session *fixture_open(const char *scenario) { return open_with((GameStart){.scenario = scenario}); }

Session *fixture_open_career(const char *name) { return open_with((GameStart){.career = name}); }

Session *fixture_open_text(const char *scenario_text) {
    return open_with((GameStart){.scenario_text = scenario_text});
}

Session *fixture_open_plain(double sun_elevation_deg) {
    char *text =
        memory_format("[world]\nground = smooth\nsun = 0, %g\n[start]\nlat = 0\nlon = 0\nagl = 5000\n",
                      90 - sun_elevation_deg);
    Session *session = fixture_open_text(text);
    free(text);
    return session;
}

void fixture_close(Session *session) {
    Error error;
    assert_ok(session_close(session, &error), &error);
}

void fixture_command(Session *session, const char *format, ...) {
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    Error error;
    assert_ok(session_run_line(session, line, &error), &error);
}

SceneState fixture_state(const Session *session, Snapshot *snapshot) {
    const Vehicle *vehicle = session_vehicle(session);
    snapshot_take(snapshot, vehicle, vehicle_pose(vehicle, 1));
    SceneState state = {0};
    state_update(&state, snapshot, snapshot->pose);
    return state;
}

static Vec3 corner_of(const Mesh *mesh, int index) {
    const vec3s at = mesh->vertices[mesh->indices[index]].position;
    return (Vec3){at.x, at.y, at.z};
}

/* Moller and Trumbore, 1997. */
double fixture_reach_m(const Mesh *mesh, Vec3 from, Vec3 ray) {
    double nearest_m = INFINITY;
    for (int i = 0; i < mesh->index_count; i += 3) {
        const Vec3 corner = corner_of(mesh, i), a = vec3_sub(corner, from),
                   ab = vec3_sub(corner_of(mesh, i + 1), corner),
                   ac = vec3_sub(corner_of(mesh, i + 2), corner);
        const Vec3 p = vec3_cross(ray, ac), q = vec3_cross(ab, a);
        const double det = vec3_dot(ab, p), u = -vec3_dot(a, p) / det, v = vec3_dot(ray, q) / det,
                     t = vec3_dot(ac, q) / det;
        if (u >= 0 && v >= 0 && u + v <= 1 && t > 0) nearest_m = fmin(nearest_m, t);
    }
    return nearest_m;
}
