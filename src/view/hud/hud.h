/* What is drawn over the view in flight. */
#pragma once

#include "sim/scenario/coach.h"
#include "view/flight_data.h"
#include "view/scene/framing.h"
#include "view/ui/canvas.h"
#include "view/ui/figure.h"
#include "view/ui/projection.h"

typedef struct {
    Canvas *canvas;
    Projection view;
    const FlightData *data;
    double footer; /* the height, at the bottom of the view, that figures or a timeline take */
} Hud;

#define HUD_MARGIN 12.0

/* The part of a view that neither the compass, the advice nor the plates in the corners ever cover. */
Rect hud_clear_rect(Rect view, double footer);
ClearArea hud_clear_area(Rect view, double footer);

void hud_draw_compass(const Hud *hud);
/* How strongly the landing criteria show, 0..1: they come up as the ground nears. */
double hud_criteria_opacity(const FlightData *data);
/* As it follows a figure: "°", " m/s". */
Phrase hud_unit(Criterion criterion);
/* A limit in two figures, rounded down so that whatever is under it passes: "11°", "3.5 m/s". */
Phrase hud_limit(Criterion criterion, double limit);
/* The five landing criteria, each with its value and limit. `at_top`, they always show. */
void hud_draw_criteria(const Hud *hud, bool at_top);
/* The figures of a load that is hooked or about to be, on a plate that stands on `bottom`. Returns whether
 * there is one. */
bool hud_draw_load(const Hud *hud, double bottom);
void hud_draw_load_spot(const Hud *hud); /* under one that hangs */
/* Thrust, throttle, gear, fuel, aids and time warp. The key is in [brackets]. */
void hud_draw_modes(const Hud *hud, const char *parachute_key);
/* Only the aids and the time warp, stacked upward from `bottom`. */
void hud_draw_chips(const Hud *hud, double bottom, const char *parachute_key);
/* Altitude, headroom, speeds and range, for when the panel is hidden. */
void hud_draw_figures(const Hud *hud);
/* The target and the predicted impact point. */
void hud_draw_markers(const Hud *hud);
/* For the side view: the pad, and a plumb line from the craft to the ground. */
void hud_draw_side_markers(const Hud *hud);
/* The coach's hint if `coach`; failing that, if `cues`, the cue to brake or thrust now. Its text may be NULL.
 */
Hint hud_hint(const FlightData *data, bool coach, bool cues);
/* The hint, as a line with key caps. */
void hud_draw_hint(const Hud *hud, Ink ink, const char *text);
/* A gauge of the thrust that stopping would take, which shows well before it is needed. */
void hud_draw_need(const Hud *hud);
/* A sortie's next step and its instruments, and any job's clock: beside the compass or, if `top` is lower
 * than that, at the right edge. */
void hud_draw_job(const Hud *hud, double top);
/* The orbit, or the arc of a hop, and its figures, once the craft is high or fast. */
void hud_draw_orbit(const Hud *hud);
/* Everything about the craft's state, as numbers. */
void hud_draw_craft_data(const Hud *hud, double top);

/* A line with key caps on a plate, centred at a height. */
void hud_draw_banner(const Hud *hud, double y, double text_height, Ink ink, const char *text);
