/* What the session's own files share. */
#pragma once

#include "os/files.h"
#include "session/recording.h"
#include "session/session.h"

/* A game, with what goes with it for as long as it is played. */
typedef struct {
    Game *game;
    char *career_path; /* NULL unless it is a career */
    File *lock;        /* on the career */
    Recording *replay; /* NULL unless it shows one */
} Table;

struct Session {
    SessionOptions options;
    Table table;
    unsigned cues[CUE_COUNT]; /* as last acted on */

    Recording *whole;   /* for `record` */
    Recording *current; /* the flight in progress */
    bool flight_over;   /* it has come down, and ends when the craft is still */
    Recording *last;    /* the one before it, unless that is on the disk already */

    Warp warp;
    double owed_ticks; /* less than one */
    double replay_tick;
    bool demo;
    const char *demo_line; /* what the demonstration is doing */
    double asked_s;        /* when `retry` last asked to be repeated, on the wall clock */

    double key_levels[KEY_COUNT];
    int key_boosters[KEY_COUNT];          /* what each key that is down holds, or NONE */
    double booster_scales[BOOSTER_COUNT]; /* the level that each one's binding names */
    char aim[BINDING_SIZE];               /* the last such command */
    int64_t aim_tick;
};

/* table.c */
bool table_open(Table *table, const SessionStart *start, const SessionOptions *options, Error *error);
void table_close(Table *table);

/* session.c */
void session_complain(Session *session, const Error *error);
/* Carries out and records a flight's command. */
bool session_perform(Session *session, const Command *command, Error *error);
void session_tick(Session *session);
bool session_save_career(Session *session, Error *error);

/* session_pace.c */
void session_wait(Session *session, const Command *command);
void session_set_warp(Session *session, const Command *command);
void session_set_demo(Session *session, bool demo);
void session_steer_demo(Session *session);
