/* The clock that times calls: the CPU's counter where the kernel trusts it, else clock_gettime. */
#ifndef FORMAT_CLOCK_H
#define FORMAT_CLOCK_H

#include "format/events.h"
#include "format/machine.h"

#pragma GCC visibility push(hidden)

/* Odd if ticks are the CPU's, and 0 before clock_prepare. One word, so that it is set at once. */
extern tick_scale_t clock_scale;

/* Chooses and calibrates the clock, once. It must precede any timing. */
void clock_prepare(void);
uint64_t monotonic_nsec(void);

#pragma GCC visibility pop

WRAPPER_INLINE uint64_t clock_ticks(void)
{
    return likely(clock_scale & 1) ? cycle_counter() : monotonic_nsec();
}

#endif
