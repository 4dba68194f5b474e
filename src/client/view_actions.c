#include "client/view_actions.h"

#include "client/camera_keys.h"
#include "client/online/presence.h"
#include "client/screens/screens.h"

static void toggle(Play *play, bool *setting, const char *name) {
    *setting = !*setting;
    notices_flash(&play->notices, name, *setting ? "on" : "off");
    play_save_settings(play);
}

static void select_camera(Play *play, CameraMode mode) {
    if (mode == CAMERA_PHOTO || play->camera.mode == CAMERA_PHOTO) play_release_keys(play);
    camera_select(&play->camera, mode);
}

static void next_camera(Play *play) {
    const bool arcade = play_is_arcade(play);
    const CameraMode from = play->camera.mode == CAMERA_PHOTO ? play->flying_camera : play->camera.mode;
    const CameraMode next = from < (arcade ? CAMERA_SIDE : CAMERA_PAD) ? from + 1 : CAMERA_COCKPIT;
    select_camera(play, next);
    notices_flash(&play->notices, camera_mode_name(next), "camera");
    if (arcade) return;
    play->settings.camera = next;
    play_save_settings(play);
}

static void toggle_photo(Play *play) {
    const bool entering = play->camera.mode != CAMERA_PHOTO;
    if (entering) play->flying_camera = play->camera.mode;
    select_camera(play, entering ? CAMERA_PHOTO : play->flying_camera);
}

static void next_debug_view(Play *play) {
    static const char *const NAMES[DEBUG_COUNT] = {"off", "craft data", "contact points and collision shapes",
                                                   "tile borders and levels", "normals"};
    play->debug = (play->debug + 1) % DEBUG_COUNT;
    notices_flash(&play->notices, "Debug view:", NAMES[play->debug]);
}

void play_view_action(void *context, ActionId action) {
    Play *play = context;
    Settings *settings = &play->settings;
    switch (action) {
    case ACTION_MENU:
        if (play->camera.mode == CAMERA_PHOTO)
            toggle_photo(play);
        else if (play_awaits_debrief(play))
            screens_open(play, SCREEN_RESULT);
        else
            screens_open(play, SCREEN_PAUSE);
        break;
    case ACTION_HELP: screens_open(play, SCREEN_HELP); break;
    case ACTION_MAP: screens_open(play, SCREEN_MAP); break;
    case ACTION_PROMPT:
        play_release_keys(play);
        prompt_open(&play->prompt);
        break;
    case ACTION_SAY: presence_open_chat(play); break;
    case ACTION_REJOIN: presence_rejoin(play); break;
    case ACTION_CAMERA: next_camera(play); break;
    case ACTION_CAMERA_IN: camera_zoom(&play->camera, 1); break;
    case ACTION_CAMERA_OUT: camera_zoom(&play->camera, -1); break;
    case ACTION_LOOK_LEFT:
    case ACTION_LOOK_RIGHT:
    case ACTION_LOOK_UP:
    case ACTION_LOOK_DOWN: camera_keys_step(play, action); break;
    case ACTION_PHOTO: toggle_photo(play); break;
    case ACTION_SCREENSHOT: play->screenshot_due = true; break;
    case ACTION_ZOOM_IN: play->map_zoom_steps++; break;
    case ACTION_ZOOM_OUT: play->map_zoom_steps--; break;
    case ACTION_PANEL: toggle(play, &settings->panel, play_in_cockpit(play) ? "HUD" : "Panel"); break;
    case ACTION_MOUSE_FLIGHT: toggle(play, &settings->mouse_flight, "Mouse flight"); break;
    case ACTION_FULLSCREEN: toggle(play, &settings->fullscreen, "Fullscreen"); break;
    case ACTION_DEBUG: next_debug_view(play); break;
    case ACTION_FRAME_TIME: toggle(play, &settings->frame_time, "Frame time"); break;
    case ACTION_PIXEL_DOUBLING: toggle(play, &settings->pixel_doubling, "Pixel doubling"); break;
    case ACTION_FOG: toggle(play, &settings->fog, "Distance fog"); break;
    case ACTION_INTERPOLATION: toggle(play, &settings->interpolation, "Interpolation"); break;
    case ACTION_DRAW_DISTANCE: toggle(play, &settings->long_distance, "Long draw distance"); break;
    case ACTION_QUIT: play->quitting = true; break;
    default: break;
    }
}
