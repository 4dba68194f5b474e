/* Wall-clock time, for pacing and measuring. The simulation never reads it. */
#pragma once

#include <time.h>

double clock_now_s(void);    /* monotonic, from an arbitrary start */
double clock_unix_s(void);   /* since 1970 began */
double clock_thread_s(void); /* the processor time that the calling thread has used */
void clock_sleep_s(double seconds);
struct tm clock_local_time(time_t moment); /* in the user's time zone */
