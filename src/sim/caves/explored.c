#include "sim/caves/explored.h"

#include <string.h>

#include "flight/rock.h"
#include "terrain/caves/route.h"

static const double SIGHT_M = 110; /* by lamplight */
enum { LOOK_TICKS = FLIGHT_TICKS_PER_S / 4, WORDS = CAVE_NODES_MAX / 64 };

void explored_follow(Explored *explored, const Physics *physics, const Flight *flight) {
    const Cave *cave = flight->tick % LOOK_TICKS ? NULL : rock_cave_at(physics, flight->position);
    if (!cave) return;
    uint64_t *seen = explored->seen[cave - physics->surface.caves->items];
    const int here = route_node_at(cave, flight->position);
    /* In sight are the nodes back toward the pit, and all that lead on from those. */
    bool in_sight[CAVE_NODES_MAX] = {false};
    for (int i = here; i >= 0 && vec3_distance(cave->nodes[i].centre, flight->position) < SIGHT_M;
         i = cave->nodes[i].parent)
        in_sight[i] = true;
    for (int i = 0; i < cave->node_count; i++) {
        in_sight[i] |= i > 0 && in_sight[cave->nodes[i].parent] &&
                       vec3_distance(cave->nodes[i].centre, flight->position) < SIGHT_M;
        seen[i / 64] |= (uint64_t)in_sight[i] << i % 64;
    }
}

void explored_describe(Archive state, Explored *explored, const Caves *caves) {
    static const uint64_t NOTHING[WORDS];
    int visited[PITS_MAX] = {0}, count = 0;
    for (int i = 0; i < caves->count; i++)
        if (memcmp(explored->seen[i], NOTHING, sizeof NOTHING) != 0) visited[count++] = i;
    if (!archive_has(state, "explored", count > 0)) return;
    Archive list = archive_list(state, "explored", &count, PITS_MAX);
    for (int i = 0; i < count; i++) {
        const Archive item = archive_item(&list);
        int cave = archive_is_loading(state) ? -1 : visited[i], words = WORDS;
        archive_name(item, "pit", &cave, (NameTable){caves->items[0].pit.name, sizeof(Cave), caves->count});
        if (cave < 0) continue;
        Archive nodes = archive_list(item, "nodes", &words, WORDS);
        for (int word = 0; word < words; word++)
            archive_bits(archive_item(&nodes), "bits", &explored->seen[cave][word]);
    }
}
