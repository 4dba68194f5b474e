/* What is drawn over the view in flight. */
#pragma once

#include "view/flight_data.h"
#include "view/ui/canvas.h"

#include "sim/scenario/coach.h"
#include "view/ui/projection.h"

typedef struct {
    Canvas *canvas;
    Projection view;
    const FlightData *data;

} Hud;

#define HUD_MARGIN 12.0

void hud_draw_compass(const Hud *hud);
/* The five landing criteria, each with its value and limit. */
void hud_draw_criteria(const Hud *hud, bool at_top);
/* Thrust, gear, flight modes and time warp. The key is in [brackets]. */
void hud_draw_modes(const Hud *hud, const char *parachute_key);
/* Altitude, speeds and fuel, for when the panel is hidden. */
void hud_draw_figures(const Hud *hud);
/* The target and the predicted impact point. */
void hud_draw_markers(const Hud *hud);
/* For the side view: the pad, and a plumb line from the craft to the ground. */
void hud_draw_side_markers(const Hud *hud);
/* The coach's hint if `coach`; failing that, if `cues`, the cue to brake or thrust now. Its text may be NULL.
 */
Hint hud_hint(const FlightData *data, bool coach, bool cues);
/* A gauge of the thrust that stopping would take, which shows well before it is needed. */
void hud_draw_need(const Hud *hud, double y);
/* The orbit and its figures, once the craft is high or fast. */
void hud_draw_orbit(const Hud *hud);
/* Everything about the craft's state, as numbers. */
void hud_draw_craft_data(const Hud *hud, double top);

/* A line with key caps on a plate, centred at a height. */
void hud_draw_banner(const Hud *hud, double y, double text_height, Ink ink, const char *text);
