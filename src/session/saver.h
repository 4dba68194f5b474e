/* Writes saves, recordings and scores in the order given, on a thread of its own, so that no frame waits for
 * the disk. One thread gives it work. Call saver_finish() before closing a world that any of the work refers
 * to. */
#pragma once

#include "session/recording.h"

typedef struct Saver Saver;

/* Without `background`, each piece of work is done as it is given. */
Saver *saver_create(bool background);
void saver_destroy(Saver *saver); /* finishes first */

/* The vehicle is copied. With `announce`, success is reported too. */
void saver_add_save(Saver *saver, const Vehicle *vehicle, const char *path, bool announce);
void saver_add_last_flight(Saver *saver, Recording *recording); /* takes it over */
void saver_add_score(Saver *saver, const World *world, int score, double time_s);

void saver_finish(Saver *saver);
/* Finishes, and fails if a save that was to be announced has failed since the last report. */
bool saver_confirm(Saver *saver, Error *error);
/* Posts what has gone wrong, or is to be announced, since the last call. */
void saver_report(Saver *saver, Messages *messages);
