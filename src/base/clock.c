#include "base/clock.h"

#define NS_PER_SECOND 1000000000

#ifdef _WIN32

#include <windows.h>

int64_t pel_clock_ns(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    /* Whole seconds are taken out first, or the product would overflow within the hour. */
    int64_t seconds = ticks.QuadPart / rate.QuadPart;
    return seconds * NS_PER_SECOND + ticks.QuadPart % rate.QuadPart * NS_PER_SECOND / rate.QuadPart;
}

#else

#include <time.h>

int64_t pel_clock_ns(void) {
    struct timespec now = {0};
    /* Zephyr's headers may name the clock in a firmware that leaves out the function. */
#if defined(CLOCK_MONOTONIC) && !defined(__ZEPHYR__)
    clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return (int64_t)now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

#endif
