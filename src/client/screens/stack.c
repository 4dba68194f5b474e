#include "client/screens/stack.h"

#include <stdlib.h>

void screens_destroy(Screens *screens) {
    downloads_destroy(&screens->terrain.downloads);
    free(screens->terrain.packs);
    free(screens->terrain.products.items);
    free(screens->scenarios);
    free(screens->saves);
}

void screens_forget_game(Screens *screens) {
    relief_destroy(&screens->globe.relief);
    picture_destroy(&screens->preview);
    screens->previewed = false;
    screens->terrain.ground_is_old = screens->terrain.site_considered = false;
}

static int depth_of(const Screens *screens, ScreenId id) {
    for (int i = 0; i < screens->depth; i++)
        if (screens->stack[i].id == id) return i;
    return NONE;
}

bool screens_has(const Screens *screens, ScreenId id) { return depth_of(screens, id) != NONE; }

static void set_depth(Screens *screens, int depth) {
    screens->depth = depth;
    screens->confirming = 0;
    screens->showcase = (Showcase){0};
    screens->globe.subject = NULL;
    screens->capture.command.action = ACTION_NONE;
    line_edit_set(&screens->field, "");
    screens->changed = true;
}

void screens_close(Screens *screens, ScreenId id) {
    const int depth = depth_of(screens, id);
    if (depth != NONE) set_depth(screens, depth);
}

void screens_close_all(Screens *screens) { set_depth(screens, 0); }

bool screens_take_all_keys(const Screens *screens, const InputEvent *event) {
    return screens_capturing(screens) || (event->letter && screens->stack[screens->depth - 1].menu.typing);
}

void screens_push(Screens *screens, ScreenId id) {
    screens_close(screens, id);
    screens->stack[screens->depth] = (OpenScreen){id};
    set_depth(screens, screens->depth + 1);
}
