#include "session/recorder.h"

#include "session/recording_file.h"

enum {
    IDLE_TICKS = 3 * FLIGHT_TICKS_PER_S
}; /* on the ground, that the last flight's recording starts with */

static void write_last(Recorder *recorder) {
    if (recorder->last) saver_add_last_flight(recorder->saver, recorder->last);
    recorder->last = NULL;
}

static void end_flight(Recorder *recorder, const Vehicle *vehicle) {
    if (recorder->current && recorder->current->flew && recorder->keeps_last) {
        recording_finish(recorder->current, vehicle);
        recording_free(recorder->last);
        recorder->last = recorder->current;
        if (recorder->writes_at_once) write_last(recorder);
    } else {
        recording_free(recorder->current);
    }
    recorder->current = NULL;
}

static void begin_flight(Recorder *recorder, const Vehicle *vehicle) {
    end_flight(recorder, vehicle);
    recorder->flight_over = false;
    recorder->current = recording_begin(vehicle);
}

void recorder_start(Recorder *recorder, const Vehicle *vehicle) {
    recording_free(recorder->whole);
    recorder->whole = recorder->whole_path ? recording_begin(vehicle) : NULL;
    begin_flight(recorder, vehicle);
}

void recorder_stop(Recorder *recorder, const Vehicle *vehicle) {
    if (!recorder->current) return;
    if (recorder->whole) recording_finish(recorder->whole, vehicle);
    if (recorder->whole) recording_detach(recorder->whole);
    end_flight(recorder, vehicle);
    write_last(recorder);
}

void recorder_flush(Recorder *recorder, const Vehicle *vehicle) {
    if (recorder->current) begin_flight(recorder, vehicle);
    write_last(recorder);
}

void recorder_move(Recorder *recorder, const Vehicle *from, const Vehicle *to) {
    end_flight(recorder, from);
    write_last(recorder);
    if (recorder->whole) recording_detach(recorder->whole);
    begin_flight(recorder, to);
}

bool recorder_close(Recorder *recorder, Error *error) {
    const bool ok = !recorder->whole || !recorder->whole_path ||
                    recording_write(recorder->whole, recorder->whole_path, error);
    recording_free(recorder->whole);
    return ok;
}

void recorder_before_command(Recorder *recorder, const Vehicle *vehicle, const Command *command) {
    const Recording *current = recorder->current;
    const bool renews =
        (command->action == ACTION_RESTART || command->action == ACTION_PLACE) && !vehicle->career;
    if (current->flew ? renews : current->ticks > IDLE_TICKS) begin_flight(recorder, vehicle);
}

void recorder_after_command(Recorder *recorder, const Vehicle *vehicle, const Command *command) {
    recording_command(recorder->current, vehicle, command);
    if (recorder->whole) recording_command(recorder->whole, vehicle, command);
}

void recorder_after_update(Recorder *recorder, const char *text, size_t length) {
    recording_update(recorder->current, text, length);
    if (recorder->whole) recording_update(recorder->whole, text, length);
}

void recorder_after_tick(Recorder *recorder, const Vehicle *vehicle) {
    recording_tick(recorder->current, vehicle);
    if (recorder->whole) recording_tick(recorder->whole, vehicle);
}

void recorder_follow(Recorder *recorder, const Vehicle *vehicle, bool judged) {
    const Flight *flight = &vehicle->flight;
    recorder->flight_over |= judged;
    if (recorder->flight_over && (flight->parked || flight->status == FLIGHT_CRASHED))
        begin_flight(recorder, vehicle);
}
