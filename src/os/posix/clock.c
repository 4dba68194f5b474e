#include "os/clock.h"

static double read_s(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double clock_now_s(void) { return read_s(CLOCK_MONOTONIC); }
double clock_unix_s(void) { return read_s(CLOCK_REALTIME); }
double clock_thread_s(void) { return read_s(CLOCK_THREAD_CPUTIME_ID); }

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
