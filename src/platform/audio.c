#include "platform/audio.h"

#include <AL/al.h>
#include <AL/alc.h>
#include <stdlib.h>

#include "os/console.h"
#include "os/memory.h"

struct Audio {
    ALCdevice *device;
    ALCcontext *context;
    ALuint sources[AUDIO_VOICES], buffers[AUDIO_VOICES];
};

static void *open_device(void) { return alcOpenDevice(NULL); }

Audio *audio_open(void) {
    /* On a machine with no sound card, ALSA and JACK each print a page about it, which reads like a fault. */
    ALCdevice *device = console_call_quietly(open_device);
    if (!device) return NULL;
    ALCcontext *context = alcCreateContext(device, NULL);
    if (!context) {
        alcCloseDevice(device);
        return NULL;
    }
    alcMakeContextCurrent(context);
    Audio *audio = NEW(Audio, 1);
    audio->device = device;
    audio->context = context;
    alGenSources(AUDIO_VOICES, audio->sources);
    alGenBuffers(AUDIO_VOICES, audio->buffers);
    return audio;
}

void audio_close(Audio *audio) {
    if (!audio) return;
    alDeleteSources(AUDIO_VOICES, audio->sources);
    alDeleteBuffers(AUDIO_VOICES, audio->buffers);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(audio->context);
    alcCloseDevice(audio->device);
    free(audio);
}

void audio_load(Audio *audio, int voice, const int16_t *samples, int count, int rate_hz) {
    alBufferData(audio->buffers[voice], AL_FORMAT_MONO16, samples, count * (int)sizeof *samples, rate_hz);
    alSourcei(audio->sources[voice], AL_BUFFER, (ALint)audio->buffers[voice]);
}

static void set_voice(ALuint source, double gain, double pitch, ALint looping) {
    alSourcef(source, AL_GAIN, (float)gain);
    alSourcef(source, AL_PITCH, (float)pitch);
    alSourcei(source, AL_LOOPING, looping);
}

void audio_play_once(Audio *audio, int voice, double gain, double pitch) {
    set_voice(audio->sources[voice], gain, pitch, AL_FALSE);
    alSourcePlay(audio->sources[voice]);
}

void audio_hold(Audio *audio, int voice, double gain, double pitch) {
    const ALuint source = audio->sources[voice];
    ALint state;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    if (gain > 0) set_voice(source, gain, pitch, AL_TRUE);
    if (gain > 0 && state != AL_PLAYING) alSourcePlay(source);
    if (gain <= 0 && state == AL_PLAYING) alSourceStop(source);
}
