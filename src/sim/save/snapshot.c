#include "sim/save/snapshot.h"

#include <limits.h>

#include "flight/fields.h"
#include "flight/guidance/autopilot.h"
#include "sim/career/ledger.h"
#include "sim/orders.h"

#define LONGEST_S 1e11
#define RELIEF_MAX 100.0

/* What the state was measured against. */
typedef struct {
    int simulation;
    uint64_t terrain;
    bool detail;
    double agl_m;
} Footing;

static Footing footing_of(const Game *game) {
    return (Footing){FLIGHT_VERSION, terrain_fingerprint(game->landscape.terrain), game->landscape.detail,
                     flight_agl_m(&game->physics, &game->flight)};
}

static void describe_footing(Archive document, Footing *footing) {
    const Archive archive = archive_object(document, "footing");
    archive_int(archive, "simulation", &footing->simulation, 0, INT_MAX);
    archive_bits(archive, "terrain", &footing->terrain);
    archive_bool(archive, "detail", &footing->detail);
    archive_number(archive, "agl_m", &footing->agl_m, -1e5, 1e12);
}

static void describe_setup(Archive document, GameSetup *setup) {
    const Archive archive = archive_object(document, "setup");
    archive_text(archive, "scenario_file", setup->scenario_file, sizeof setup->scenario_file);
    if (archive_is_loading(archive))
        setup->scenario_text = cJSON_GetStringValue(cJSON_GetObjectItem(archive.node, "scenario"));
    else
        cJSON_AddStringToObject(archive.node, "scenario", setup->scenario_text);
    if (!setup->scenario_text) archive_refuse(archive, "scenario");
    archive_text(archive, "career", setup->career, sizeof setup->career);
    archive_number(archive, "relief", &setup->relief, 0.01, RELIEF_MAX);
    archive_int(archive, "seed", &setup->seed, INT_MIN, INT_MAX);
    archive_bool(archive, "elsewhere", &setup->elsewhere);
    if (setup->elsewhere) {
        archive_text(archive, "at", setup->at.name, sizeof setup->at.name);
        archive_number(archive, "lat", &setup->at.place.lat_deg, -90, 90);
        archive_number(archive, "lon", &setup->at.place.lon_deg, -180, 360);
        archive_number(archive, "size_m", &setup->at.size_m, 0, 1e9);
        archive_int(archive, "pad", &setup->at.pad, NONE, PAD_MAX);
    }
    const Archive tuning = archive_object(archive, "tuning");
    for (TuningParameter i = 0; i < TUNING_COUNT; i++) {
        const Field field = tuning_field(&setup->tuning, i);
        archive_number(tuning, field.key, field.number, field.min, field.max);
    }
}

static void describe_flight(Archive state, Flight *flight) {
    const Archive archive = archive_object(state, "flight");
    for (int field = 0; field < flight_field_count(); field++) {
        double values[FLIGHT_FIELD_MAX_LENGTH];
        Error error;
        flight_field_get(flight, field, values);
        archive_numbers(archive, flight_field_name(field), values, flight_field_length(field));
        if (archive_is_loading(archive) && !flight_field_set(flight, field, values, &error))
            archive_refuse(archive, flight_field_name(field));
    }
}

static void describe_result(Archive state, Result *result) {
    const Archive archive = archive_object(state, "result");
    archive_bool(archive, "over", &result->over);
    archive_bool(archive, "success", &result->success);
    archive_bool(archive, "unaided", &result->unaided);
    archive_text(archive, "headline", result->headline, sizeof result->headline);
    archive_int(archive, "score", &result->score, 0, 1000);
    archive_int(archive, "touch", &result->touch_points, 0, 1000);
    archive_int(archive, "accuracy", &result->accuracy_points, 0, 1000);
    archive_int(archive, "thrift", &result->thrift_points, 0, 1000);
    archive_number(archive, "offset_m", &result->offset_m, 0, 1e12);
    archive_number(archive, "fuel_used_kg", &result->fuel_used_kg, -1e12, 1e12);
}

static void describe_state(Archive document, Game *game) {
    const Archive archive = archive_object(document, "state");
    const Sites *sites = game->landscape.sites;
    describe_flight(archive, &game->flight);
    archive_name(archive, "target", &game->target, NAME_TABLE(sites->pads, sites->pad_count));
    archive_number(archive, "epoch_s", &game->epoch_s, -LONGEST_S, LONGEST_S);
    archive_number(archive, "skipped_s", &game->skipped_s, 0, LONGEST_S);
    archive_number(archive, "start_fuel_kg", &game->start_fuel_kg, 0, 1e12);
    if (game->career) snapshot_career(archive_object(archive, "career"), game->career, sites);
    if (archive.pass->mode == ARCHIVE_HASH) return;
    archive_bool(archive, "paused", &game->paused);
    archive_bool(archive, "aided", &game->aided);
    describe_result(archive, &game->result);
}

/* Only loading writes through the pointer. */
static Game *describable(const Game *game) { return (Game *)game; }

uint64_t snapshot_hash(const Game *game) {
    ArchivePass pass = {ARCHIVE_HASH};
    describe_state((Archive){&pass}, describable(game));
    return pass.hash;
}

void snapshot_save(const Game *game, cJSON *document) {
    const Archive archive = {&(ArchivePass){ARCHIVE_SAVE}, document};
    Footing footing = footing_of(game);
    describe_setup(archive, &describable(game)->setup);
    describe_footing(archive, &footing);
    describe_state(archive, describable(game));
}

bool snapshot_check_exact(cJSON *document, const Game *game, Error *error) {
    const Footing now = footing_of(game);
    Footing then = {0};
    describe_footing((Archive){&(ArchivePass){ARCHIVE_LOAD}, document}, &then);
    if (then.simulation != now.simulation)
        return error_set(error, "it was flown on version %d of the simulation, and this is version %d",
                         then.simulation, now.simulation);
    if (then.terrain != now.terrain)
        return error_set(error, "it was flown on other terrain: %s",
                         then.detail == now.detail ? "give the same --terrain packs, or install them"
                         : then.detail             ? "give --detail on"
                                                   : "give --detail off");
    return true;
}

/* A save from another release may lack some. */
static bool has_every_flight_field(const cJSON *document) {
    const cJSON *flight = cJSON_GetObjectItem(cJSON_GetObjectItem(document, "state"), "flight");
    for (int field = 0; field < flight_field_count(); field++)
        if (cJSON_GetArraySize(cJSON_GetObjectItemCaseSensitive(flight, flight_field_name(field))) !=
            flight_field_length(field))
            return false;
    return true;
}

static void regain_footing(Game *game, double agl_m) {
    Flight *flight = &game->flight;
    Career *career = game->career;
    flight_set_clearance(&game->physics, flight, fmax(agl_m, 0));
    if (career && career->pad != NONE && game_pad(game) != career->pad) {
        const Pad *pad = &game->landscape.sites->pads[career->pad];
        flight_park(&game->physics, flight, pad->direction, pad->heading_rad);
    }
    for (int i = 0; career && i < career->crate_count; i++) {
        Crate *crate = &career->crates[i];
        const double ground_m =
            game->physics.body.radius_m + physics_ground_m(&game->physics, crate->position);
        if (!crate->falling) crate->position = vec3_scale(vec3_unit(crate->position), ground_m);
    }
    /* The autopilot's plan was made for the old ground. */
    Error error;
    const AutopilotTask task = flight->autopilot.task;
    flight->autopilot = (Autopilot){0};
    if (task != AUTOPILOT_OFF && !orders_autopilot(game, task, "", &error))
        autopilot_land(&game->physics, flight, &error);
}

Game *snapshot_load(cJSON *document, const TerrainOptions *terrain, Error *error) {
    ArchivePass pass = {ARCHIVE_LOAD};
    const Archive archive = {&pass, document};
    GameSetup setup = {.relief = 1, .tuned = true, .tuning = tuning_default()};
    Footing footing = {0};
    describe_setup(archive, &setup);
    describe_footing(archive, &footing);
    Game *game = archive_check(&pass, error) ? game_open(&setup, terrain, error) : NULL;
    if (!game) return NULL;
    describe_state(archive, game);
    if (!archive_check(&pass, error)) {
        game_close(game);
        return NULL;
    }
    if (game->career) ledger_fit_craft(game);
    Error difference;
    if (!snapshot_check_exact(document, game, &difference) || !has_every_flight_field(document))
        regain_footing(game, footing.agl_m);
    game->messages.count = 0;
    telemetry_start(&game->telemetry, &game->flight);
    game_cue(game, CUE_RESET);
    return game;
}
