/* Chooses what is drawn over the view, and draws the few things that only the window knows about. */
#include "client/display.h"
#include "client/online/signs.h"
#include "client/screens/screens.h"
#include "math/scalar.h"
#include "view/cabin/designs.h"
#include "view/hud/hud.h"
#include "view/hud/tags.h"
#include "view/ui/theme.h"

#define VERDICT_S 4.0
#define CABIN_ADVICE_Y 128.0  /* the foot of the advice, which goes in the sky under the compass */
#define CABIN_NOTICES_Y 172.0 /* under the boards in the roof */

/* Returns the y below it. */
static double draw_frame_time(const Display *display, Point at) {
    Canvas *canvas = display->canvas;
    const FrameTimes *times = &display->times;
    const Rect plate = {at.x, at.y, 260, 118}, plot = {at.x + 10, at.y + 26, 240, 36};
    const int count = min_int(times->frames, TIMED_FRAMES);
    double total_s = 0;
    theme_plate(canvas, plate, 0.8);
    for (int i = 0; i < count; i++) {
        const double interval_s = times->interval_s[(times->frames - count + i) % TIMED_FRAMES];
        const double height = fmin(interval_s * window_refresh_hz(display->window) / 2, 1) * plot.height;
        canvas_fill(canvas, (Rect){plot.x + 2 * i, rect_bottom(plot) - height, 2, height},
                    height > 0.6 * plot.height ? RED : ink_fade(GREEN, 0.7));
        total_s += interval_s;
    }
    text_draw(canvas, text_inked(STYLE_SMALL, PAPER), plot.x, at.y + 14,
              FORMAT("%.1f ms, %.0f frames/s, %d×%d", 1000 * total_s / max_int(count, 1),
                     count / fmax(total_s, 1e-6), display->frame.width, display->frame.height));
    for (FrameStage stage = 0; stage < STAGE_COUNT; stage++) {
        const int row = (int)stage / 3, column = (int)stage % 3;
        text_draw(canvas, (TextStyle){FACE_BODY, 8, MUTED}, plot.x + 84 * column,
                  rect_bottom(plot) + 14 + 15 * row,
                  FORMAT("%s %.1f", frame_stage_name(stage), 1000 * times->stages[stage].wall_s));
    }
    return rect_bottom(plate) + 6;
}

/* A headline with a line under it, in the upper part of the view. */
static void draw_announcement(const Hud *hud, Ink ink, const char *headline, const char *detail,
                              const char *keys) {
    Canvas *canvas = hud->canvas;
    const TextStyle style = text_within(text_aligned(STYLE_BODY, ALIGN_CENTRE), 620);
    const TextStyle title = text_aligned(text_inked(STYLE_TITLE, ink), ALIGN_CENTRE);
    const double height = text_wrapped_height(canvas, style, detail);
    const double widest = fmax(text_width(canvas, title, headline), theme_keys_width(canvas, style, keys));
    const double width = fmax(widest, fmin(text_width(canvas, style, detail), style.width)) + 56;
    const double x = rect_centre(hud->view.area).x;
    const Rect plate = {x - width / 2, 70, width, 62 + height + (*keys ? 34 : 0)};
    theme_plate(canvas, plate, 0.8);
    text_draw(canvas, title, x, plate.y + 31, headline);
    const double y = text_wrap(canvas, style, x, plate.y + 64, detail);
    theme_keys(canvas, text_within(style, 0), x, y + 6, keys);
}

/* Returns true if it drew one. */
static bool draw_verdict(const Hud *hud, const Play *play, const KeyNames *keys) {
    const Vehicle *vehicle = play_vehicle(play);
    const bool crashed = vehicle->flight.status == FLIGHT_CRASHED, arcade = play_is_arcade(play);
    const bool landed =
        vehicle->flight.status == FLIGHT_LANDED && play->clock_s < play->down_s + (arcade ? 1e9 : VERDICT_S);
    if (!crashed && !landed) return false;
    const Phrase key = key_caps(keys, command_of(arcade ? ACTION_RESTART : ACTION_RETRY), 1);
    const bool again = (crashed || arcade) && !vehicle->career && *key.text;
    const Phrase debrief =
        key_legend(keys, again ? "@ Debrief      " : "@ Debrief", (const ActionId[]){ACTION_MENU});
    const Outcome outcome = vehicle->flight.touchdown.outcome;
    const bool perched = outcome == OUTCOME_ON_ROOF || outcome == OUTCOME_ON_SLOPE;
    draw_announcement(hud,
                      crashed   ? RED
                      : perched ? AMBER
                                : GREEN,
                      crashed   ? "Crashed"
                      : perched ? "No landing"
                                : "Landed",
                      play_verdict(play).text,
                      FORMAT("%s%s", play_awaits_debrief(play) ? debrief.text : "",
                             again ? FORMAT("%s Fly again", key.text) : ""));
    return true;
}

static void draw_paused(const Hud *hud, const KeyNames *keys) {
    const char *legend = *KEY_LEGEND(keys, "@", ACTION_PAUSE) ? "@ Resume      @ Menu" : "@@ Menu";
    canvas_fill(hud->canvas, canvas_bounds(hud->canvas), ink_fade(BLACK, 0.5));
    draw_announcement(hud, PAPER, "Paused", "", KEY_LEGEND(keys, legend, ACTION_PAUSE, ACTION_MENU));
}

static void draw_timeline(const Hud *hud, const Play *play, const KeyNames *keys) {
    const Rect timeline = play_timeline(play);
    const Replay *replay = session_replay(play->session);
    const double position_s = replay_position_s(replay), length_s = replay_length_s(replay),
                 y = rect_centre(timeline).y;
    theme_plate(hud->canvas, (Rect){timeline.x - 64, timeline.y - 4, timeline.width + 128, 54}, 0.8);
    theme_bar(hud->canvas, (Rect){timeline.x, y - 2, timeline.width, 4}, position_s / fmax(length_s, 1e-9),
              AMBER);
    text_draw(hud->canvas, text_aligned(STYLE_SMALL, ALIGN_RIGHT), timeline.x - 10, y,
              figure_duration(position_s).text);
    text_draw(hud->canvas, STYLE_SMALL, rect_right(timeline) + 10, y, figure_duration(length_s).text);
    const Phrase legend = phrase("%s Seek    @ Pause    @@ Speed    @ Camera    @ Free camera",
                                 play->device == DEVICE_GAMEPAD ? "[LB][RB]" : "[←][→]");
    theme_keys(hud->canvas, text_aligned(STYLE_SMALL, ALIGN_CENTRE), rect_centre(timeline).x, y + 22,
               KEY_LEGEND(keys, legend.text, ACTION_PAUSE, ACTION_WARP_SLOWER, ACTION_WARP_FASTER,
                          ACTION_CAMERA, ACTION_PHOTO));
}

static void draw_photo_keys(const Hud *hud, const KeyNames *keys) {
    const KeyNames flying = {keys->bindings, KEYMAP_STANDARD, keys->device};
    const Phrase legend =
        key_legend(&flying, "@@@@ Move    @@ Down, up    Drag to look, wheel to zoom    @ Screenshot",
                   (const ActionId[]){ACTION_FORWARD, ACTION_ROTATE_LEFT, ACTION_BACK, ACTION_ROTATE_RIGHT,
                                      ACTION_SLIDE_LEFT, ACTION_SLIDE_RIGHT, ACTION_SCREENSHOT});
    hud_draw_banner(hud, rect_bottom(hud->view.area) - 30, 10, PAPER,
                    FORMAT("%s    %s Leave", legend.text, KEY_LEGEND(keys, "@", ACTION_MENU)));
}

static void draw_arcade_keys(const Hud *hud, const KeyNames *keys) {
    hud_draw_banner(hud, HUD_MARGIN + 14, 10, PAPER,
                    KEY_LEGEND(keys, "@ Accelerate   @@ Rotate   @ Pause   @ Restart   @ Explode   @ Menu",
                               ACTION_ACCELERATE, ACTION_ROTATE_LEFT, ACTION_ROTATE_RIGHT, ACTION_PAUSE,
                               ACTION_RESTART, ACTION_EXPLODE, ACTION_MENU));
}

static void draw_instruments(const Hud *hud, const Play *play, const KeyNames *keys) {
    const Settings *settings = &play->settings;
    if (!hud_draw_load(hud, rect_bottom(hud->view.area) - HUD_MARGIN))
        hud_draw_criteria(hud, play_is_arcade(play));
    if (play_is_arcade(play)) {
        if (settings->flight_aids) hud_draw_side_markers(hud);
        if (play->prompt.always_open) draw_arcade_keys(hud, keys);
        return;
    }
    if (settings->flight_aids) hud_draw_markers(hud);
    hud_draw_compass(hud);
    hud_draw_modes(hud, KEY_LEGEND(keys, "@", ACTION_PARACHUTE));
    if (!settings->panel) hud_draw_figures(hud);
    if (play->debug == DEBUG_OFF) hud_draw_orbit(hud);
}

static void draw_advice(const Hud *hud, const Play *play, const KeyNames *keys) {
    const bool cues = play->settings.flight_aids && !play_is_arcade(play);
    const Hint hint = hud_hint(hud->data, play->settings.hints, cues);
    if (hint.text) {
        Phrase key = key_caps(keys, hint.command, 1);
        if (!*key.text) key = key_caps(&(KeyNames){keys->bindings, keys->keymap}, hint.command, 1);
        const char *verb = !*key.text ? "" : hint.command.action == ACTION_HOLD ? ": hold " : ": press ";
        const Ink ink = !hint.urgent ? PAPER : hud->data->blink ? RED : AMBER;
        hud_draw_hint(hud, ink, FORMAT("%s%s%s", hint.text, verb, key.text));
    }
    if (cues) hud_draw_need(hud);
}

/* Where its lower instruments begin. */
static double cabin_free_y(const Play *play) {
    return cabin_design(play_vehicle(play)->physics.craft.model)->free_y +
           (play->bounds.height - CANVAS_HEIGHT) / 2;
}

/* The band of the view that is below the compass, and that neither a cabin's instruments nor the advice
 * cover. */
static Rect free_band(const Hud *hud, const Play *play) {
    const Rect clear = hud_clear_rect(hud->view.area, hud->footer);
    const bool cabin = play_in_cockpit(play);
    const double top = cabin ? CABIN_NOTICES_Y : clear.y,
                 bottom = cabin ? cabin_free_y(play) : rect_bottom(clear);
    return (Rect){HUD_MARGIN, top, play->bounds.width - 2 * HUD_MARGIN, bottom - top};
}

/* Only what the cabin's own instruments lack, kept off them. */
static void draw_cabin_hud(const Hud *hud, const Play *play, const KeyNames *keys) {
    if (play->settings.flight_aids) hud_draw_markers(hud);
    hud_draw_compass(hud);
    const double bottom = cabin_free_y(play);
    hud_draw_load(hud, bottom);
    hud_draw_chips(hud, bottom, KEY_LEGEND(keys, "@", ACTION_PARACHUTE));
}

static void draw_flight(const Hud *hud, const Play *play) {
    const KeyNames keys = play_key_names(play);
    const bool replay = session_replay(play->session), photo = play->camera.mode == CAMERA_PHOTO;
    if (photo && play->screenshot_due) return;
    if (replay && !play->display->filming) draw_timeline(hud, play, &keys);
    if (photo) {
        draw_photo_keys(hud, &keys);
        return;
    }
    const bool cabin = play_in_cockpit(play), bare = cabin && !play->settings.panel;
    Hud advice = *hud;
    if (cabin) advice.footer = hud->view.area.height - CABIN_ADVICE_Y;
    if (!bare) tags_draw(hud, free_band(hud, play));
    if (!bare) (cabin ? draw_cabin_hud : draw_instruments)(hud, play, &keys);
    if (!bare) hud_draw_job(hud, cabin ? CABIN_NOTICES_Y : HUD_MARGIN);
    if (play->debug != DEBUG_OFF) hud_draw_craft_data(hud, play_is_arcade(play) ? 136 : HUD_MARGIN);
    if (vehicle_state(play_vehicle(play)) == VEHICLE_PAUSED && !replay)
        draw_paused(hud, &keys);
    else if (!draw_verdict(hud, play, &keys) && !replay && !play->prompt.open && !play->online.chat.open &&
             !bare)
        draw_advice(&advice, play, &keys);
}

/* Hands the instruments what the player has asked of them. Returns true if all of them need drawing. */
static bool bring_up(Cockpit *instruments, Display *display, Play *play) {
    const bool hidden = display->shown != instruments;
    display->shown = instruments;
    cockpit_zoom_map(instruments, play->map_zoom_steps);
    play->map_zoom_steps = 0;
    return hidden || display->filming || play_is_still(play);
}

static CockpitSources sources_of(const Display *display, const Play *play) {
    return (CockpitSources){display->renderer, &display->view, play->ground, &play->features,
                            &display->floor};
}

bool overlay_draw_cabin(Display *display, Play *play, int width, int height, Error *error) {
    if (!play_in_cockpit(play)) return true;
    if (!cabin_view_prepare(&display->cabin, &play_vehicle(play)->physics.craft, error)) return false;
    const CockpitSources sources = sources_of(display, play);
    const bool all = bring_up(&display->cabin.instruments, display, play);
    const CabinPass pass = {frustum_make(&display->view.camera, width, height), play->snapshot->pose.attitude,
                            display->view.ephemeris.sun, scene_craft_light(display->scene, display->exposure),
                            window_is_software(display->window) && !all};
    display->complete &=
        cabin_view_draw(&display->cabin, display->canvas, &pass, &display->flight_data, &sources, all);
    return true;
}

static void draw_panel(Display *display, Play *play) {
    const CockpitSources sources = sources_of(display, play);
    display->complete &= cockpit_draw(&display->cockpit, display->canvas, &display->flight_data, &sources,
                                      bring_up(&display->cockpit, display, play));
}

void overlay_draw(Display *display, Play *play) {
    Canvas *canvas = display->canvas;
    const Hud hud = {
        canvas, {display->view.camera, play_view_area(play)}, &display->flight_data, play_footer(play)};
    const bool panel = hud.view.area.height != play->bounds.height, screen = play->screens.depth;
    if (panel) draw_panel(display, play);
    if (!panel && !play_in_cockpit(play)) display->shown = NULL;
    display_lap(display, STAGE_PANEL);
    if (screen)
        display->complete &= screens_draw(play, canvas);
    else
        draw_flight(&hud, play);
    if (play->camera.mode == CAMERA_PHOTO && !screen && play->screenshot_due) return;
    Rect corner = {HUD_MARGIN, HUD_MARGIN, 370, hud.view.area.height - 120};
    if (play->prompt.always_open) corner.y += 36; /* under the line of keys */
    if (play_in_cockpit(play)) corner.y = CABIN_NOTICES_Y;
    if (screen) corner = (Rect){play->bounds.width - HUD_MARGIN - 460, HUD_MARGIN, 460, 300};
    if (play->settings.frame_time) corner.y = draw_frame_time(display, (Point){corner.x, corner.y});
    corner.y = signs_draw_link(play, canvas, (Point){corner.x, corner.y});
    signs_draw_chat(play, canvas, rect_bottom(free_band(&hud, play)));
    notices_draw(&play->notices, canvas, corner);
    if (!screen || play->prompt.open) prompt_draw(&play->prompt, canvas, play_vehicle(play), hud.view.area);
    if (play->request.kind != OPEN_NOTHING)
        hud_draw_banner(&hud, play->bounds.height / 2, 15, PAPER, "Loading…");
}
