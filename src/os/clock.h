/* Wall-clock time, for pacing and measuring. The simulation never reads it. */
#pragma once

double clock_now_s(void); /* monotonic, from an arbitrary start */
void clock_sleep_s(double seconds);
