/* A game to look at and listen to, for the tests of the scene and the sound. */
#pragma once

#include "session/session.h"
#include "view/models/mesh.h"
#include "view/scene/state.h"

/* These fail the test on any error. */
Session *fixture_open(const char *scenario);
Session *fixture_open_career(const char *name);
Session *fixture_open_text(const char *scenario_text);
/* The hauler over a smooth Moon at latitude 0 and longitude 0, with the Sun this high in the east. */
Session *fixture_open_plain(double sun_elevation_deg);
void fixture_close(Session *session);
void fixture_command(Session *session, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Takes the snapshot at the latest tick. */
SceneState fixture_state(const Session *session, Snapshot *snapshot);

/* How far a unit ray runs before it meets the mesh; INFINITY if it never does. */
double fixture_reach_m(const Mesh *mesh, Vec3 from, Vec3 ray);
