/* The cave that is in view: its rock, how that meets the cast ground, and the exposure for it. Call it on the
 * window's thread.
 *
 * From outside, the cast draws all the ground, and the rock replaces what lies within an opening. From
 * inside, which includes the lower half of a pit, all that can be seen of the ground is rock, and the cast
 * gives only the sky. */
#pragma once

#include "base/pool.h"
#include "view/caves/lamps.h"
#include "view/gl/picture.h"
#include "view/scene/quads.h"

typedef struct CaveView CaveView;

/* What was planned last. All zero away from caves. */
typedef struct {
    bool shows; /* there is rock to draw */
    bool inside;
    bool sealed;  /* inside, with no opening in view: no frame need be cast */
    bool loading; /* drawing again would give another picture */
    Vec3 sky_eye; /* inside: where to cast the sky from */
    /* Inside it is the whole picture's. From outside, the rock takes the lesser of this and the cast's. */
    double exposure;
    CaveLamps lamps;
} CaveSight;

CaveView *cave_view_create(Error *error);
void cave_view_destroy(CaveView *view);
/* Before the terrain closes. */
void cave_view_forget(CaveView *view);
/* Rock is made on this pool's background threads, unless a plan is to `wait` for it. Without a pool, all do.
 */
void cave_view_stream(CaveView *view, Pool *pool, bool wait);

/* Widens the frustum's bounds to the openings. */
const CaveSight *cave_view_plan(CaveView *view, const SceneState *state, const View *seen, Frustum *frustum);
/* If it shows. `distances` is as for rock_painter_draw(), and `exposure` is the cast's. */
void cave_view_draw(CaveView *view, const Picture *picture, GLuint distances, double exposure);
/* After a plan: the rock alone, from a second camera that is inside. False if there is none to draw. */
bool cave_view_draw_aside(CaveView *view, const Camera *camera, const Picture *picture);

/* The faint beams that the Sun makes under skylights, in the dust that engines have raised. */
void cave_view_draw_beams(const CaveView *view, Quads *sprites);
