/* Sessions for tests, in a home folder of their own. */
#pragma once

#include "session/session.h"
#include "support/check.h"

/* Points the user's folders at a new, empty one, which is removed at exit. Call it first in main(). */
void sessions_make_home(void);

/* The built-in Moon, with its detail. */
const TerrainOptions *sessions_terrain(void);
Session *open_session(GameStart start);
Session *open_session_with(SessionOptions options, GameStart start);
Session *open_scenario_text(const char *text);
void close_session(Session *session);

/* Runs commands, with ';' between them, or fails the test. */
void play(Session *session, const char *commands);
/* The command must fail with a message that has `part` in it, and change nothing. */
void assert_refused(Session *session, const char *line, const char *part);

int pad_named(const Session *session, const char *name);
/* Lifts off, appears just above a point `offset_m` north of a pad, and lands there as if by hand. */
void drop_on(Session *session, const char *pad, double offset_m, double descent_m_s);

/* The latest message of a kind, or "". */
const char *last_message(const Session *session, MessageKind kind);
