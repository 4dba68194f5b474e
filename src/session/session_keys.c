/* Turns keys, sticks and the mouse into commands. A release always reaches the booster that its press held,
 * even if shift or the bindings have changed in between. */
#include <stdio.h>
#include <string.h>

#include "session/session_parts.h"

#define PRESSED 0.5
enum { STICK_STEPS = 20, AIM_TICKS = 5 };

/* Of several keys that hold a booster, the one pushed farthest counts. */
static void send_level(Session *session, int booster) {
    double level = 0;
    for (Key key = 0; key < KEY_COUNT; key++)
        if (session->key_boosters[key] == booster) level = fmax(level, session->key_levels[key]);
    char line[BINDING_SIZE];
    if (level == 0)
        snprintf(line, sizeof line, "release %s", ACTIONS[booster].name);
    else
        snprintf(line, sizeof line, "hold %s %g", ACTIONS[booster].name,
                 level * session->booster_scales[booster]);
    session_type(session, line);
}

void session_key(Session *session, const Bindings *bindings, Chord chord, double level) {
    const double before = session->key_levels[chord.key];
    level = round(level * STICK_STEPS) / STICK_STEPS;
    if (level == before) return;
    session->key_levels[chord.key] = level;

    const char *line = bindings_line(
        bindings, session->table.game->scenario.arcade ? KEYMAP_CLASSIC : KEYMAP_STANDARD, chord);
    int *booster = &session->key_boosters[chord.key];
    Command command;
    Error error;
    if (*booster == NONE && level > 0 && command_parse(line, &command, &error) &&
        command.action == ACTION_HOLD) {
        *booster = (int)command.booster;
        session->booster_scales[*booster] = command.number;
    }
    if (*booster != NONE) {
        send_level(session, *booster);
        if (level == 0) *booster = NONE;
    } else if (before < PRESSED && level >= PRESSED) {
        session_type(session, line);
    }
}

void session_release_keys(Session *session) {
    for (Key key = 0; key < KEY_COUNT; key++) {
        const int booster = session->key_boosters[key];
        if (booster == NONE && key_is_gamepad(key))
            continue; /* or a button that is still down would fire again */
        session->key_levels[key] = 0;
        session->key_boosters[key] = NONE;
        if (booster != NONE) send_level(session, booster);
    }
}

void session_aim(Session *session, double heading_rad, double pitch_rad) {
    const Flight *flight = &session->table.game->flight;
    const bool aiming = vec3_length(flight->pilot.modes.aim) > 0;
    char line[BINDING_SIZE];
    snprintf(line, sizeof line, "aim %.1f %.0f", degrees(fmod(heading_rad, 2 * PI)),
             fmax(-90, fmin(degrees(pitch_rad), 90)));
    if (aiming && (!strcmp(line, session->aim) || flight->tick / AIM_TICKS == session->aim_tick / AIM_TICKS))
        return;
    memcpy(session->aim, line, sizeof line);
    session->aim_tick = flight->tick;
    session_type(session, line);
}
