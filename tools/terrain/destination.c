#include "destination.h"

#include <stdlib.h>
#include <string.h>

#include "base/pool.h"
#include "describe.h"
#include "os/memory.h"
#include "os/paths.h"
#include "terrain/pack/installed.h"

void destination_init(PackDestination *destination) {
    *destination = (PackDestination){
        .table = {
            {"output", 'o', "PACK", "Write the pack here instead of installing it",
             .string = &destination->output},
            {"name", 0, "NAME", "Install the pack under this name", .string = &destination->name},
            {"force", .help = "Overwrite a pack that exists", .flag = &destination->force},
            {"json", .help = "Describe the result as JSON", .flag = &destination->json},
            {"threads", 0, "N", "Threads to use (default: all cores)", .integer = &destination->threads,
             .min = 1, .max = POOL_MAX_THREADS},
        }};
}

static char *path_to_install(const char *name, Error *error) {
    if (!paths_is_plain_name(name)) {
        error_usage(error, "'%s' cannot be a pack's name; give another with --name", name);
        return NULL;
    }
    char *path = installed_find(name);
    if (!path) path = installed_path(name);
    if (files_make_parents(path, error)) return path;
    free(path);
    return NULL;
}

char *destination_path(const PackDestination *destination, const char *name, Error *error) {
    char *path = destination->output ? memory_format("%s", destination->output)
                                     : path_to_install(destination->name ? destination->name : name, error);
    if (!path || destination->force || !files_exist(path)) return path;
    error_set(error, "%s already exists; give --force to overwrite it%s", path,
              destination->output ? "" : ", or --name to install another beside it");
    free(path);
    return NULL;
}

static void print_shell_word(const char *word) {
    const bool plain =
        !word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./_")];
    if (!plain) putchar('\'');
    for (; *word; word++) printf(*word == '\'' ? "'\\'%c" : "%c", *word);
    if (!plain) putchar('\'');
}

static void print_flying_command(const PackDestination *destination, const PackInfo *info) {
    SCOPED char *name = paths_stem(info->path);
    const bool by_default = !destination->output && !strcmp(info->world.name, "moon");
    printf("Fly there with: moonhaul play %s ", by_default ? "--at" : "--terrain");
    print_shell_word(destination->output ? info->path : name);
    const LatLon centre = bounds_centre(pack_main_sheet(info)->bounds);
    if (!by_default) printf(" --at %.4f,%.4f", centre.lat_deg, centre.lon_deg);
    putchar('\n');
}

bool destination_report(const PackDestination *destination, const char *path, const PackOffset *offset,
                        Error *error) {
    Pack *pack = pack_open(path, error);
    if (!pack) return false;
    if (destination->json) {
        cJSON *object = describe_as_json(pack_info(pack));
        if (offset) describe_offset_as_json(offset, object);
        json_print_line(object, stdout);
    } else {
        if (offset) describe_offset(offset);
        printf("%s %s (%.1f MB)\n", destination->output ? "Wrote" : "Installed", path,
               (double)pack_info(pack)->bytes / 1e6);
        print_flying_command(destination, pack_info(pack));
    }
    pack_close(pack);
    return true;
}
