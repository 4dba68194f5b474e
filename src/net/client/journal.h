/* The entries of a pilot's stream that the server has not yet committed, ready to be sent, or sent again. */
#pragma once

#include "net/protocol/packet.h"
#include "net/transport/network.h"

/* It starts zeroed. */
typedef struct {
    ByteQueue frames;
    size_t sent_bytes;
    StreamPlace saved;
    int64_t written; /* the sequence of the last entry */
} Journal;

/* Gives the entry its place, and returns its sequence. */
int64_t journal_add(Journal *journal, StreamEntry entry);
void journal_confirm(Journal *journal, int64_t sequence);
/* Drops every entry, and goes on from there. */
void journal_restart(Journal *journal, StreamPlace place);
/* Only as much as the channel will soon take, so that chat does not wait behind it. */
void journal_send(Journal *journal, NetChannel *channel);
