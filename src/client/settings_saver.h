/* Saves the settings beside the frames, because keys that are pressed in flight change them. */
#pragma once

#include "base/task.h"
#include "client/settings.h"

/* It starts zeroed, but for `saved`. */
typedef struct {
    Settings saved; /* as loaded, or as last written: only what differs from these is this window's to save */
    Settings saving; /* the task's */
    bool due;        /* set it when the settings have changed */
    Task task;
} SettingsSaver;

/* Collects a save that has ended, and starts one that is due. It fails if the former did. */
bool settings_saver_poll(SettingsSaver *saver, const Settings *settings, Error *error);
/* Waits until all is saved. */
bool settings_saver_finish(SettingsSaver *saver, const Settings *settings, Error *error);
