/* Servers for tests, each on a thread and a free port of loopback, and pilots for them. */
#pragma once

#include "server/host.h"
#include "session/sessions.h"

typedef struct {
    char folder[PATH_SIZE];
    Address address;
    ServerHost *host;
} TestMoon;

/* Theirs. With no detail, a world opens five times as fast. */
const TerrainOptions *moons_terrain(void);
/* In a folder of that name within the test's home. */
TestMoon moons_start(const char *name);
void moons_stop(TestMoon *moon);
void moons_resume(TestMoon *moon); /* at the same port */

/* Each pilot has a secret of their own. */
VisitTicket moons_ticket(const TestMoon *moon, const char *pilot);
Session *moons_join(const TestMoon *moon, const char *pilot);
Session *moons_join_with(const VisitTicket *ticket, bool interactive);
void assert_turned_away(const VisitTicket *ticket, const char *part);
/* Changes a career in the ledger of a server that is stopped. */
void moons_edit(const TestMoon *moon, const char *pilot, void (*edit)(Vehicle *vehicle));

static inline const Career *career_of(const Session *session) { return session_vehicle(session)->career; }
