/* The arithmetic of virtual speedups.
 *
 * A thread's virtual time is the real time less its `delay`. Making its work faster raises its
 * delay at no cost, and the common delay with it. Every other thread must then raise its own by
 * standing still. Before a thread can affect another it has caught up, so both agree on the time.
 */
#ifndef CORE_DELAYS_H
#define CORE_DELAYS_H

#include "format/machine.h"
#include "format/records.h"

static inline uint64_t delay_owed(const uint64_t *own, const uint64_t *common)
{
    int64_t owed = (int64_t)(load_counter(common) - load_counter(own));
    return owed > 0 ? (uint64_t)owed : 0;
}

/* The thread spent `ticks` on the target. Threads that do so at the same time gain it side by side,
 * so the common delay is the highest of theirs, not the sum. */
static inline void delay_gain(uint64_t *own, uint64_t *common, uint64_t ticks, uint32_t speedup)
{
    add_to(own, ticks * speedup / FULL_SPEEDUP);
    RAISE_TO(common, load_counter(own));
}

/* The thread waited `ticks` for another, which had caught up before it let this one go. So the wait
 * stood in for delay, but for no more than it lasted: with the speedup, the thread might have
 * arrived to find nothing to wait for. */
static inline void delay_waited(uint64_t *own, const uint64_t *common, uint64_t ticks)
{
    uint64_t owed = delay_owed(own, common);
    add_to(own, owed < ticks ? owed : ticks);
}

#endif
