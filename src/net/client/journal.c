#include "net/client/journal.h"

#include "net/transport/frame.h"

enum { BACKLOG_LIMIT = 16 << 10 };

int64_t journal_add(Journal *journal, StreamEntry entry) {
    entry.place = (StreamPlace){journal->saved.generation, ++journal->written};
    packet_write(&journal->frames, &(Packet){PACKET_ENTRY, .entry = entry});
    return journal->written;
}

void journal_confirm(Journal *journal, int64_t sequence) {
    ByteSpan rest = queue_front(&journal->frames), frame;
    while (journal->saved.sequence < sequence && frame_take(&rest, &frame)) journal->saved.sequence++;
    const size_t dropped = queue_size(&journal->frames) - rest.size;
    queue_drop(&journal->frames, dropped);
    journal->sent_bytes -= dropped < journal->sent_bytes ? dropped : journal->sent_bytes;
}

void journal_restart(Journal *journal, StreamPlace place) {
    queue_free(&journal->frames);
    *journal = (Journal){.saved = place, .written = place.sequence};
}

void journal_send(Journal *journal, NetChannel *channel) {
    const ByteSpan all = queue_front(&journal->frames);
    while (journal->sent_bytes < all.size && channel_backlog(channel) < BACKLOG_LIMIT) {
        const ByteSpan rest = {all.data + journal->sent_bytes, all.size - journal->sent_bytes};
        const size_t size = FRAME_HEADER_SIZE + frame_length(rest);
        channel_send(channel, (ByteSpan){rest.data, size});
        journal->sent_bytes += size;
    }
}
