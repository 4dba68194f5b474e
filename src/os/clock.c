#include "os/clock.h"

double clock_now_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void clock_sleep_s(double seconds) {
    if (seconds <= 0) return;
    const time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

struct tm clock_local_time(time_t moment) {
    struct tm fields = {0};
    localtime_r(&moment, &fields);
    return fields;
}
