/* A career's bookkeeping: the hold, tonnage and rank, the debrief and the logbook. */
#pragma once

#include "sim/vehicle.h"

/* Fails, saying why, if the hold has no room for so much more. */
bool ledger_check_room(const Career *career, double kg, Error *error);
void ledger_stow(Vehicle *vehicle, Lot lot);
Lot ledger_take_out(Vehicle *vehicle, int index);
/* Makes the craft agree with the career: which it is, its upgrades and wear, and the mass of its cargo. */
void ledger_fit_craft(Vehicle *vehicle);

/* Adds tonnage, and returns whether that brought a promotion. One that needs a check ride waits for it. */
bool ledger_credit_haul(Vehicle *vehicle, double kg);

typedef struct {
    double pay, hauled_kg;
} Earnings;

/* A debrief is opened, given its lines and closed, which settles it and enters it in the logbook. */
void ledger_open_debrief(Vehicle *vehicle, Ending ending, int pad);
void ledger_add_line(Career *career, double credits, double hauled_kg, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void ledger_close_debrief(Vehicle *vehicle);
