/* The game's sound: it listens to the game and plays what the synthesiser makes of it. With no audio device
 * every call does nothing. Call it from one thread. */
#pragma once

typedef struct Vehicle Vehicle;
typedef struct Sound Sound;

/* Sounds that the screens ask for. */
typedef enum { SOUND_MOVE, SOUND_CHOOSE, SOUND_REFUSE, SOUND_SHUTTER } SoundCue;

Sound *sound_create(void);
void sound_destroy(Sound *sound);

/* Call it every frame. It follows the boosters, warnings, lift and events by itself. With a NULL or paused
 * game they fall silent. `volume` is 0..1. */
void sound_update(Sound *sound, const Vehicle *vehicle, double volume);
void sound_cue(Sound *sound, SoundCue cue);
