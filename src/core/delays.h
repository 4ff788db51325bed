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

/* A gain that came only at the end of a long call would turn the thread's virtual time back, and it
 * would find work done that others have virtually yet to do. So it gives notice as it starts, and
 * the common delay grows meanwhile. Too much notice does no harm, since the thread then pays too.
 *
 * A notice is one word: the rate, below what the delay would have been at time 0. The rate is less
 * than 1, or nobody could ever catch up, not even a thread that this one is waiting for. */
enum { RATE_BITS = 8, HIGHEST_RATE = FULL_SPEEDUP - FULL_SPEEDUP / 16 };
_Static_assert(FULL_SPEEDUP == 1 << RATE_BITS, "so that ticks times a rate lie above the rate");

static inline uint64_t delay_notice(uint64_t own, uint64_t now, uint32_t speedup)
{
    uint64_t rate = speedup < HIGHEST_RATE ? speedup : HIGHEST_RATE;
    return (own * FULL_SPEEDUP - now * rate) / FULL_SPEEDUP * FULL_SPEEDUP + rate;
}

static inline void delay_heed(uint64_t *common, uint64_t notice, uint64_t now)
{
    uint64_t rate = notice % FULL_SPEEDUP;
    uint64_t known = load_counter(common);
    int64_t ahead = (int64_t)(notice - rate + now * rate - known * FULL_SPEEDUP) / FULL_SPEEDUP;
    if (ahead > 0)
        RAISE_TO(common, known + (uint64_t)ahead);
}

/* The thread waited `ticks` for another, which had caught up before it let this one go. So the wait
 * stood in for delay, but for no more than it lasted: with the speedup, the thread might have
 * arrived to find nothing to wait for. */
static inline void delay_waited(uint64_t *own, const uint64_t *common, uint64_t ticks)
{
    uint64_t owed = delay_owed(own, common);
    add_to(own, owed < ticks ? owed : ticks);
}

/* What was owed for an experiment that is over would only spoil the next. */
static inline void delay_forgive(uint64_t *own, const uint64_t *forgiven)
{
    add_to(own, delay_owed(own, forgiven));
}

#endif
