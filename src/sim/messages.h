/* The latest messages for the player: the radio, notices, and the answers to commands. */
#pragma once

#include <stdint.h>

typedef enum {
    MESSAGE_RADIO,  /* someone speaks */
    MESSAGE_CALL,   /* from the crew; each takes the place of the last */
    MESSAGE_NOTICE, /* from the craft or the game */
    MESSAGE_REPLY,  /* one line of a listing that was asked for; columns line up in a fixed-width font */
    MESSAGE_WARNING,
    MESSAGE_ERROR, /* a command was refused, or saving failed */
} MessageKind;

enum { MESSAGES_KEPT = 64, MESSAGE_SIZE = 1024, SENDER_SIZE = 100 };

typedef struct {
    MessageKind kind;
    char sender[SENDER_SIZE]; /* "" unless it is on the radio */
    char text[MESSAGE_SIZE];
    int64_t tick; /* the vehicle's, when it was posted */
} Message;

typedef struct {
    Message ring[MESSAGES_KEPT];
    int64_t count; /* ever posted */
    int64_t tick;  /* the vehicle's */
} Messages;

/* Message `number`, counting from 0; NULL if it is no longer kept, or not yet posted. */
const Message *messages_get(const Messages *messages, int64_t number);

Message *messages_post(Messages *messages, MessageKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
