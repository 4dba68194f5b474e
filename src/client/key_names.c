#include "client/key_names.h"

#include <ctype.h>
#include <string.h>

#include "os/memory.h"
#include "platform/window.h"
#include "session/language/parse.h"

static const char *const SHORT_NAMES[KEY_JOYSTICKS] = {
    [KEY_UP] = "↑",
    [KEY_DOWN] = "↓",
    [KEY_LEFT] = "←",
    [KEY_RIGHT] = "→",
    [KEY_ESCAPE] = "Esc",
    [KEY_PAD_A] = "A",
    [KEY_PAD_B] = "B",
    [KEY_PAD_X] = "X",
    [KEY_PAD_Y] = "Y",
    [KEY_PAD_BACK] = "Back",
    [KEY_PAD_START] = "Start",
    [KEY_PAD_LEFTSHOULDER] = "LB",
    [KEY_PAD_RIGHTSHOULDER] = "RB",
    [KEY_PAD_LEFTSTICK] = "L3",
    [KEY_PAD_RIGHTSTICK] = "R3",
    [KEY_PAD_LEFT_TRIGGER] = "LT",
    [KEY_PAD_RIGHT_TRIGGER] = "RT",
    [KEY_PAD_DPAD_UP] = "Pad ↑",
    [KEY_PAD_DPAD_DOWN] = "Pad ↓",
    [KEY_PAD_DPAD_LEFT] = "Pad ←",
    [KEY_PAD_DPAD_RIGHT] = "Pad →",
    [KEY_PAD_LEFT_X_MINUS] = "L ←",
    [KEY_PAD_LEFT_X_PLUS] = "L →",
    [KEY_PAD_LEFT_Y_MINUS] = "L ↑",
    [KEY_PAD_LEFT_Y_PLUS] = "L ↓",
    [KEY_PAD_RIGHT_X_MINUS] = "R ←",
    [KEY_PAD_RIGHT_X_PLUS] = "R →",
    [KEY_PAD_RIGHT_Y_MINUS] = "R ↑",
    [KEY_PAD_RIGHT_Y_PLUS] = "R ↓",
};

Command keys_command(ActionId id, Keymap keymap) {
    const Action *action = &ACTIONS[id];
    if (action->group == GROUP_BOOSTERS && keymap == KEYMAP_STANDARD)
        return command_hold(action_booster(id), 1);
    return command_of(!action->usage || *action->usage == '[' ? id : ACTION_NONE);
}

Phrase key_command_label(const Command *command) {
    const Action *action = &ACTIONS[command->action];
    const double number = command->number;
    if (!command->given) return phrase("%s", action->help);
    switch (command->action) {
    case ACTION_HOLD:
        return phrase("%s%s", ACTIONS[booster_action(command->booster)].help,
                      number < 1 ? FORMAT(", at %g%%", 100 * number) : "");
    case ACTION_GEAR: return phrase("Engine power %g of %d", number, CRAFT_GEARS);
    case ACTION_THROTTLE:
        return number == 0     ? phrase("Shut the throttle")
               : number == 100 ? phrase("The throttle's lever; on a key, full throttle")
                               : phrase("Throttle at %g%%", number);
    case ACTION_THROTTLE_UP: return phrase("%g%% more throttle", number);
    case ACTION_THROTTLE_DOWN: return phrase("%g%% less throttle", number);
    case ACTION_WARP: return phrase("Time at ×%g", number);
    default: return phrase("%s:%s", action->help, command_format(command).text + strlen(action->name));
    }
}

static const char *printed_name(Key key) {
    /* An AZERTY keyboard prints the digits too, though they take shift. */
    return key >= KEY_0 && key <= KEY_9 ? NULL : window_printed_letter(key);
}

static Phrase joystick_name(JoystickControl control) {
    static const char *const NOUNS[JOYSTICK_PARTS][2] = {{"Button", ""}, {"Hat", " ↑"}, {"Hat", " ↓"},
                                                         {"Hat", " ←"},  {"Hat", " →"}, {"Axis", " -"},
                                                         {"Axis", " +"}, {"Lever", ""}, {"Lever", " rev."}};
    return phrase("%s%s %d%s", control.joystick ? FORMAT("J%d ", control.joystick + 1) : "",
                  NOUNS[control.part][0], control.index + 1, NOUNS[control.part][1]);
}

Phrase key_cap(Chord chord) {
    if (key_device(chord.key) == DEVICE_JOYSTICK)
        return phrase("[%s]", joystick_name(joystick_control(chord.key)).text);
    const char *name = SHORT_NAMES[chord.key] ? SHORT_NAMES[chord.key] : printed_name(chord.key);
    return phrase("%s[%s]", chord.shift ? "[Shift]" : "", name ? name : key_name(chord.key).text);
}

Phrase key_label(Chord chord) {
    const char *printed = printed_name(chord.key);
    Phrase name = phrase("%s", printed ? printed : key_name(chord.key).text);
    const size_t last = strlen(name.text) - 1;
    *name.text = (char)toupper((unsigned char)*name.text);
    if (last && name.text[last - 1] == ' ') name.text[last] = (char)toupper((unsigned char)name.text[last]);
    return phrase("%s%s", chord.shift ? "Shift+" : "", name.text);
}

/* Gives up to `most` caps, and returns the number of those left out. */
static int list_caps(const KeyNames *names, const Command *command, int most, Phrase *caps) {
    Chord chords[2 * KEY_COUNT];
    const int count = bindings_chords(names->bindings, names->keymap, command, chords, COUNT_OF(chords));
    int found = 0;
    *caps->text = '\0';
    for (int i = 0; i < count; i++)
        if (key_device(chords[i].key) == names->device && found++ < most)
            *caps = phrase("%s%s%s", caps->text, *caps->text ? " " : "", key_cap(chords[i]).text);
    return found > most ? found - most : 0;
}

Phrase key_caps_counted(const KeyNames *names, const Command *command, int most) {
    Phrase caps;
    const int more = list_caps(names, command, most, &caps);
    return more ? phrase("%s +%d", caps.text, more) : caps;
}

Phrase key_caps(const KeyNames *names, Command command, int most) {
    Phrase caps;
    list_caps(names, &command, most, &caps);
    static const ActionId SHARED[][2] = {{ACTION_WINCH, ACTION_WINCH_OR_COLLECT},
                                         {ACTION_COLLECT, ACTION_WINCH_OR_COLLECT},
                                         {ACTION_WINCH, ACTION_WINCH_OR_MANUAL},
                                         {ACTION_MANUAL, ACTION_WINCH_OR_MANUAL}};
    for (int i = 0; i < COUNT_OF(SHARED) && !*caps.text && !command.given; i++)
        if (command.action == SHARED[i][0]) caps = key_caps(names, command_of(SHARED[i][1]), most);
    /* A player with a joystick has the keyboard within reach, and few buttons that the game can know. */
    if (!*caps.text && names->device == DEVICE_JOYSTICK)
        list_caps(&(KeyNames){names->bindings, names->keymap}, &command, most, &caps);
    return caps;
}

Phrase key_legend(const KeyNames *names, const char *text, const ActionId *actions) {
    Phrase legend = {""};
    for (const char *mark; (mark = strchr(text, '@')); text = mark + 1)
        legend = phrase("%s%.*s%s", legend.text, (int)(mark - text), text,
                        key_caps(names, keys_command(*actions++, names->keymap), 1).text);
    return phrase("%s%s", legend.text, text);
}
