/* All the data that a flight depends on and that its save does not hold, as one hash for each part. Only
 * figures and the names that commands use count: prose, comments and colours do not. */
#pragma once

#include "base/archive.h"
#include "sim/vehicle.h"

typedef enum {
    PART_TERRAIN,
    PART_GAZETTEER,
    PART_CRAFT,
    PART_BODY,
    PART_BASES,
    PART_ECONOMY,
    PART_COUNT
} FingerprintPart;

typedef struct {
    int simulation; /* FLIGHT_VERSION */
    bool detail;
    uint64_t parts[PART_COUNT];
} Fingerprint;

Fingerprint fingerprint_of(const Vehicle *vehicle);
void fingerprint_describe(Archive archive, Fingerprint *fingerprint);
/* Fails, saying what differs. */
bool fingerprint_check(const Fingerprint *then, const Fingerprint *now, Error *error);
