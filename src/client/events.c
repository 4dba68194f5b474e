#include "client/events.h"

#include <string.h>

#include "base/json.h"
#include "client/lifecycle.h"
#include "client/screens/screens.h"
#include "math/scalar.h"
#include "session/language/parse.h"
#include "session/language/status.h"

#define LONGEST_STEP_S 0.25
#define SEEK_S 5.0
#define TAP_S 0.04
#define LOOK_WIDTHS_PER_S 0.35

/* The photo camera flies on the keys that fly the craft. */
static const struct {
    Vec3 move;
    Point look;
} CAMERA_MOVES[BOOSTER_COUNT] = {
    [BOOSTER_FORWARD] = {{0, 1, 0}},      [BOOSTER_BACK] = {{0, -1, 0}},
    [BOOSTER_ROTATE_LEFT] = {{-1, 0, 0}}, [BOOSTER_ROTATE_RIGHT] = {{1, 0, 0}},
    [BOOSTER_LIFT] = {{0, 0, 1}},         [BOOSTER_SLIDE_RIGHT] = {{0, 0, 1}},
    [BOOSTER_SLIDE_LEFT] = {{0, 0, -1}},  [BOOSTER_SINK] = {{0, 0, -1}},
    [BOOSTER_ROLL_LEFT].look = {-1, 0},   [BOOSTER_ROLL_RIGHT].look = {1, 0},
    [BOOSTER_PITCH_DOWN].look = {0, -1},  [BOOSTER_PITCH_UP].look = {0, 1},
};

static int camera_move_of(const Play *play, Key key) {
    const Command *command = bindings_command(&play->bindings, KEYMAP_STANDARD, (Chord){key});
    return command->action == ACTION_HOLD ? (int)command->booster : NONE;
}

static void fly_camera(Play *play, double elapsed_s) {
    Vec3 stick = {0};
    for (Key key = 0; key < KEY_COUNT; key++) {
        const double level = play->camera_keys[key];
        const int move = level > 0 ? camera_move_of(play, key) : NONE;
        if (move == NONE) continue;
        const double turn = level * LOOK_WIDTHS_PER_S * elapsed_s;
        stick = vec3_add_scaled(stick, CAMERA_MOVES[move].move, level);
        camera_drag(&play->camera, turn * CAMERA_MOVES[move].look.x, turn * CAMERA_MOVES[move].look.y);
        play->changed = true;
    }
    camera_fly(&play->camera, stick, elapsed_s);
}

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

/* Mouse flight, and the photo camera's keys. */
static void steer(Play *play, double elapsed_s) {
    if (play->screens.depth) return;
    if (play->camera.mode == CAMERA_PHOTO) fly_camera(play, elapsed_s);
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
    else if (event->key == KEY_LEFT || event->key == KEY_PAD_LEFT_BUMPER)
        replay_seek(replay, fmax(position_s - SEEK_S, 0));
    else if (event->key == KEY_RIGHT || event->key == KEY_PAD_RIGHT_BUMPER)
        replay_seek(replay, fmin(position_s + SEEK_S, length_s));
    else
        return false;
    return true;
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
    /* On a slow machine a whole tap can fall between two frames, and it must still fire. */
    if (event->level == 0 && play->just_pressed[event->key] && !play_is_still(play))
        session_advance(play->session, TAP_S);
    play->just_pressed[event->key] = event->level > 0;
    if (photo && camera_move_of(play, event->key) != NONE)
        play->camera_keys[event->key] = event->level;
    else if (play->prompt.always_open && event->key == KEY_MOUSE_LEFT && event_is_press(event))
        play_run(play, command_of(ACTION_ACCELERATE));
    else if (event->key != KEY_NONE)
        session_key(play->session, &play->bindings, chord, event->level);
}

static void handle_in_flight(Play *play, const InputEvent *event, Point moved) {
    if (event->kind == INPUT_KEY) handle_key(play, event);
    if (event->kind == INPUT_WHEEL) camera_zoom(&play->camera, event->level);
    if (event->kind == INPUT_POINTER && play->dragging)
        camera_drag(&play->camera, moved.x / play->bounds.width, moved.y / play->bounds.width);
}

static void handle_on_screen(Play *play, const InputEvent *event) {
    const Chord chord = {event->key, event->shift};
    const bool hotkey = event_is_press(event) && !screens_take_all_keys(&play->screens, event);
    const ActionId action =
        hotkey ? bindings_command(&play->bindings, play_key_names(play).keymap, chord)->action : ACTION_NONE;
    const ScreenId top = screens_top(&play->screens);
    if (event->kind == INPUT_KEY && event->level == 0)
        session_key(play->session, &play->bindings, (Chord){event->key}, 0);
    if (action == ACTION_SCREENSHOT || action == ACTION_FULLSCREEN ||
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
    json_print_line(status_json(play_vehicle(play)), stdout);
    fflush(stdout);
}

/* Returns true if the prompt had no use for it. */
static bool offer_to_prompt(Play *play, const InputEvent *event) {
    Prompt *prompt = &play->prompt;
    const bool always_open = prompt->always_open;
    if (screens_capturing(&play->screens)) return true;
    prompt->always_open = always_open && !play->screens.depth;
    const PromptResult result = prompt_handle(prompt, event, play_vehicle(play), play->typing_s);
    prompt->always_open = always_open;
    if (result == PROMPT_OPENED) play_release_keys(play);
    if (result == PROMPT_SUBMITTED) run_typed(play, prompt->submitted);
    return result == PROMPT_PASSED;
}

void play_handle(Play *play, const InputEvent *event) {
    const Point pointer = {event->x / play->scale, event->y / play->scale};
    const Point moved = {pointer.x - play->pointer.x, pointer.y - play->pointer.y};
    play->pointer = pointer;
    play->changed |= event->kind != INPUT_POINTER || play->dragging || play->screens.depth;
    if (event_is_press(event)) play->gamepad = key_is_gamepad(event->key);
    if (event_is_press(event) || event->kind == INPUT_FOCUS_GAINED) play->unfocused = false;
    if (event->kind == INPUT_CLOSE) play->quitting = true;
    if (event->kind == INPUT_FOCUS_LOST) {
        play->unfocused = true;
        play_release_keys(play);
        if (!screens_hold_time(&play->screens)) session_set_paused(play->session, true);
    }
    if (offer_to_prompt(play, event)) {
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
    session_advance(play->session, play_is_still(play) ? 0 : elapsed_s);
    play->changed |= session_is_waiting(play->session);
    memset(play->just_pressed, 0, sizeof play->just_pressed);
    screens_advance(play, elapsed_s);
    play_sync(play);
}
