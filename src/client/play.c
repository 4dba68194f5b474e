#include "client/play.h"

#include <stdio.h>
#include <string.h>

#include "os/memory.h"
#include "session/recording.h"
#include "view/cockpit/layout.h"

void play_refresh(Play *play) {
    if (!play->snapshot) play->snapshot = snapshot_create(session_vehicle(play->session)->world);
    session_snapshot(play->session, play->snapshot);
}

Phrase play_verdict(const Play *play) {
    const Vehicle *vehicle = play_vehicle(play);
    Phrase verdict;
    landing_describe(&vehicle->flight.touchdown, &vehicle->physics.rules, verdict.text, sizeof verdict.text);
    return verdict;
}

KeyNames play_key_names(const Play *play) {
    return (KeyNames){&play->bindings, play->prompt.always_open ? KEYMAP_CLASSIC : KEYMAP_STANDARD,
                      play->device};
}

bool play_is_still(const Play *play) {
    const bool in_photo = play->camera.mode == CAMERA_PHOTO && !session_replay(play->session);
    return in_photo || play->unfocused || screens_hold_time(&play->screens) ||
           vehicle_state(play_vehicle(play)) == VEHICLE_PAUSED;
}

bool play_awaits_debrief(const Play *play) {
    return play->result_due && play_vehicle(play)->flight.status == FLIGHT_CRASHED;
}

bool play_in_cockpit(const Play *play) {
    return camera_is_in_cockpit(&play->camera, play_vehicle(play)) &&
           !screens_has(&play->screens, SCREEN_TITLE);
}

void play_resize(Play *play, int width_px, int height_px) {
    play->scale = canvas_scale_for(width_px, height_px);
    play->bounds = (Rect){0, 0, width_px / play->scale, height_px / play->scale};
}

Rect play_view_area(const Play *play) {
    const bool panel = play->settings.panel && !play->screens.depth && play->camera.mode != CAMERA_PHOTO &&
                       !play_is_arcade(play) && !play_in_cockpit(play);
    return (Rect){0, 0, play->bounds.width, play->bounds.height - (panel ? PANEL_HEIGHT : 0)};
}

double play_footer(const Play *play) {
    return !play->settings.panel || session_replay(play->session) ? 60 : 0;
}

Rect play_timeline(const Play *play) {
    const Rect view = play_view_area(play);
    return rect_around((Point){rect_centre(view).x, rect_bottom(view) - 98}, 560, 24);
}

bool play_run(Play *play, Command command) {
    const bool ok = session_order(play->session, command);
    play_refresh(play);
    if (!ok) play->sounds |= 1u << CLIP_REFUSE;
    return ok;
}

void play_request(Play *play, OpenKind kind, const char *name) {
    play->request.kind = kind;
    snprintf(play->request.name, sizeof play->request.name, "%s", name);
}

void play_request_replay(Play *play) {
    SCOPED char *path = recording_last_path();
    play_request(play, OPEN_REPLAY, path);
}

void play_save_settings(Play *play) { play->settings_saver.due = !play->defaults_only; }

void play_release_keys(Play *play) {
    session_release_keys(play->session);
    memset(play->camera_keys, 0, sizeof play->camera_keys);
    play->dragging = false;
}

void play_let_go(Play *play) {
    play_release_keys(play);
    if (session_vehicle(play->session)->flight.pilot.throttle > 0 && !session_replay(play->session) &&
        play_run(play, command_number(ACTION_THROTTLE, 0)))
        notices_post(&play->notices, MESSAGE_WARNING, "The throttle is shut.");
    if (!screens_hold_time(&play->screens)) session_set_paused(play->session, true);
}

void play_report(Play *play, const Error *error) {
    notices_post(&play->notices, MESSAGE_ERROR, "%s", error->message);
    play->changed = true;
}
