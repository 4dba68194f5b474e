/* A slung load is unharmed by a blow up to the first speed, and destroyed by one at the second. */
#pragma once

#define SLING_GENTLE_M_S 1.5
#define SLING_RUINOUS_M_S 7.0
