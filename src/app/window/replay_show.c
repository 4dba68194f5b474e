#include "app/window/replay_show.h"

#include "client/loop.h"

bool replay_show(const SessionOptions *options, const char *path, const char *size, Error *error) {
    DisplayOptions display;
    return loop_options(&display, size, options->game.terrain->threads, error) &&
           loop_run(options, &(GameStart){.replay = path}, display, NULL, error);
}
