#include "net/protocol/state_transfer.h"

#include <string.h>

#include "net/protocol/plain.h"
#include "sim/save/state.h"
#include "sim/spawn.h"

static const DocumentFormat FORMAT = {"pilot", 1};

World *transfer_open_world(int seed, const TerrainOptions *terrain, Error *error) {
    WorldSetup setup = {.relief = 1, .seed = seed, .isolated = true};
    return scenario_source_read(&setup.source, "career", error) ? world_open(&setup, terrain, error) : NULL;
}

Vehicle *transfer_spawn(World *world, const char *pilot, Error *error) {
    const Tuning standard = tuning_default();
    return spawn_vehicle(world, &(VehicleSetup){pilot, .tuning = &standard}, error);
}

/* cJSON finds a key in any letter case, and an object may have it twice. */
static void remove_all(cJSON *object, const char *key) {
    while (cJSON_HasObjectItem(object, key)) cJSON_DeleteItemFromObject(object, key);
}

static void move_bases(cJSON *from, cJSON *to) {
    cJSON *founded = cJSON_DetachItemFromObject(from, "founded");
    remove_all(to, "founded");
    if (founded) cJSON_AddItemToObject(to, "founded", founded);
}

static void strip(cJSON *saved) {
    move_bases(cJSON_GetObjectItem(saved, "setup"), saved);
    remove_all(saved, "setup");
}

bool transfer_pack(const Vehicle *vehicle, ByteQueue *state, Error *error) {
    cJSON *document = document_new(FORMAT);
    state_save(vehicle, document);
    strip(document);
    size_t size = 0;
    SCOPED char *bytes = document_pack(document, &size, error);
    if (bytes) queue_add(state, bytes, size);
    return bytes;
}

static bool check_plain(const cJSON *document, Error *error) {
    return plain_json(document) || error_set(error, "damaged: it has control characters");
}

cJSON *transfer_unpack(ByteSpan state, FoundedBases *founded, Error *error) {
    cJSON *document = document_unpack(state.data, state.size, FORMAT, error);
    ArchivePass pass = {ARCHIVE_LOAD};
    memset(founded, 0, sizeof *founded);
    founded_describe((Archive){&pass, document}, founded);
    if (document && check_plain(document, error) && archive_check(&pass, error)) return document;
    cJSON_Delete(document);
    return NULL;
}

Vehicle *transfer_restore(World *world, const char *pilot, cJSON *document, Error *error) {
    Vehicle *vehicle = transfer_spawn(world, pilot, error);
    if (!vehicle || state_restore(world, vehicle->id, document, error)) return vehicle;
    spawn_remove(world, vehicle->id);
    return NULL;
}

static uint64_t hash_bases(FoundedBases founded) {
    ArchivePass pass = {ARCHIVE_HASH};
    founded_describe((Archive){&pass}, &founded);
    return pass.hash;
}

bool transfer_same_bases(const FoundedBases *a, const FoundedBases *b) {
    return hash_bases(*a) == hash_bases(*b);
}

void transfer_strip_replay(cJSON *recording) { strip(cJSON_GetObjectItem(recording, "start")); }

/* cJSON's own printing drops the last digit of some numbers. */
static void keep_digits(cJSON *node) {
    for (cJSON *child = node->child; child; child = child->next) keep_digits(child);
    if (!cJSON_IsNumber(node) || !isfinite(node->valuedouble)) return;
    node->type = cJSON_Raw;
    node->valuestring = memory_format("%.17g", node->valuedouble);
}

bool transfer_complete_replay(cJSON *recording, const Vehicle *vehicle, Error *error) {
    cJSON *start = cJSON_GetObjectItem(recording, "start");
    if (!cJSON_IsObject(start)) return error_set(error, "damaged: it has no start");
    remove_all(start, "setup");
    if (!check_plain(recording, error)) return false;
    keep_digits(start);
    SCOPED_JSON cJSON *own = cJSON_CreateObject();
    state_save(vehicle, own);
    cJSON *setup = cJSON_DetachItemFromObject(own, "setup");
    move_bases(start, setup);
    cJSON_AddItemToObject(start, "setup", setup);
    return true;
}
