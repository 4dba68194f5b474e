/* What a career holds of its fleet. Ask about it through career/fleet.h, and change it through hangar.h and
 * fuel.h. A craft, a paint and an upgrade are each an index of the economy's. */
#pragma once

#include "flight/tuning/tuning.h"
#include "sim/career/economy.h"

typedef enum { TENURE_NONE, TENURE_LENT, TENURE_OWNED } Tenure;

typedef struct {
    Tenure tenure;
    bool parts[UPGRADE_MAX];
    int paint;
    double wear;   /* of the legs: 0 is new, and 1 is worn out */
    Tuning tuning; /* of its autopilot; that of the craft being flown is in the vehicle's physics */
} FleetCraft;

typedef enum {
    FUEL_AUTO, /* enough for where the craft is bound, and a reserve */
    FUEL_FULL,
    FUEL_AMOUNT, /* for one departure */
} FuelOrder;

typedef struct {
    FuelOrder order;
    double ordered_kg; /* for FUEL_AMOUNT */
    double per_kg;     /* its price at the last departure, when the vehicle's `start_fuel_kg` was bought */
} Fuelling;

typedef struct {
    FleetCraft craft[CRAFT_MAX];
    int flown;
    double wear_in_effect;  /* that craft's, without its last landing's until it lifts off */
    bool paints[PAINT_MAX]; /* bought, for any craft */
    Fuelling fuel;
} Fleet;
