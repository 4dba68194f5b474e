#include "sim/landmarks/growth.h"

#include <limits.h>

#include "sim/radio.h"

static const double FAR_AWAY_M = 1500;

int growth_built(const Vehicle *vehicle, const Landmark *landmark) {
    const Career *career = vehicle->career;
    return career ? career->built[vehicle->world->sites->pads[landmark->pad].base] : INT_MAX;
}

static bool is_out_of_the_way(const Vehicle *vehicle, int base) {
    const Landmarks *landmarks = vehicle->world->landmarks;
    if (vehicle->career->lift == LIFT_DOWN) return true;
    for (int i = 0; i < landmarks->count; i++) {
        const Pad *pad = &vehicle->world->sites->pads[landmarks->items[i].pad];
        if (pad->base == base && vec3_distance(vehicle->flight.position, pad->position) < FAR_AWAY_M)
            return false;
    }
    return true;
}

static void remark(Vehicle *vehicle, int base, int before, int now) {
    const Landmarks *landmarks = vehicle->world->landmarks;
    for (const Landmark *landmark = landmarks->items; landmark < landmarks->items + landmarks->count;
         landmark++) {
        if (vehicle->world->sites->pads[landmark->pad].base != base) continue;
        for (const GrowthStage *stage = landmark->stages; stage < landmark->stages + landmark->stage_count;
             stage++)
            if (stage->deliveries > before && stage->deliveries <= now)
                radio_quote(vehicle, landmark->pad, stage->remark);
    }
}

void growth_watch(Vehicle *vehicle) {
    Career *career = vehicle->career;
    for (int base = 0; base < vehicle->world->sites->base_count; base++) {
        const int before = career->built[base], now = career->work.deliveries[base];
        if (now <= before || !is_out_of_the_way(vehicle, base)) continue;
        career->built[base] = now;
        remark(vehicle, base, before, now);
    }
}

void growth_describe(Archive archive, Career *career, const Sites *sites) {
    const Archive built = archive_object(archive, "built");
    for (int base = 0; base < sites->base_count; base++)
        archive_int(built, sites->bases[base].name, &career->built[base], 0, INT_MAX);
}
