#include "terrain/pack/installed.h"

#include <strings.h>

#include "os/memory.h"
#include "os/paths.h"

#define FOLDER "terrain"
#define EXTENSION ".pack"

static char *path_of(char *(*root)(const char *), const char *name) {
    SCOPED char *relative = memory_format(FOLDER "/%s" EXTENSION, name);
    return root(relative);
}

char *installed_built_in_path(const char *body_name) { return path_of(paths_shipped, body_name); }

char *installed_path(const char *name) { return path_of(paths_user_data, name); }

bool installed_list(FileList *paths, Error *error) {
    SCOPED char *folder = paths_user_data(FOLDER);
    return files_list(folder, EXTENSION, paths, error);
}

char *installed_find(const char *name) {
    SCOPED_LIST FileList list;
    Error unlisted;
    if (!installed_list(&list, &unlisted)) return NULL;
    char *found = NULL;
    for (int i = 0; !found && i < list.count; i++) {
        SCOPED char *stem = paths_stem(list.paths[i]);
        if (!strcasecmp(name, stem) || !strcasecmp(name, paths_name(list.paths[i])))
            found = memory_format("%s", list.paths[i]);
    }
    return found;
}

Pack *installed_open(const char *path_or_name, Error *error) {
    SCOPED char *installed =
        files_exist(path_or_name) && !files_is_folder(path_or_name) ? NULL : installed_find(path_or_name);
    return pack_open(installed ? installed : path_or_name, error);
}
