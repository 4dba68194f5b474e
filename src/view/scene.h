/* Everything that stands on or flies over the terrain: craft, bases, cargo, shadows, flames, dust and
 * wreckage, drawn through GL over a cast frame. Call it on the window's thread. Each frame:
 *
 *     scene_update(scene, snapshot, elapsed_s);
 *     View view = scene_view(scene, &camera, elapsed_s);  then set its shading, fog and so on
 *     frame.depth_rect = scene_plan(scene, &view, &frame);
 *     report = renderer_draw(renderer, &view, &frame);    then put the frame in a picture
 *     scene_draw_rock(scene, &frame, report.exposure, &picture);    near a cave; then present the picture
 *     scene_draw(scene, &frame, report.exposure, viewport);
 *
 * A second view repeats the last five steps with a CameraController of its own. */
#pragma once

#include "render/view.h"

#include "view/caves/view.h"
#include "view/scene/camera_controller.h"
#include "view/scene/sunlight.h"

typedef struct Scene Scene;

Scene *scene_create(Error *error);
void scene_destroy(Scene *scene);
/* Forgets the old game. Call it before updating with a new one. */
void scene_reset(Scene *scene);

/* `elapsed_s` is wall-clock time. The snapshot must last until this frame's last scene_draw(), and only its
 * cache of the ground is changed. */
void scene_update(Scene *scene, Snapshot *snapshot, double elapsed_s);
/* Shows contact points and collision shapes. */
void scene_show_shapes(Scene *scene, bool shown);

/* Moves the controller on, and gives its camera and velocity, the ephemeris and the landing light. */
View scene_view(Scene *scene, CameraController *control, double elapsed_s);
/* Finds what is in view, and returns the part of the frame whose depth scene_draw() needs; it may be empty.
 */
PixelRect scene_plan(Scene *scene, const View *view, const Frame *frame);
/* The view that was planned last is from inside the depot, and needs no frame to be cast or presented. */
bool scene_is_indoors(const Scene *scene);
/* The scene's own, to set its streaming and to draw from a second camera. */
CaveView *scene_caves(Scene *scene);
/* What the view that was planned last has of a cave. */
const CaveSight *scene_cave_sight(const Scene *scene);
/* If that shows, adds its rock to a picture of the frame. */
void scene_draw_rock(Scene *scene, const Frame *frame, double exposure, const Picture *picture);
/* Draws what was planned over the presented frame. `viewport` is where that frame fills the window, in pixels
 * from the bottom left, and may be larger than the frame. */
void scene_draw(Scene *scene, const Frame *frame, double exposure, PixelRect viewport);
/* The light that reaches the player's craft, past mountains and buildings, in the view that was planned last.
 */
Sunlight scene_craft_light(Scene *scene, double exposure);
