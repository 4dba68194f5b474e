/* The whole way to SDL, which is told to write what it plays into a file: 48,000 floats a second. */
#include "support/check.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "audio/sound.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/memory.h"
#include "platform/audio.h"
#include "view/fixture.h"

#define FOLDER "audio-output"
#define RECORDING FOLDER "/played.raw"
enum { RATE_HZ = 48000, TAIL = RATE_HZ / 10, PATIENCE = 6000 };

#ifdef _WIN32
#define NOGDI /* which has a Chord */
#include "os/thread.h"
#include "os/windows/win32.h"

/* Here SDL lets nobody read a file while it writes it, so it writes to a pipe, and a thread fills the file.
 */
#define SDL_WRITES_TO "\\\\.\\pipe\\moonhaul-test-audio"

static HANDLE new_pipe(void) {
    return CreateNamedPipeA(SDL_WRITES_TO, PIPE_ACCESS_DUPLEX, 0, PIPE_UNLIMITED_INSTANCES, 0, 1 << 16, 0,
                            NULL);
}

static void copy_pipes(void *pipe) {
    for (HANDLE next;; pipe = next) {
        ConnectNamedPipe(pipe, NULL);
        next = new_pipe();
        FILE *file = files_open_stream(RECORDING, STREAM_WRITE);
        char bytes[4096];
        for (DWORD count; ReadFile(pipe, bytes, sizeof bytes, &count, NULL); fflush(file))
            fwrite(bytes, 1, count, file);
        fclose(file);
        CloseHandle(pipe);
    }
}

static void begin_recording(void) { thread_start(copy_pipes, new_pipe()); }
#else
#define SDL_WRITES_TO RECORDING
static void begin_recording(void) {}
#endif

/* Returns NULL while there is no recording. */
static float *read_played(size_t *count) {
    size_t size = 0;
    float *samples = (float *)files_read(RECORDING, 1 << 28, &size, &(Error){0});
    *count = size / sizeof *samples;
    return samples;
}

static size_t count_played(void) {
    size_t count;
    free(read_played(&count));
    return count;
}

/* Gives the last tenth of a second, once half a second more has been played. */
static void listen(float tail[TAIL]) {
    size_t count = count_played() + RATE_HZ / 2;
    for (int step = 0; step < PATIENCE && count_played() < count; step++) clock_sleep_s(0.01);
    SCOPED float *samples = read_played(&count);
    assert_true(count >= TAIL);
    memcpy(tail, samples + count - TAIL, TAIL * sizeof *tail);
}

static double rms(const float tail[TAIL]) {
    double sum = 0;
    for (int i = 0; i < TAIL; i++) sum += (double)tail[i] * tail[i];
    return sqrt(sum / TAIL);
}

static Sound *start_engine(Session *session) {
    Sound *sound = sound_create();
    fixture_command(session, "hold accelerate");
    for (int step = 0; step < 30; step++) {
        session_advance(session, 0.02);
        sound_update(sound, session_vehicle(session), 1);
        sound_play(sound, CLIP_MOVE);
        clock_sleep_s(0.01);
    }
    return sound;
}

TEST(with_no_device_nothing_is_played) {
    Session *session = fixture_open_plain(30);
    sound_destroy(start_engine(session));
    fixture_close(session);
    assert_false(files_exist(RECORDING));
}

TEST(the_engine_reaches_the_device) {
    Error error;
    assert_ok(files_make_parents(RECORDING, &error), &error);
    begin_recording();
    Session *session = fixture_open_plain(30);
    Sound *sound = start_engine(session);
    float tail[TAIL];
    listen(tail);
    assert_between(rms(tail), 0.04, 0.3);
    sound_destroy(sound);
    fixture_close(session);
}

TEST(a_tone_has_the_pitch_and_level_asked_for_and_never_clips) {
    enum { CLIP_HZ = 24000, TONE_HZ = 400, SAMPLES = 600 };
    int16_t tone[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) tone[i] = (int16_t)(INT16_MAX * sin(2 * PI * TONE_HZ * i / CLIP_HZ));
    Audio *audio = audio_open();
    assert_non_null(audio);
    for (int voice = 0; voice < 3; voice++) audio_load(audio, voice, tone, SAMPLES, CLIP_HZ);

    float tail[TAIL];
    audio_hold(audio, 0, 0.5, 1.5);
    listen(tail);
    int rises = 0;
    for (int i = 1; i < TAIL; i++) rises += tail[i - 1] < 0 && tail[i] >= 0;
    assert_near(rises, 1.5 * TONE_HZ / 10, 1);
    assert_near(rms(tail), 0.5 / sqrt(2), 0.005);

    for (int voice = 0; voice < 3; voice++) audio_hold(audio, voice, 1, 1 + 0.1 * voice);
    listen(tail);
    for (int i = 0; i < TAIL; i++) assert_between(tail[i], -1, 1);

    for (int voice = 0; voice < 3; voice++) audio_hold(audio, voice, 0, 1);
    audio_play_once(audio, 0, 1, 1);
    listen(tail);
    assert_near(rms(tail), 0, 0);
    audio_close(audio);
}

TEST(the_signals_are_left_alone) {
    signal(SIGTERM, SIG_DFL);
    Audio *audio = audio_open();
    assert_true(audio && signal(SIGTERM, SIG_DFL) == SIG_DFL);
    audio_close(audio);
}

int main(void) {
    /* Until the recording's folder is made, the device cannot be opened. */
    host_remove_tree(FOLDER);
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", SDL_WRITES_TO, 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_device_nothing_is_played),
        cmocka_unit_test(the_engine_reaches_the_device),
        cmocka_unit_test(a_tone_has_the_pitch_and_level_asked_for_and_never_clips),
        cmocka_unit_test(the_signals_are_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
