/* Plays clips through SDL. They are mixed on its thread, so a slow frame never breaks the sound.
 * Each clip has one voice. Call these from one thread. */
#pragma once

#include <stdint.h>

enum { AUDIO_VOICES = 32 };

typedef struct Audio Audio;

/* NULL where there is no audio device. */
Audio *audio_open(void);
void audio_close(Audio *audio);

/* Gives a voice its clip. The mono samples are copied. */
void audio_load(Audio *audio, int voice, const int16_t *samples, int count, int rate_hz);

/* `gain` is 0..1, and `pitch` multiplies the speed. */
void audio_play_once(Audio *audio, int voice, double gain, double pitch);
/* Keeps the clip repeating at this gain; 0 stops it. */
void audio_hold(Audio *audio, int voice, double gain, double pitch);
