#include "sim/save/fleet_state.h"

static const char *const TENURES[] = {
    [TENURE_NONE] = "none", [TENURE_LENT] = "lent", [TENURE_OWNED] = "owned"};
static const char *const ORDERS[] = {[FUEL_AUTO] = "auto", [FUEL_FULL] = "full", [FUEL_AMOUNT] = "amount"};

static void describe_craft(Archive archive, FleetCraft *craft, const Economy *economy) {
    ARCHIVE_ENUM(archive, "tenure", &craft->tenure, TENURES);
    const Archive parts = archive_object(archive, "parts");
    for (int i = 0; i < economy->upgrade_count; i++)
        archive_bool(parts, economy->upgrades[i].name, &craft->parts[i]);
    archive_name(archive, "paint", &craft->paint, NAME_TABLE(economy->paints, economy->paint_count));
    if (craft->paint == NONE) craft->paint = 0;
    archive_number(archive, "wear", &craft->wear, 0, 1);
    if (archive.pass->mode == ARCHIVE_HASH) return;
    const Archive tuning = archive_object(archive, "tuning");
    for (TuningParameter i = 0; i < TUNING_COUNT; i++) archive_field(tuning, tuning_field(&craft->tuning, i));
}

static void describe_fuel(Archive archive, Fuelling *fuel) {
    ARCHIVE_ENUM(archive, "order", &fuel->order, ORDERS);
    archive_number(archive, "ordered_kg", &fuel->ordered_kg, 0, 1e9);
    archive_number(archive, "per_kg", &fuel->per_kg, 0, 1e12);
}

/* A save from before the fleet has parts among the pilot's upgrades. They are the first craft's. */
static void describe_papers(Archive archive, Career *career) {
    const Economy *economy = career->economy;
    for (int i = 0; i < economy->upgrade_count; i++) {
        archive_bool(archive, economy->upgrades[i].name, &career->papers[i]);
        if (economy->upgrades[i].papers) continue;
        career->fleet.craft[0].parts[i] |= career->papers[i];
        career->papers[i] = false;
    }
}

void fleet_describe(Archive archive, Career *career) {
    const Economy *economy = career->economy;
    Fleet *fleet = &career->fleet;
    const Archive state = archive_object(archive, "fleet"), craft = archive_object(state, "craft");
    for (int i = 0; i < economy->craft_count; i++)
        describe_craft(archive_object(craft, economy->craft[i].name), &fleet->craft[i], economy);
    fleet->craft[0].tenure = TENURE_OWNED;
    archive_name(state, "flown", &fleet->flown, NAME_TABLE(economy->craft, economy->craft_count));
    if (fleet->flown == NONE || fleet->craft[fleet->flown].tenure == TENURE_NONE) fleet->flown = 0;
    archive_number(state, "wear_in_effect", &fleet->wear_in_effect, 0, 1);
    const Archive paints = archive_object(state, "paints");
    for (int i = 1; i < economy->paint_count; i++)
        archive_bool(paints, economy->paints[i].name, &fleet->paints[i]);
    describe_fuel(archive_object(state, "fuel"), &fleet->fuel);
    describe_papers(archive_object(archive, "upgrades"), career);
}
