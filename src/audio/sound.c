#include "audio/sound.h"

#include <stdlib.h>

#include "audio/mixer.h"
#include "os/clock.h"
#include "os/memory.h"
#include "platform/audio.h"

_Static_assert((int)CLIP_COUNT <= (int)AUDIO_VOICES, "each clip needs a voice");

struct Sound {
    Audio *audio; /* NULL with no device */
    Mixer mixer;
    double gain, updated_s;
};

Sound *sound_create(void) {
    Sound *sound = NEW(Sound, 1);
    sound->audio = audio_open();
    for (Clip clip = 0; sound->audio && clip < CLIP_COUNT; clip++) {
        int count;
        SCOPED int16_t *samples = synth_clip(clip, &count);
        audio_load(sound->audio, (int)clip, samples, count, SYNTH_RATE_HZ);
    }
    return sound;
}

void sound_destroy(Sound *sound) {
    if (!sound) return;
    audio_close(sound->audio);
    free(sound);
}

void sound_update(Sound *sound, const Vehicle *vehicle, double volume) {
    const double now_s = clock_now_s();
    mixer_update(&sound->mixer, vehicle, now_s - sound->updated_s);
    sound->updated_s = now_s;
    sound->gain = volume * volume; /* the ear hears ratios */
    for (Clip clip = 0; sound->audio && clip < CLIP_COUNT; clip++) {
        const Voice voice = sound->mixer.voices[clip];
        if (clip < CLIP_LOOPS)
            audio_hold(sound->audio, (int)clip, voice.gain * sound->gain, voice.pitch);
        else if (voice.gain > 0)
            audio_play_once(sound->audio, (int)clip, voice.gain * sound->gain, voice.pitch);
    }
}

Rumble sound_rumble(const Sound *sound) { return sound->mixer.rumble; }

void sound_play(Sound *sound, Clip clip) {
    if (sound->audio) audio_play_once(sound->audio, (int)clip, sound->gain, 1);
}
