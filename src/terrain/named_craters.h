/* Gazetteer craters that the measured data is too coarse to hold, shaped at their true place and size. */
#pragma once

#include "terrain/landform.h"

typedef struct {
    int count;
} NamedCraters;
