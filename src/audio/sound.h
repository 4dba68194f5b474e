/* The game's sound: it listens to the game and plays what the synthesiser makes of it. With no audio device
 * nothing is heard. Call it from one thread. */
#pragma once

#include "audio/synth.h"
#include "input/controller.h"

typedef struct Vehicle Vehicle;
typedef struct Sound Sound;

Sound *sound_create(void);
void sound_destroy(Sound *sound);

/* Call it every frame. It follows the boosters, warnings, lift and events by itself. With a NULL or paused
 * vehicle they fall silent; pass NULL once between two games. `volume` is 0..1. */
void sound_update(Sound *sound, const Vehicle *vehicle, double volume);
/* What the hands should feel of the last update, whatever the volume. */
Rumble sound_rumble(const Sound *sound);
/* For those that the screens ask for. */
void sound_play(Sound *sound, Clip clip);
