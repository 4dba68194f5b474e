#include "client/camera_keys.h"

#include "math/scalar.h"

#define LOOK_WIDTHS_PER_S 0.35
#define STEP_WIDTHS 0.125

typedef struct {
    Vec3 move;
    Point look; /* right and down */
} CameraMove;

/* The photo camera flies on the keys that fly the craft. */
static const CameraMove PHOTO_MOVES[BOOSTER_COUNT] = {
    [BOOSTER_FORWARD] = {{0, 1, 0}},      [BOOSTER_BACK] = {{0, -1, 0}},
    [BOOSTER_ROTATE_LEFT] = {{-1, 0, 0}}, [BOOSTER_ROTATE_RIGHT] = {{1, 0, 0}},
    [BOOSTER_LIFT] = {{0, 0, 1}},         [BOOSTER_SLIDE_RIGHT] = {{0, 0, 1}},
    [BOOSTER_SLIDE_LEFT] = {{0, 0, -1}},  [BOOSTER_SINK] = {{0, 0, -1}},
    [BOOSTER_ROLL_LEFT].look = {-1, 0},   [BOOSTER_ROLL_RIGHT].look = {1, 0},
    [BOOSTER_PITCH_DOWN].look = {0, -1},  [BOOSTER_PITCH_UP].look = {0, 1},
};

/* In the order of the look actions, and of a stick's keys. */
static const CameraMove LOOKS[] = {{.look = {-1, 0}}, {.look = {1, 0}}, {.look = {0, -1}}, {.look = {0, 1}}};

/* A gamepad has no stick to spare, so in the cockpit the one that leans the craft looks around, unless the
 * craft is being flown by leaning. */
static bool is_lent_to_the_head(const Play *play, Key key, const Command *command) {
    const Vehicle *vehicle = play_vehicle(play);
    const bool leans = command->action == ACTION_HOLD && command->booster >= BOOSTER_PITCH_UP &&
                       command->booster <= BOOSTER_ROLL_RIGHT;
    return leans && key >= KEY_PAD_RIGHT_X_MINUS && key <= KEY_PAD_RIGHT_Y_PLUS &&
           play->camera.mode == CAMERA_COCKPIT && !vehicle->flight.pilot.modes.manual &&
           vehicle->physics.craft.side_n > 0;
}

/* NULL if the key does nothing to the camera. */
static const CameraMove *move_of(const Play *play, Chord chord) {
    const bool photo = play->camera.mode == CAMERA_PHOTO;
    const Command *command =
        bindings_command(&play->bindings, photo ? KEYMAP_STANDARD : play_key_names(play).keymap, chord);
    if (command->action >= ACTION_LOOK_LEFT && command->action <= ACTION_LOOK_DOWN)
        return &LOOKS[command->action - ACTION_LOOK_LEFT];
    if (photo) return command->action == ACTION_HOLD ? &PHOTO_MOVES[command->booster] : NULL;
    return is_lent_to_the_head(play, chord.key, command) ? &LOOKS[chord.key - KEY_PAD_RIGHT_X_MINUS] : NULL;
}

bool camera_keys_take(Play *play, const InputEvent *event) {
    const bool taken = move_of(play, (Chord){event->key, event->shift});
    play->camera_keys[event->key] = (CameraKey){taken ? event->level : 0, event->shift};
    return taken;
}

void camera_keys_advance(Play *play, double elapsed_s) {
    CameraMove sum = {0};
    for (Key key = 0; key < KEY_COUNT; key++) {
        const double level = play->camera_keys[key].level;
        const CameraMove *move = level > 0 ? move_of(play, (Chord){key, play->camera_keys[key].shift}) : NULL;
        if (!move) continue;
        sum.move = vec3_add_scaled(sum.move, move->move, level);
        sum.look = (Point){sum.look.x + level * move->look.x, sum.look.y + level * move->look.y};
        play->changed = true;
    }
    /* The pilot's head turns back when it is let go. The other cameras stay where they are put. */
    CameraController *camera = &play->camera;
    const bool glances = camera_is_in_cockpit(camera, play_vehicle(play));
    const double turn = glances ? 0 : LOOK_WIDTHS_PER_S * elapsed_s;
    camera->head.glance_right = glances ? clamp(sum.look.x, -1, 1) : 0;
    camera->head.glance_up = glances ? clamp(-sum.look.y, -1, 1) : 0;
    if (camera->head.glance_right != 0 ||
        camera->head.glance_up != 0) { /* and from where the mouse left it */
        camera->head.yaw_rad += camera->yaw_rad;
        camera->head.pitch_rad += camera->pitch_rad;
        camera->yaw_rad = camera->pitch_rad = 0;
    }
    camera_drag(camera, turn * sum.look.x, turn * sum.look.y);
    camera_fly(camera, sum.move, elapsed_s);
}

void camera_keys_step(Play *play, ActionId action) {
    const Point way = LOOKS[action - ACTION_LOOK_LEFT].look;
    camera_drag(&play->camera, STEP_WIDTHS * way.x, STEP_WIDTHS * way.y);
}
