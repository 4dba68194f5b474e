#include "session/sessions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "sim/save/state.h"

void sessions_make_home(void) { host_make_home(); }

const TerrainOptions *sessions_terrain(void) {
    static const TerrainOptions terrain = {.detail = true};
    return &terrain;
}

Session *open_session_with(SessionOptions options, GameStart start) {
    if (!options.game.terrain) options.game.terrain = sessions_terrain();
    Error error;
    Session *session = session_open(&options, &start, &error);
    assert_ok(session, &error);
    return session;
}

Session *open_session(GameStart start) { return open_session_with((SessionOptions){0}, start); }

Session *open_scenario_text(const char *text) {
    Error error;
    SCOPED char *path = paths_user_data("written.ini");
    assert_ok(files_make_parents(path, &error) && files_replace(path, text, strlen(text), &error), &error);
    return open_session((GameStart){path});
}

void close_session(Session *session) {
    Error error;
    assert_ok(session_close(session, &error), &error);
}

void play(Session *session, const char *commands) {
    while (*commands) {
        char line[COMMAND_LINE_SIZE];
        const size_t length = strcspn(commands, ";");
        snprintf(line, sizeof line, "%.*s", (int)length, commands);
        commands += length + (commands[length] == ';');
        Error error;
        assert_ok(session_run_line(session, line, &error) || error_context(&error, "%s", line), &error);
    }
}

void assert_refused(Session *session, const char *line, const char *part) {
    const uint64_t before = state_hash(session_vehicle(session));
    Error error;
    if (session_run_line(session, line, &error))
        fail_msg("'%s' was not refused", line);
    else
        assert_contains(error.message, part);
    assert_int_equal(state_hash(session_vehicle(session)), before);
}

int pad_named(const Session *session, const char *name) {
    Error error;
    const int pad = sites_find_pad(session_vehicle(session)->world->sites, name, &error);
    assert_ok(pad != NONE, &error);
    return pad;
}

void drop_on(Session *session, const char *pad, double offset_m, double descent_m_s) {
    Vehicle *vehicle = (Vehicle *)session_vehicle(session);
    play(session, "wait 2; hold accelerate; wait 1.5; release accelerate");
    assert_int_equal(vehicle_state(vehicle), VEHICLE_RUNNING);
    const Vec3 centre = vehicle->world->sites->pads[pad_named(session, pad)].direction;
    const Placement above = {
        geo_offset(centre, 0, offset_m / vehicle->physics.body.radius_m), 0.505, true, {0, 0, -descent_m_s}};
    flight_place(&vehicle->physics, &vehicle->flight, &above);
    play(session, "wait until down 5");
}

const char *last_message(const Session *session, MessageKind kind) {
    const Messages *messages = &session_vehicle(session)->messages;
    const Message *message;
    for (int64_t number = messages->count - 1; (message = messages_get(messages, number)); number--)
        if (message->kind == kind) return message->text;
    return "";
}
