/* The whole way to OpenAL, which is told to write what it plays into a file. */
#include "support/check.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "audio/sound.h"
#include "os/clock.h"
#include "os/files.h"
#include "view/fixture.h"

#define FOLDER "audio-output"
#define RECORDING FOLDER "/played.wav"

/* Burns the engine for at least `bytes` of recording, or for a few updates if there is none. */
static void burn(size_t bytes) {
    Session *session = fixture_open_plain(30);
    Sound *sound = sound_create();
    fixture_command(session, "hold accelerate");
    size_t size = 0;
    for (int step = 0; step < 5 || (size < bytes && step < 2000); step++) {
        Error error;
        session_advance(session, 0.02);
        sound_update(sound, session_vehicle(session), 1);
        sound_play(sound, CLIP_MOVE);
        clock_sleep_s(0.01);
        free(files_read(RECORDING, 1 << 26, &size, &error));
    }
    sound_destroy(sound);
    fixture_close(session);
}

TEST(with_no_device_nothing_is_played) {
    burn(0);
    assert_false(files_exist(RECORDING));
}

TEST(the_engine_reaches_the_device) {
    Error error;
    assert_ok(files_make_parents(RECORDING, &error), &error);
    burn(40000);
    size_t size;
    char *wave = files_read(RECORDING, 1 << 26, &size, &error);
    assert_ok(wave, &error);
    int16_t tail[2000];
    memcpy(tail, wave + (size & ~(size_t)1) - 8000, sizeof tail);
    double sum = 0;
    for (size_t i = 0; i < sizeof tail / sizeof *tail; i++) sum += (double)tail[i] * tail[i];
    assert_between(sqrt(sum / 2000) / INT16_MAX, 0.04, 0.3);
    free(wave);
}

int main(void) {
    /* Until the recording's folder is made, the device cannot be opened. */
    const char settings[] = "[general]\ndrivers = wave\nchannels = mono\nsample-type = int16\nfrequency = "
                            "24000\n[wave]\nfile = " RECORDING "\n";
    Error error;
    unlink(RECORDING);
    rmdir(FOLDER);
    if (!files_replace("audio.conf", settings, strlen(settings), &error)) return 1;
    setenv("ALSOFT_CONF", "audio.conf", 1);
    unsetenv("ALSOFT_DRIVERS");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_device_nothing_is_played),
        cmocka_unit_test(the_engine_reaches_the_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
