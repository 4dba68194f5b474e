#include "support/check.h"

#include <stdlib.h>

#include "audio/mixer.h"
#include "view/fixture.h"

static double rms(const int16_t *samples, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += (double)samples[i] * samples[i];
    return sqrt(sum / count) / INT16_MAX;
}

/* Of one frequency, through a smooth window, by Goertzel's method. */
static double power_at(const int16_t *samples, int count, double hz) {
    const double twice_cosine = 2 * cos(2 * PI * hz / SYNTH_RATE_HZ);
    double last = 0, before = 0;
    for (int i = 0; i < count; i++) {
        const double ramp = 4.0 * i * (count - i) / count / count;
        const double next = samples[i] * ramp * ramp + twice_cosine * last - before;
        before = last, last = next;
    }
    return last * last + before * before - twice_cosine * last * before;
}

/* Half of the power in the first third of a second lies below this frequency. */
static double median_hz(Clip clip) {
    enum { BINS = 800, BIN_HZ = 5 };
    int count;
    int16_t *samples = synth_clip(clip, &count);
    double below[BINS] = {0};
    for (int bin = 1; bin < BINS; bin++)
        below[bin] = below[bin - 1] +
                     power_at(samples, count < SYNTH_RATE_HZ / 3 ? count : SYNTH_RATE_HZ / 3, bin * BIN_HZ);
    free(samples);
    int bin = 0;
    while (below[bin] < below[BINS - 1] / 2) bin++;
    return bin * BIN_HZ;
}

TEST(each_sound_lies_in_its_band) {
    assert_between(median_hz(CLIP_ENGINE), 45, 160);
    assert_between(median_hz(CLIP_THRUSTERS), 350, 1200);
    assert_between(median_hz(CLIP_LIFT), 50, 120);
    assert_between(median_hz(CLIP_CONTACT), 40, 110);
    assert_between(median_hz(CLIP_DESCENT_ALARM), 735, 995);
    assert_near(median_hz(CLIP_RADIO), 2525, 5);
}

TEST(clips_are_audible_and_neither_clip_nor_click) {
    for (Clip clip = 0; clip < CLIP_COUNT; clip++) {
        int count, peak = 0, steepest = 0;
        int16_t *samples = synth_clip(clip, &count);
        for (int i = 1; i < count; i++) {
            if (abs(samples[i]) > peak) peak = abs(samples[i]);
            if (abs(samples[i] - samples[i - 1]) > steepest) steepest = abs(samples[i] - samples[i - 1]);
        }
        assert_between(peak, 0.09 * INT16_MAX, 0.96 * INT16_MAX);
        assert_between(rms(samples, count), 0.01, 0.2);
        if (clip < CLIP_LOOPS)
            assert_true(abs(samples[0] - samples[count - 1]) < 0.7 * steepest);
        else
            assert_true(samples[0] == 0 && samples[count - 1] == 0);
        free(samples);
    }
}

/* Flies for a while, and returns the greatest gain of a clip. */
static double loudest(Mixer *mixer, Session *session, Clip clip, double seconds) {
    double most = 0;
    for (int step = 0; step < 50 * seconds; step++) {
        session_advance(session, 0.02);
        mixer_update(mixer, session_vehicle(session), 0.02);
        most = fmax(most, mixer->voices[clip].gain);
    }
    return most;
}

TEST(the_engine_follows_the_throttle_and_stops_for_a_pause) {
    Session *session = fixture_open_plain(30);
    Mixer mixer = {0};
    assert_near(loudest(&mixer, session, CLIP_ENGINE, 0.2), 0, 0);
    fixture_command(session, "gear 1");
    fixture_command(session, "hold accelerate");
    assert_true(loudest(&mixer, session, CLIP_IGNITION, 0.5) > 0);
    const Voice low = mixer.voices[CLIP_ENGINE];
    fixture_command(session, "gear 5");
    assert_near(loudest(&mixer, session, CLIP_IGNITION, 0.5), 0, 0);
    assert_true(low.gain > 0.3 && mixer.voices[CLIP_ENGINE].gain > 1.5 * low.gain &&
                mixer.voices[CLIP_ENGINE].pitch > low.pitch);
    assert_near(loudest(&mixer, session, CLIP_WIND, 0.1), 0, 0);
    fixture_command(session, "rotate left");
    assert_true(loudest(&mixer, session, CLIP_THRUSTERS, 0.3) > 0.3);
    fixture_command(session, "pause");
    assert_near(loudest(&mixer, session, CLIP_ENGINE, 0.1), 0, 0);
    fixture_close(session);
}

TEST(a_fall_sounds_the_alarm_then_the_crash_and_a_landing_chimes) {
    Session *session = fixture_open_plain(30);
    Mixer mixer = {0};
    fixture_command(session, "place lat=0 lon=0 agl=300");
    assert_near(loudest(&mixer, session, CLIP_DESCENT_ALARM, 5), 0, 0);
    assert_near(loudest(&mixer, session, CLIP_DESCENT_ALARM, 12), 1, 0.01);
    assert_near(loudest(&mixer, session, CLIP_CRASH, 4), 1, 0);
    assert_near(mixer.voices[CLIP_DESCENT_ALARM].gain, 0, 0);
    fixture_command(session, "place lat=0 lon=0 agl=1");
    assert_near(loudest(&mixer, session, CLIP_LANDED, 0.9), 1, 0);
    assert_between(loudest(&mixer, session, CLIP_CONTACT, 1), 0.3, 0.8);
    fixture_close(session);
}

TEST(mars_has_air_to_hear) {
    Session *session = fixture_open("mars-1");
    Mixer mixer = {0};
    fixture_command(session, "place lat=0 lon=0 agl=3000 up=-170");
    assert_true(loudest(&mixer, session, CLIP_WIND, 0.5) > 0.5);
    fixture_command(session, "parachute");
    assert_near(loudest(&mixer, session, CLIP_PARACHUTE, 0.1), 1, 0);
    fixture_close(session);
}

TEST(the_crews_calls_click_and_the_contact_light_sounds_once) {
    Session *session = fixture_open("apollo-11-final");
    Mixer mixer = {0};
    fixture_command(session, "autopilot land");
    int clicks = 0, tones = 0;
    for (int step = 0; step < 3000 && session_vehicle(session)->flight.status == FLIGHT_FLYING; step++) {
        clicks += loudest(&mixer, session, CLIP_CALL, 0.02) > 0;
        tones += mixer.voices[CLIP_CONTACT_LIGHT].gain > 0;
        fixture_command(session, "wait 0.1");
    }
    assert_true(clicks >= 5);
    assert_int_equal(tones, 1);
    fixture_close(session);
}

TEST(the_engine_is_felt_lightly_and_a_crash_in_full) {
    Session *session = fixture_open_plain(30);
    Mixer mixer = {0};
    loudest(&mixer, session, CLIP_ENGINE, 0.2);
    assert_near(mixer.rumble.low + mixer.rumble.high, 0, 0);
    fixture_command(session, "hold accelerate");
    loudest(&mixer, session, CLIP_ENGINE, 2);
    assert_between(mixer.rumble.low, 0.1, 0.3);
    fixture_command(session, "explode");
    loudest(&mixer, session, CLIP_CRASH, 0.1);
    assert_true(mixer.rumble.low == 1 && mixer.rumble.high == 1);
    mixer_update(&mixer, NULL, 0.02);
    assert_near(mixer.rumble.low + mixer.rumble.high, 0, 0);
    fixture_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sound_lies_in_its_band),
        cmocka_unit_test(clips_are_audible_and_neither_clip_nor_click),
        cmocka_unit_test(the_engine_follows_the_throttle_and_stops_for_a_pause),
        cmocka_unit_test(a_fall_sounds_the_alarm_then_the_crash_and_a_landing_chimes),
        cmocka_unit_test(mars_has_air_to_hear),
        cmocka_unit_test(the_crews_calls_click_and_the_contact_light_sounds_once),
        cmocka_unit_test(the_engine_is_felt_lightly_and_a_crash_in_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
