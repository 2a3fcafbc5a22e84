/* The system's monotonic clock. */
#ifndef PEL_BASE_CLOCK_H
#define PEL_BASE_CLOCK_H

#include <stdint.h>

/* Nanoseconds since some fixed moment. It is always 0 on a system that has no such clock. */
int64_t pel_clock_ns(void);

#endif
