#include "client/player.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "os/paths.h"

static void open_play(Player *player, const char *scenario) {
    Error error;
    player->play = play_open(&(SessionOptions){{&player->terrain}, .interactive = true},
                             scenario ? &(GameStart){scenario} : NULL, false, &error);
    assert_ok(player->play, &error);
}

Player *player_start(const char *scenario) {
    host_make_home(); /* so that a test run by hand cannot touch the real one */
    Player *player = NEW(Player, 1);
    terrain_options_init(&player->terrain, true);
    open_play(player, scenario);
    return player;
}

void player_come_back(Player *player) {
    Error error;
    assert_ok(play_close(player->play, &error), &error);
    open_play(player, NULL);
}

void player_stop(Player *player) {
    Error error;
    assert_ok(play_close(player->play, &error), &error);
    free(player);
}

void player_move(Player *player, Key key, double before, double level) {
    play_handle(player->play, &(InputEvent){INPUT_KEY, key, .level = level, .before = before});
}

static void tap(Player *player, InputEvent event) {
    event.level = 1;
    play_handle(player->play, &event);
    play_handle(player->play, &(InputEvent){INPUT_KEY, event.key, .before = 1, .x = event.x, .y = event.y});
}

void player_tap(Player *player, Key key) { tap(player, (InputEvent){INPUT_KEY, key}); }

static Key key_typing(char letter) {
    if (isalpha(letter)) return (Key)(KEY_A + tolower(letter) - 'a');
    if (isdigit(letter)) return (Key)(KEY_0 + letter - '0');
    return letter == ' ' ? KEY_SPACE : letter == '/' ? KEY_SLASH : letter == '.' ? KEY_PERIOD : KEY_NONE;
}

void player_type(Player *player, const char *text) {
    for (; *text; text++)
        tap(player, (InputEvent){INPUT_KEY, key_typing(*text), (uint8_t)*text, .shift = isupper(*text)});
}

void player_click(Player *player, double x, double y) {
    tap(player, (InputEvent){INPUT_KEY, KEY_MOUSE_LEFT, .x = x, .y = y});
}

void player_command(Player *player, const char *line) {
    player_type(player, "/");
    player_type(player, line);
    player_tap(player, KEY_ENTER);
    player->play->typing_s += 1;
}

void player_wait(Player *player, double seconds) {
    Play *play = player->play;
    for (long frame = lround(seconds / FRAME_S); frame > 0; frame--) {
        play->clock_s += FRAME_S;
        play->typing_s += FRAME_S;
        play_advance(play, FRAME_S);
        if (play->request.kind != OPEN_NOTHING) play_open_requested(play);
    }
}

ScreenId player_screen(const Player *player) {
    return player->play->screens.depth ? screens_top(&player->play->screens) : SCREEN_COUNT;
}

const char *player_notices(Player *player) {
    const Notices *notices = &player->play->notices;
    *player->notices = 0;
    for (int i = 0; i < notices->count; i++) {
        const size_t used = strlen(player->notices);
        snprintf(player->notices + used, sizeof player->notices - used, "%s\n",
                 notices->items[i].message.text);
    }
    return player->notices;
}
