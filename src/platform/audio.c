#include "platform/audio.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "math/scalar.h"
#include "os/console.h"
#include "os/memory.h"
#include "platform/sdl.h"

enum { OUTPUT_RATE_HZ = 48000, BUFFER_SAMPLES = 1024 };

typedef struct {
    int16_t *samples;
    int count, rate_hz;
    double position; /* in samples of the clip */
    double gain, pitch;
    double heard_gain; /* at the end of the last buffer: it slides to `gain`, since a step would click */
    bool playing, looping;
} Channel;

struct Audio {
    SDL_AudioDeviceID device;
    Channel channels[AUDIO_VOICES]; /* the device's lock guards them */
};

static void add_channel(Channel *channel, float *output, int count) {
    const double step = channel->pitch * channel->rate_hz / OUTPUT_RATE_HZ;
    for (int i = 0; i < count && channel->playing; i++) {
        const int index = (int)channel->position;
        const double next = index + 1 < channel->count ? channel->samples[index + 1]
                            : channel->looping         ? channel->samples[0]
                                                       : 0;
        const double sample = lerp(channel->samples[index], next, channel->position - index) / -INT16_MIN;
        output[i] += (float)(sample * lerp(channel->heard_gain, channel->gain, (i + 1.0) / count));
        channel->position += step;
        if (channel->position < channel->count) continue;
        channel->position = fmod(channel->position, channel->count);
        channel->playing = channel->looping;
    }
    channel->heard_gain = channel->gain;
    channel->playing &= channel->gain > 0;
}

/* Leaves all but the loudest samples alone, and bends those so that they never pass 1. */
static float limited(float sample) {
    const float knee = 0.75f, excess = fabsf(sample) - knee;
    return excess > 0 ? copysignf(knee + (1 - knee) * tanhf(excess / (1 - knee)), sample) : sample;
}

static void fill_buffer(void *context, Uint8 *bytes, int size) {
    Audio *audio = context;
    float *output = memset(bytes, 0, (size_t)size);
    const int count = size / (int)sizeof *output;
    for (int voice = 0; voice < AUDIO_VOICES; voice++) add_channel(&audio->channels[voice], output, count);
    for (int i = 0; i < count; i++) output[i] = limited(output[i]);
}

static void *open_device(void) {
    if (!sdl_start(SDL_INIT_AUDIO)) return NULL;
    Audio *audio = NEW(Audio, 1);
    const SDL_AudioSpec format = {OUTPUT_RATE_HZ,          AUDIO_F32SYS,     1, .samples = BUFFER_SAMPLES,
                                  .callback = fill_buffer, .userdata = audio};
    audio->device = SDL_OpenAudioDevice(NULL, false, &format, NULL, 0);
    if (!audio->device) {
        audio_close(audio);
        return NULL;
    }
    SDL_PauseAudioDevice(audio->device, false);
    return audio;
}

/* On a machine with no sound card, ALSA and JACK each print a page about it, which reads like a fault. */
Audio *audio_open(void) { return console_call_quietly(open_device); }

void audio_close(Audio *audio) {
    if (!audio) return;
    if (audio->device) SDL_CloseAudioDevice(audio->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    for (int voice = 0; voice < AUDIO_VOICES; voice++) free(audio->channels[voice].samples);
    free(audio);
}

void audio_load(Audio *audio, int voice, const int16_t *samples, int count, int rate_hz) {
    int16_t *copy = memcpy(NEW(int16_t, (size_t)count), samples, (size_t)count * sizeof *samples);
    SDL_LockAudioDevice(audio->device);
    free(audio->channels[voice].samples);
    audio->channels[voice] = (Channel){copy, count, rate_hz};
    SDL_UnlockAudioDevice(audio->device);
}

void audio_play_once(Audio *audio, int voice, double gain, double pitch) {
    Channel *channel = &audio->channels[voice];
    SDL_LockAudioDevice(audio->device);
    *channel = (Channel){channel->samples, channel->count, channel->rate_hz, 0, gain, pitch, gain, true};
    SDL_UnlockAudioDevice(audio->device);
}

void audio_hold(Audio *audio, int voice, double gain, double pitch) {
    Channel *channel = &audio->channels[voice];
    SDL_LockAudioDevice(audio->device);
    channel->gain = gain;
    if (gain > 0) {
        if (!channel->playing) channel->position = 0;
        channel->pitch = pitch;
        channel->playing = channel->looping = true;
    }
    SDL_UnlockAudioDevice(audio->device);
}
