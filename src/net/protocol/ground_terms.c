#include "net/protocol/ground_terms.h"

#include <stdio.h>
#include <string.h>

#include "net/protocol/state_transfer.h"
#include "os/paths.h"
#include "sim/spawn.h"
#include "terrain/pack/installed.h"

typedef enum { MARK_FAILED, MARK_OTHER_WORLD, MARK_MOON } MarkResult;

static MarkResult mark_pack(const char *path, PackMark *mark, Error *error) {
    Pack *pack = installed_open(path, error);
    if (!pack) return MARK_FAILED;
    const PackInfo *info = pack_info(pack);
    const bool moon = !info->world.generated && !strcmp(info->world.name, "moon");
    SCOPED char *stem = paths_stem(info->path);
    snprintf(mark->name, sizeof mark->name, "%s", stem);
    plain_make(mark->name);
    mark->fingerprint = info->fingerprint;
    pack_close(pack);
    return moon ? MARK_MOON : MARK_OTHER_WORLD;
}

static bool list_candidates(ChosenGround *ground, const TerrainOptions *given, bool installed, Error *error) {
    if (installed && !installed_list(&ground->paths, error)) return false;
    for (int i = 0; i < given->packs.count; i++) files_list_add(&ground->paths, given->packs.items[i]);
    ground->options = (TerrainOptions){.detail = given->detail, .threads = given->threads};
    return true;
}

bool ground_terms_offer(ChosenGround *ground, const TerrainOptions *given, bool isolated, Error *error) {
    if (!list_candidates(ground, given, !given->packs.count && !isolated, error)) return false;
    for (int i = 0; i < ground->paths.count; i++) {
        PackMark mark;
        const MarkResult result = mark_pack(ground->paths.paths[i], &mark, error);
        if (result == MARK_FAILED) return false;
        if (result == MARK_OTHER_WORLD && given->packs.count)
            return error_set(error, "%s: a server is on the Moon, and this pack is not",
                             ground->paths.paths[i]);
        if (result == MARK_OTHER_WORLD) continue;
        if (ground->packs.count == STRING_LIST_MAX)
            return error_set(error, "a server takes at most %d packs: choose them with --terrain",
                             STRING_LIST_MAX);
        ground->packs.marks[ground->packs.count++] = mark;
        ground->options.packs.items[ground->options.packs.count++] = ground->paths.paths[i];
    }
    return true;
}

bool ground_terms_meet(ChosenGround *ground, const TerrainOptions *given, const WorldTerms *terms,
                       const PackMarks *wanted, Error *error) {
    if (terms->fingerprint.detail && !given->detail)
        return error_set(error, "the server's terrain has its detail: leave out --detail off");
    if (!list_candidates(ground, given, wanted->count > 0, error)) return false;
    ground->options.detail = terms->fingerprint.detail;
    ground->options.packs.count = wanted->count;
    ground->packs = *wanted;
    for (int i = 0; i < ground->paths.count; i++) {
        const bool named = i >= ground->paths.count - given->packs.count;
        PackMark mark;
        const MarkResult result = mark_pack(ground->paths.paths[i], &mark, error);
        if (result == MARK_FAILED && named) return false;
        bool used = false;
        for (int j = 0; result == MARK_MOON && j < wanted->count; j++) {
            if (wanted->marks[j].fingerprint != mark.fingerprint) continue;
            ground->options.packs.items[j] = ground->paths.paths[i];
            used = true;
        }
        if (named && !used)
            return error_set(error, "the server's terrain is different: leave out --terrain %s",
                             ground->paths.paths[i]);
    }
    for (int i = 0; i < wanted->count; i++)
        if (!ground->options.packs.items[i])
            return error_set(
                error,
                "the server's terrain has the pack '%s', and you have none like it: download it with "
                "moonhaul-terrain, or get the host's file and give --terrain FILE",
                wanted->marks[i].name);
    return true;
}

void ground_terms_free(ChosenGround *ground) { files_list_free(&ground->paths); }

bool ground_terms_of(World *world, WorldTerms *terms, Error *error) {
    const Vehicle *vehicle = transfer_spawn(world, "Pilot", error);
    if (!vehicle) return false;
    *terms = (WorldTerms){world->setup.seed, fingerprint_of(vehicle)};
    spawn_remove(world, vehicle->id);
    return true;
}

bool ground_terms_check(const WorldTerms *servers, const WorldTerms *own, Error *error) {
    return (servers->seed == own->seed &&
            fingerprint_check(&servers->fingerprint, &own->fingerprint, error)) ||
           error_set(error, "the server's simulation, terrain or game data differs from yours: both of you "
                            "should install the same release of Moonhaul, unchanged");
}
