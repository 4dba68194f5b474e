/* The standard streams, where stdio is not enough. */
#pragma once

#include <stdbool.h>

/* First thing in a program. The streams then carry UTF-8 and other bytes unchanged, and a write past the
 * limit on a file's size fails instead of ending the program. */
void console_set_up(void);
bool console_is_terminal(void); /* standard error */
/* Reads as much standard input as has arrived, once some has. Returns 0 at its end, or -1 with errno. */
int console_read(char *bytes, int size);
bool console_input_arrives(int within_ms); /* or ends */
/* Asks for a line that is not shown as it is typed. False if standard input is no terminal, or has ended. */
bool console_ask_secret(const char *question, char *line, int size);
/* Returns what `call` does, and discards what it prints on standard error. */
void *console_call_quietly(void *(*call)(void));
