/* The life of one wrapped call: counted on entry, timed on return, and then shown to the seam. */
#ifndef WRAP_CALL_H
#define WRAP_CALL_H

#include "core/clock.h"
#include "core/overflow.h"
#include "core/threads.h"

#include <fcntl.h>

/* It lives in registers: every function that takes its address is inlined. */
struct call {
    struct thread_block *block;
    needs_t needs;
    enum family family;
    bool is_timed;
    uint64_t start;
    uint64_t ticks;

    /* What it works on. A path is relative to the descriptor. */
    int descriptor;
    const char *path;
    void *object;

    /* For a transfer: the rows that it is counted in besides ROW_ALL, and whether it was not ready.
     */
    enum row row;
    bool is_receive;
    bool is_contended;

    uint64_t closing; /* how many descriptors it will close */
};

#pragma GCC visibility push(hidden)

/* Calls from here are not counted, while NEED(OWN_CODE) is on. */
extern struct code_range {
    uintptr_t start;
    uintptr_t size;
} own_code;

#pragma GCC visibility pop

#define CALL_SITE __builtin_return_address(0)

WRAPPER_INLINE void count(const struct call *call, int counter, uint64_t amount)
{
    add_to(&call->block->counters[counter], amount);
}

WRAPPER_INLINE void count_if(const struct call *call, int counter, bool condition)
{
    if (condition)
        count(call, counter, 1);
}

WRAPPER_INLINE void discard(struct call *call)
{
    call->block = &discarded;
    call->needs = 0;
}

WRAPPER_INLINE struct call begin_uncounted(void)
{
    struct thread thread = this_thread();
    struct call call = {
        .block = thread.block, .needs = thread.needs, .family = FAMILY_NONE, .descriptor = -1
    };
    if (unlikely(call.needs & NEED(OWN_CODE)) &&
        (uintptr_t)CALL_SITE - own_code.start < own_code.size)
        discard(&call);
    return call;
}

WRAPPER_INLINE struct call begin_counted(enum counter counter)
{
    struct call call = begin_uncounted();
    count(&call, counter, 1);
    return call;
}

WRAPPER_INLINE int total_of(enum family family)
{
    return family < FAMILY_MUTEX ? COUNTER_IO_TICKS : COUNTER_SYNC_TICKS;
}

/* This clock stands still during other calls that go into the same total, such as the seek inside
 * fopen or a signal handler's write. That counts each nanosecond once. */
WRAPPER_INLINE uint64_t call_clock(const struct call *call)
{
    uint64_t nested = call->family < FAMILY_POLL
                          ? load_counter(&call->block->counters[total_of(call->family)])
                          : 0;
    return clock_ticks() - nested;
}

WRAPPER_INLINE void start_clock(struct call *call)
{
    call->is_timed = call->needs >> TIME_SHIFT >> call->family & 1;
    if (call->is_timed)
        call->start = call_clock(call);
}

WRAPPER_INLINE void stop_clock(struct call *call)
{
    if (!call->is_timed)
        return;
    /* CPUs' counters can differ by a few ticks. */
    int64_t ticks = (int64_t)(call_clock(call) - call->start);
    call->ticks = likely(ticks > 0) ? (uint64_t)ticks : 0;
    count(call, FAMILY_COUNTER(call->family, FIELD_TICKS), call->ticks);
    if (call->family < FAMILY_POLL)
        count(call, total_of(call->family), call->ticks);
}

WRAPPER_INLINE void enter_family(struct call *call, enum family family)
{
    call->family = family;
    count(call, FAMILY_COUNTER(family, FIELD_CALLS), 1);
    start_clock(call);
}

WRAPPER_INLINE struct call begin_at(enum family family, int descriptor, const char *path)
{
    struct call call = begin_uncounted();
    call.descriptor = descriptor;
    call.path = path;
    enter_family(&call, family);
    return call;
}

WRAPPER_INLINE struct call begin(enum family family)
{
    return begin_at(family, -1, NULL);
}

WRAPPER_INLINE struct call begin_on(enum family family, int descriptor)
{
    return begin_at(family, descriptor, NULL);
}

WRAPPER_INLINE struct call begin_path(enum family family, const char *path)
{
    return begin_at(family, AT_FDCWD, path);
}

WRAPPER_INLINE bool owes_overflow(const struct call *call)
{
    return unlikely(call->needs & NEED(OVERFLOW)) && overflow_is_due(call->block);
}

/* The seam, where all that is not counting happens. */
WRAPPER_INLINE void end(const struct call *call)
{
    if (owes_overflow(call))
        overflow_deliver(call->block, CALL_SITE);
}

#endif
