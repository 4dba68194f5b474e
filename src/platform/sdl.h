/* SDL2, for sound and controllers only: GLFW has the window, and os/interrupt.h the signals. */
#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdbool.h>

/* Undo it with SDL_QuitSubSystem(). */
static inline bool sdl_start(Uint32 subsystem) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint("SDL_APP_NAME", "Moonhaul");
    return SDL_InitSubSystem(subsystem) == 0;
}
