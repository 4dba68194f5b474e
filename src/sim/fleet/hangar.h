/* The orders of the hangar, which every depot takes, but for a change of craft. They count on depot_check().
 * One that fails changes nothing. Parts and paint go on the craft being flown. */
#pragma once

#include "sim/vehicle.h"

typedef enum { WARE_CRAFT, WARE_UPGRADE, WARE_PAINT } WareKind;

/* Something that the hangar sells. */
typedef struct {
    const char *name, *about;
    double price;
    int rank;
    bool owned;
} Ware;

int hangar_count(const Economy *economy, WareKind kind);
Ware hangar_ware(const Career *career, WareKind kind, int index);
/* As depot_find_name(). */
int hangar_find(const Economy *economy, WareKind kind, const char *name, Error *error);

/* Fails, saying why, unless the pilot could buy it now. */
bool hangar_check_buy(const Career *career, WareKind kind, int index, Error *error);
bool hangar_buy_craft(Vehicle *vehicle, int craft, Error *error);
bool hangar_upgrade(Vehicle *vehicle, int upgrade, Error *error);
/* A paint is paid for once, and then goes on any craft for nothing. */
bool hangar_paint(Vehicle *vehicle, int paint, Error *error);

/* Fails, saying why, unless the pilot could change to this craft now. */
bool hangar_check_change(const Vehicle *vehicle, int craft, Error *error);
/* The cargo is moved across, and the loads on the board are sized to the new hold. */
bool hangar_change(Vehicle *vehicle, int craft, Error *error);
/* Ends a loan. If that craft is being flown, the pilot changes to the first that will do. */
bool hangar_take_back(Vehicle *vehicle, int craft, Error *error);
