#include "sim/fleet/refit.h"

#include <string.h>

#include "sim/fleet/wear.h"

Refit refit_of(const Career *career) {
    const Economy *economy = career->economy;
    const int flown = career->fleet.flown;
    Refit refit = {.wear = career->fleet.craft[flown].wear};
    memcpy(refit.craft, economy->craft[flown].name, NAME_SIZE);
    memcpy(refit.paint, economy->paints[career->fleet.craft[flown].paint].name, NAME_SIZE);
    for (int i = 0; i < economy->upgrade_count; i++)
        refit.upgrades |= (uint64_t)career_has_upgrade(career, flown, i) << i;
    return refit;
}

bool refit_equal(const Refit *a, const Refit *b) {
    return !strcmp(a->craft, b->craft) && !strcmp(a->paint, b->paint) && a->upgrades == b->upgrades &&
           a->wear == b->wear;
}

void refit_describe(Archive archive, Refit *refit) {
    archive_text(archive, "craft", refit->craft, sizeof refit->craft);
    archive_text(archive, "paint", refit->paint, sizeof refit->paint);
    archive_bits(archive, "upgrades", &refit->upgrades);
    archive_number(archive, "wear", &refit->wear, 0, 1);
}

void refit_show(Vehicle *vehicle, const Refit *refit) {
    Career *career = vehicle->career;
    const Economy *economy = career->economy;
    const int craft = names_find(NAME_TABLE(economy->craft, economy->craft_count), refit->craft);
    if (craft == NONE) return;
    if (craft != career->fleet.flown) vehicle_cue(vehicle, CUE_RESET);
    career->fleet.flown = craft;
    FleetCraft *shown = &career->fleet.craft[craft];
    const int paint = names_find(NAME_TABLE(economy->paints, economy->paint_count), refit->paint);
    shown->paint = paint == NONE ? 0 : paint;
    shown->wear = refit->wear;
    for (int i = 0; i < economy->upgrade_count; i++) {
        career->papers[i] = false;
        shown->parts[i] = refit->upgrades >> i & 1;
    }
    wear_take_effect(vehicle);
}
