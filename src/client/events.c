#include "client/events.h"

#include <string.h>

#include "base/json.h"
#include "client/camera_keys.h"
#include "client/lifecycle.h"
#include "client/online/presence.h"
#include "client/screens/screens.h"
#include "math/scalar.h"
#include "session/language/parse.h"

#define LONGEST_STEP_S 0.25
#define SEEK_S 5.0
#define TAP_S 0.04

static void aim_at_pointer(Play *play) {
    const Rect view = play_view_area(play);
    const Camera *camera = &play->camera.current;
    const Vec3 craft = play->snapshot->pose.position;
    Vec3 aim = camera_ray(camera, (int)view.width, (int)view.height, play->pointer.x, play->pointer.y);
    /* From the craft, across the picture. */
    if (play->camera.mode != CAMERA_COCKPIT && play->camera.mode != CAMERA_CHASE) {
        const double depth = fmax(vec3_dot(vec3_sub(craft, camera->eye), camera->forward), 1);
        aim = vec3_unit(
            vec3_sub(vec3_add_scaled(camera->eye, aim, depth / vec3_dot(aim, camera->forward)), craft));
    }
    session_aim(play->session, geo_bearing_rad(craft, aim),
                asin(clamp(vec3_dot(aim, vec3_unit(craft)), -1, 1)));
}

/* Mouse flight, and the camera's keys. */
static void steer(Play *play, double elapsed_s) {
    if (play->screens.depth) return;
    camera_keys_advance(play, elapsed_s);
    if (play_is_still(play) || session_replay(play->session)) return;
    if (play->settings.mouse_flight && play->camera.started && !play->dragging) aim_at_pointer(play);
    if (!play->settings.mouse_flight && play->aiming) play_run(play, command_of(ACTION_AIM_OFF));
    play->aiming = play->settings.mouse_flight;
}

/* Returns true if the event was one of a replay's own. */
static bool steer_replay(const Play *play, Replay *replay, const InputEvent *event) {
    const Rect timeline = play_timeline(play);
    const double position_s = replay_position_s(replay), length_s = replay_length_s(replay);
    if (!event_is_press(event) && !event_is_repeat(event)) return false;
    if (event->key == KEY_MOUSE_LEFT && rect_contains(timeline, play->pointer))
        replay_seek(replay, (play->pointer.x - timeline.x) / timeline.width * length_s);
    else if (event->key == KEY_LEFT || event->key == KEY_PAD_LEFTSHOULDER)
        replay_seek(replay, fmax(position_s - SEEK_S, 0));
    else if (event->key == KEY_RIGHT || event->key == KEY_PAD_RIGHTSHOULDER)
        replay_seek(replay, fmin(position_s + SEEK_S, length_s));
    else
        return false;
    return true;
}

static const Command *bound_command(const Play *play, Chord chord) {
    return bindings_command(&play->bindings, play_key_names(play).keymap, chord);
}

/* Returns true if the event is of the throttle's lever. The throttle also moves without it, as when touchdown
 * shuts it, so the lever only moves it the way that it is going itself. A lever that has never been closed
 * may be some other axis, and must not start the engine. */
static bool follow_lever(Play *play, const InputEvent *event) {
    const Command *command = bound_command(play, (Chord){event->key});
    if (!key_is_axis(event->key) || !key_command_is_level(command)) return false;
    const double percent = round(event->level * command->number);
    const double change = percent - 100 * play_vehicle(play)->flight.pilot.throttle;
    if (change * (event->level - event->before) <= 0) return true;
    if (change < 0 || play->closed_levers[event->key])
        play_run(play, command_number(ACTION_THROTTLE, percent));
    else
        notices_post(&play->notices, MESSAGE_NOTICE, "Close the lever once, and it will work the throttle.");
    return true;
}

/* Not at once, or a key that was meant for the engine would do it. */
static bool asks_for_debrief(const Play *play, const InputEvent *event) {
    return play_awaits_debrief(play) && play->clock_s > play->down_s + RESULT_DELAY_S &&
           play->camera.mode != CAMERA_PHOTO && menu_move_of(event) == MENU_ACCEPT;
}

/* Not Space, which anywhere else would pause a film. */
static bool asks_for_server(const Play *play, const InputEvent *event) {
    return presence_is_watching(play) && play->camera.mode != CAMERA_PHOTO && event->key != KEY_SPACE &&
           menu_move_of(event) == MENU_ACCEPT;
}

/* A module that comes to stand changes the world. */
static void advance_session(Play *play, double elapsed_s) {
    session_advance(play->session, elapsed_s);
    if (!play->attached) play_sync(play);
}

static void handle_key(Play *play, const InputEvent *event) {
    const bool photo = play->camera.mode == CAMERA_PHOTO;
    const bool fires = play->settings.mouse_flight && !photo;
    Replay *replay = session_replay(play->session);
    if (replay && steer_replay(play, replay, event)) return;
    if (event_is_repeat(event)) return;
    if (event->key == KEY_MOUSE_RIGHT || (event->key == KEY_MOUSE_LEFT && !fires))
        play->dragging = event->level > 0;
    if (event->key == KEY_MOUSE_LEFT && !fires) return;
    const Chord chord = {event->key, event->shift};
    if (follow_lever(play, event)) return;
    /* On a slow machine a whole tap can fall between two frames, and it must still fire. */
    if (event->level == 0 && play->just_pressed[event->key] && !play_is_still(play))
        advance_session(play, TAP_S);
    play->just_pressed[event->key] = event->level > 0;
    if (camera_keys_take(play, event)) /* it may have been the craft's until now */
        session_key(play->session, &play->bindings, chord, 0);
    else if (play->prompt.always_open && event->key == KEY_MOUSE_LEFT && event_is_press(event))
        play_run(play, command_of(ACTION_ACCELERATE));
    else if (event->key != KEY_NONE)
        session_key(play->session, &play->bindings, chord, event->level);
}

/* Each notch is a tap of a key. Zooming follows a touchpad's fractions too, and is all that the wheel does
 * while the player is looking around or there is nothing to fly. */
static void turn_wheel(Play *play, const InputEvent *event) {
    const Key key = event_wheel_key(event);
    const ActionId action = bound_command(play, (Chord){key, event->shift})->action;
    if (action == ACTION_CAMERA_IN || action == ACTION_CAMERA_OUT) {
        camera_zoom(&play->camera, action == ACTION_CAMERA_IN ? fabs(event->level) : -fabs(event->level));
    } else if (play->dragging || play->camera.mode == CAMERA_PHOTO || session_replay(play->session)) {
        camera_zoom(&play->camera, event->level);
    } else {
        double whole = 0;
        play->wheel_notches = modf(play->wheel_notches + event->level, &whole);
        for (int i = 0; i < (int)fabs(whole); i++) {
            handle_key(play, &(InputEvent){INPUT_KEY, key, .shift = event->shift, .level = 1});
            if (action != ACTION_HOLD) play->just_pressed[key] = false; /* it needs no time to act */
            handle_key(play, &(InputEvent){INPUT_KEY, key, .before = 1});
        }
    }
}

static void handle_in_flight(Play *play, const InputEvent *event, Point moved) {
    if (event->kind == INPUT_KEY && asks_for_debrief(play, event))
        screens_open(play, SCREEN_RESULT);
    else if (asks_for_server(play, event))
        presence_rejoin(play);
    else if (event->kind == INPUT_KEY)
        handle_key(play, event);
    if (event->kind == INPUT_WHEEL) turn_wheel(play, event);
    if (event->kind == INPUT_POINTER && play->dragging)
        camera_drag(&play->camera, moved.x / play->bounds.width, moved.y / play->bounds.width);
}

static void handle_on_screen(Play *play, const InputEvent *event) {
    const Chord chord = {event->key, event->shift};
    const bool hotkey = event_is_press(event) && !screens_take_all_keys(&play->screens, event);
    const ActionId action = hotkey ? bound_command(play, chord)->action : ACTION_NONE;
    const ScreenId top = screens_top(&play->screens);
    if (event->kind == INPUT_KEY && event->level == 0)
        session_key(play->session, &play->bindings, (Chord){event->key}, 0);
    /* A lever that is closed behind a menu must not leave the engine burning after it. */
    if (event->level < event->before) follow_lever(play, event);
    if (action == ACTION_SCREENSHOT || action == ACTION_FULLSCREEN ||
        (action == ACTION_SAY && session_visit(play->session) && !bound_command(play, chord)->given) ||
        (top == SCREEN_RESULT && action == ACTION_RETRY)) {
        play_run(play, command_of(action));
    } else if ((top == SCREEN_MAP && action == ACTION_MAP) || (top == SCREEN_HELP && action == ACTION_HELP)) {
        screens_close(&play->screens, top);
    } else {
        screens_handle(play, event);
        /* Space on the title screen is already the lift-off. */
        if (top == SCREEN_TITLE && !play->screens.depth && event->key == KEY_SPACE) handle_key(play, event);
    }
}

static bool is_order_to_fly(ActionId action) {
    const ActionGroup group = ACTIONS[action].group;
    return group == GROUP_BOOSTERS || (group == GROUP_FLYING && action != ACTION_TARGET);
}

static void run_typed(Play *play, const char *line) {
    Command command;
    const bool understood = command_parse(line, &command, &(Error){0});
    if (understood && is_order_to_fly(command.action)) { /* screens hold time still, so it leaves them */
        if (screens_has(&play->screens, SCREEN_DEPOT)) play_run(play, command_of(ACTION_LAUNCH));
        screens_close_all(&play->screens);
    }
    /* A status also goes to stdout as `sim` prints it, for scripts that drive the window. */
    const bool done = session_type(play->session, line);
    play_refresh(play);
    if (!done) play->sounds |= 1u << CLIP_REFUSE;
    if (!done || command.action != ACTION_STATUS) return;
    json_print_line(session_status(play->session), stdout);
    fflush(stdout);
}

/* Returns true if the prompt had no use for it. */
static bool offer_to_prompt(Play *play, const InputEvent *event) {
    Prompt *prompt = &play->prompt;
    const bool always_open = prompt->always_open;
    if (screens_capturing(&play->screens)) return true;
    if (!prompt->open && screens_has(&play->screens, SCREEN_CHAT))
        return true; /* a line may have a slash in it */
    prompt->always_open = always_open && !play->screens.depth;
    const PromptResult result = prompt_handle(prompt, event, play_vehicle(play), play->typing_s);
    prompt->always_open = always_open;
    if (result == PROMPT_OPENED) play_release_keys(play);
    if (result == PROMPT_SUBMITTED) run_typed(play, prompt->submitted);
    return result == PROMPT_PASSED;
}

/* Returns true if the chat had no use for it. A line that cannot be sent stays. */
static bool offer_to_chat(Play *play, const InputEvent *event) {
    ChatBox *chat = &play->online.chat;
    const ChatResult result = chat_handle(chat, event);
    if (result == CHAT_SUBMITTED && presence_say(play, chat->line.text)) chat_close(chat);
    return result == CHAT_PASSED;
}

void play_handle(Play *play, const InputEvent *event) {
    const DeviceKind device = key_device(event->key);
    const Point pointer =
        device == DEVICE_KEYBOARD ? (Point){event->x / play->scale, event->y / play->scale} : play->pointer;
    const Point moved = {pointer.x - play->pointer.x, pointer.y - play->pointer.y};
    play->pointer = pointer;
    play->changed |= event->kind != INPUT_POINTER || play->dragging || play->screens.depth;
    /* A lever may be all that a player at the keyboard uses of a joystick. */
    if (event_is_press(event) && !(device == DEVICE_JOYSTICK && key_is_axis(event->key)))
        play->device = device;
    if (event_is_press(event) || event->kind == INPUT_FOCUS_GAINED) play->unfocused = false;
    play->closed_levers[event->key] |= event->level == 0 || event->before == 0;
    if (event->kind == INPUT_CLOSE) play->quitting = true;
    if (event->kind == INPUT_FOCUS_LOST) {
        play->unfocused = true;
        play_let_go(play);
    }
    if (offer_to_chat(play, event) && offer_to_prompt(play, event)) {
        if (play->screens.depth)
            handle_on_screen(play, event);
        else
            handle_in_flight(play, event, moved);
    }
    play_sync(play);
}

void play_advance(Play *play, double elapsed_s) {
    elapsed_s = fmin(elapsed_s, LONGEST_STEP_S);
    /* A wider window sees more to the sides, and no less above. */
    const double spread = tan(radians(play->settings.fov_deg) / 2) * play->bounds.width / CANVAS_WIDTH;
    play->camera.fov_rad = fmin(2 * atan(spread), radians(FOV_MAX_DEG));
    play->camera.level = !play->settings.camera_roll;
    steer(play, elapsed_s);
    advance_session(play, play_is_still(play) ? 0 : elapsed_s);
    play->changed |= session_is_waiting(play->session);
    memset(play->just_pressed, 0, sizeof play->just_pressed);
    screens_advance(play, elapsed_s);
    presence_follow_joining(play);
    play_sync(play);
    presence_follow(play);
}
