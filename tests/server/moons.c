#include "server/moons.h"

#include <stdio.h>
#include <string.h>

#include "os/paths.h"
#include "server/seat.h"

const TerrainOptions *moons_terrain(void) {
    static const TerrainOptions terrain = {.detail = false};
    return &terrain;
}

void moons_resume(TestMoon *moon) {
    Error error;
    moon->host =
        host_start(&(ServerOptions){moon->folder, moon->address.text, .terrain = moons_terrain()}, &error);
    assert_ok(moon->host, &error);
    moon->address = host_facts(moon->host).server.address;
}

TestMoon moons_start(const char *name) {
    TestMoon moon = {.address = {"127.0.0.1:0"}};
    SCOPED char *folder = paths_user_data(name);
    snprintf(moon.folder, sizeof moon.folder, "%s", folder);
    moons_resume(&moon);
    return moon;
}

void moons_stop(TestMoon *moon) {
    Error error;
    assert_ok(host_stop(moon->host, &error), &error);
    moon->host = NULL;
}

VisitTicket moons_ticket(const TestMoon *moon, const char *pilot) {
    VisitTicket ticket = {{moon->address, .secret = digest_of(pilot, strlen(pilot))}};
    snprintf(ticket.login.pilot, sizeof ticket.login.pilot, "%s", pilot);
    return ticket;
}

Session *moons_join_with(const VisitTicket *ticket, bool interactive) {
    Error error;
    Visit *visit = visit_open(ticket, sessions_terrain(), &(RefusalKind){0}, &error);
    assert_ok(visit, &error);
    return open_session_with((SessionOptions){.game.isolated = true, .interactive = interactive},
                             (GameStart){.visit = visit});
}

Session *moons_join(const TestMoon *moon, const char *pilot) {
    const VisitTicket ticket = moons_ticket(moon, pilot);
    return moons_join_with(&ticket, false);
}

void assert_turned_away(const VisitTicket *ticket, const char *part) {
    Error error;
    assert_null(visit_open(ticket, sessions_terrain(), &(RefusalKind){0}, &error));
    assert_contains(error.message, part);
}

void moons_edit(const TestMoon *test_moon, const char *pilot, void (*edit)(Vehicle *vehicle)) {
    Error error;
    SharedMoon *moon = moon_open(test_moon->folder, 0, moons_terrain(), true, &error);
    assert_ok(moon, &error);
    Seat *seat = seat_open(moon, pilot, &error);
    assert_ok(seat, &error);
    edit(seat->vehicle);
    assert_ok(seat_write(seat, moon, &error) && moon_commit(moon, &error), &error);
    seat_close(seat);
    moon_close(moon);
}
