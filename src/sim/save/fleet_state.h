/* A career's craft, upgrades, paints and fuel, in a save. */
#pragma once

#include "base/archive.h"
#include "sim/career/career.h"

void fleet_describe(Archive archive, Career *career);
