#include "sim/messages.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

const Message *messages_get(const Messages *messages, int64_t number) {
    const bool kept = number >= 0 && number < messages->count && number >= messages->count - MESSAGES_KEPT;
    return kept ? &messages->ring[number % MESSAGES_KEPT] : NULL;
}

Message *messages_post(Messages *messages, MessageKind kind, const char *format, ...) {
    Message *message = &messages->ring[messages->count++ % MESSAGES_KEPT];
    message->kind = kind;
    message->tick = messages->tick;
    message->sender[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->text, sizeof message->text, format, arguments);
    va_end(arguments);
    return message;
}
