#include "os/clock.h"

#include <stdatomic.h>
#include <stdint.h>

#include "os/windows/win32.h"

#include <intrin.h>

#define TICKS_PER_S 1e7 /* of a FILETIME */
#define FROM_1601_TO_1970_S 11644473600.0
#define COUNTING_S 0.002            /* gives the rate of cycles to a part in ten thousand */
enum { HIGH_RESOLUTION_TIMER = 2 }; /* MinGW's headers lack it */

static double seconds_in(FILETIME time) {
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / TICKS_PER_S;
}

double clock_now_s(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

double clock_unix_s(void) {
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return seconds_in(now) - FROM_1601_TO_1970_S;
}

/* Of the time stamp counter, which is steady. Every thread keeps the first that is found. */
static double cycles_per_s(void) {
    static _Atomic double rate;
    if (rate > 0) return rate;
    const double start_s = clock_now_s();
    const uint64_t start = __rdtsc();
    while (clock_now_s() < start_s + COUNTING_S) continue;
    const double cycles = (double)(__rdtsc() - start);
    atomic_compare_exchange_strong(&rate, &(double){0}, cycles / (clock_now_s() - start_s));
    return rate;
}

/* A thread's times move in steps of 16 ms, a whole frame; but Wine does not count its cycles. */
double clock_thread_s(void) {
    ULONG64 cycles = 0;
    if (QueryThreadCycleTime(GetCurrentThread(), &cycles) && cycles > 0)
        return (double)cycles / cycles_per_s();
    FILETIME created, ended, kernel, user;
    GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
    return seconds_in(kernel) + seconds_in(user);
}

/* Sleep() too waits for the next step of 16 ms. */
void clock_sleep_s(double seconds) {
    if (seconds <= 0) return;
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    const LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(seconds * TICKS_PER_S)};
    if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)(1000 * seconds));
    if (timer) CloseHandle(timer);
}

struct tm clock_local_time(time_t moment) {
    struct tm fields;
    /* The C library has no times before 1970, and strftime() would refuse what it leaves. */
    return localtime_s(&fields, &moment) == 0 ? fields : (struct tm){.tm_mday = 1, .tm_year = 70};
}
