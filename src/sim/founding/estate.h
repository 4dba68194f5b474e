/* What a career keeps of its pilot's building. The bases themselves are the world's; see bases.h. */
#pragma once

#include "base/archive.h"
#include "sim/sites/sites.h"

typedef enum {
    ESTATE_IDLE,
    ESTATE_CLAIMED,   /* `base` is to be founded where the craft stands */
    ESTATE_ORDERED,   /* `module` has been paid for, and is yet to be set down at `base` */
    ESTATE_DELIVERED, /* it has been, and is to stand once the craft is still */
    ESTATE_STAGES
} EstateStage;

typedef struct {
    EstateStage stage;
    char base[NAME_SIZE], module[NAME_SIZE];
    double deposit; /* paid for a module that does not stand yet; it counts toward the next order */
} Estate;

void estate_describe(Archive career, Estate *estate);
