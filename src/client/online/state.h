/* What the window keeps of a shared Moon. presence.h moves it on, and screens/online shows it. */
#pragma once

#include "client/online/chat.h"
#include "client/online/hosting.h"
#include "client/online/joining.h"
#include "net/client/keyring.h"

/* The server that runs beside the game. It goes on while its host flies or watches something else. */
typedef struct {
    ServerHost *host;  /* NULL if there is none */
    bool owned;        /* otherwise it is that of --host, and lasts as long as the program */
    bool stopping;     /* as soon as its pilot has left */
    JoinOrder order;   /* that joins it */
    Address addresses; /* for friends */
} OwnServer;

/* The screen that joins one server. */
typedef struct {
    LineEdit address, pilot, password;
    bool asks_password;
} JoinForm;

/* The job board at the last turn, with what shows that the player took a job themselves. */
typedef struct {
    int offers;
    unsigned loads;
    bool asking;
} BoardSeen;

typedef struct {
    Joining joining;
    JoinOutcome failure; /* of the last order; OBSTACLE_NONE if there is none to show */
    OwnServer own;
    bool invitation_due; /* that has just started */
    JoinOrder last;      /* joins the last server again; its pilot is "" if there has been none */
    bool visiting;       /* the game is on that server, or is a replay that was opened from there */
    ChatBox chat;

    int64_t awaited;  /* an entry of the stream that the server has yet to fly */
    double awaited_s; /* since when */
    bool lagging;
    BoardSeen board;
    uint64_t news, places; /* hashes of what was last seen, to know when a still picture is out of date */
    double places_s;

    /* The screens'. */
    HostChoices choices;
    JoinForm form;
    Keyring *keyring; /* owned; NULL if it has not been read */
    char chosen_pilot[PILOT_NAME_SIZE];
    int runs_listed;       /* on the boards: 0 for the latest, or 1 for this pad's */
    unsigned boards_asked; /* the count of those received, when they were last asked for */
} Online;

/* After the session has closed. Stops the player's own server. */
bool online_close(Online *online, Error *error);
