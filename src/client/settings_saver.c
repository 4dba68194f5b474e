#include "client/settings_saver.h"

static bool save(void *context, Error *error) {
    SettingsSaver *saver = context;
    if (!settings_save(&saver->saved, &saver->saving, error)) return false;
    saver->saved = saver->saving;
    return true;
}

bool settings_saver_poll(SettingsSaver *saver, const Settings *settings, Error *error) {
    const bool ok = !task_is_done(&saver->task) || task_finish(&saver->task, error);
    if (saver->due && !saver->task.started) {
        saver->due = false;
        saver->saving = *settings;
        task_start(&saver->task, save, saver);
    }
    return ok;
}

bool settings_saver_finish(SettingsSaver *saver, const Settings *settings, Error *error) {
    bool ok = true;
    while (saver->task.started || saver->due)
        ok = saver->task.started ? task_finish(&saver->task, error)
                                 : settings_saver_poll(saver, settings, error);
    return ok;
}
