/* The life of one wrapped call: counted on entry, timed on return, and then shown to the seam. */
#ifndef WRAP_CALL_H
#define WRAP_CALL_H

#include "core/overflow.h"
#include "core/phases.h"
#include "core/recorder.h"
#include "core/threads.h"
#include "core/whatif.h"
#include "format/clock.h"

#include <errno.h>
#include <fcntl.h>

/* It lives in registers: every function that takes its address is inlined. */
struct call {
    struct thread_block *block;
    needs_t needs;
    void *site; /* the return address in the program */
    enum family family;
    bool is_timed;
    uint64_t start;
    uint64_t ticks;
    uint64_t ended_at;

    /* What it works on. A path is relative to the descriptor. */
    int descriptor;
    const char *path;
    void *object;
    const void *link_status;

    /* For a transfer: the rows that it is counted in besides ROW_ALL, and whether it was not ready.
     */
    enum row row;
    bool is_receive;
    bool is_contended;

    int64_t offset;

    uint64_t closing;      /* how many descriptors it will close */
    uint32_t file;         /* the record of the one that it closes */
    uint32_t holder_stack; /* of the mutex that it waits for */
};

#pragma GCC visibility push(hidden)

/* Calls from here are not counted. NEED(OWN_CODE) is on if it is not empty. */
extern struct code_range {
    uintptr_t start;
    uintptr_t size;
} own_code;

#pragma GCC visibility pop

#define NEEDS_OF_SEAM (NEED(RECORD) | NEED(OVERFLOW))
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

WRAPPER_INLINE bool is_own_code(const void *site)
{
    return (uintptr_t)site - own_code.start < own_code.size;
}

WRAPPER_INLINE struct call begin_from(void *site)
{
    struct thread thread = this_thread();
    struct call call = { .block = thread.block,
                         .needs = thread.needs,
                         .site = site,
                         .family = FAMILY_NONE,
                         .descriptor = -1,
                         .offset = AT_POSITION };
    if (unlikely(call.needs & (NEED(OWN_CODE) | NEEDS_BEFORE_CALL))) {
        if (is_own_code(site))
            discard(&call);
        else if (call.needs & NEEDS_BEFORE_CALL)
            thread_before_call(call.block, call.needs);
    }
    return call;
}

WRAPPER_INLINE struct call begin_uncounted(void)
{
    return begin_from(CALL_SITE);
}

WRAPPER_INLINE struct call begin_counted(enum counter counter)
{
    struct call call = begin_uncounted();
    count(&call, counter, 1);
    return call;
}

enum { NO_TOTAL = -1 };

WRAPPER_INLINE int total_of(enum family family)
{
    if (family >= FAMILY_POLL)
        return NO_TOTAL;
    return family < FAMILY_MUTEX ? COUNTER_IO_TICKS : COUNTER_SYNC_TICKS;
}

/* A call's time leaves out that of others inside it that go into the same total, such as the seek
 * in fopen or a signal handler's write. That counts each nanosecond once. */
WRAPPER_INLINE uint64_t total_so_far(const struct call *call)
{
    int total = total_of(call->family);
    return total == NO_TOTAL ? 0 : load_counter(&call->block->counters[total]);
}

WRAPPER_INLINE void start_clock(struct call *call)
{
    call->is_timed = call->needs >> TIME_SHIFT >> call->family & 1;
    if (!call->is_timed)
        return;
    if (unlikely(call->needs & NEED(WHATIF)))
        whatif_before_timing(call->block, call->family, call->descriptor);
    call->start = clock_ticks() - total_so_far(call);
}

WRAPPER_INLINE bool phase_has_ended(const struct call *call)
{
    return unlikely(__atomic_load_n(&call->block->needs, __ATOMIC_RELAXED) & NEED(ATTENTION));
}

WRAPPER_INLINE void stop_clock(struct call *call)
{
    if (!call->is_timed) {
        if (call->family != FAMILY_NONE && phase_has_ended(call))
            phase_settle(call->block);
        return;
    }
    uint64_t nested = total_so_far(call);
    call->ended_at = clock_ticks();
    /* CPUs' counters can differ by a few ticks. */
    int64_t ticks = (int64_t)(call->ended_at - nested - call->start);
    call->ticks = likely(ticks > 0) ? (uint64_t)ticks : 0;

    int counter = FAMILY_COUNTER(call->family, FIELD_TICKS);
    int total = total_of(call->family);
    uint64_t in_phase = call->ticks;
    if (phase_has_ended(call))
        in_phase = phase_settle_after(call->block, in_phase, counter, total);
    count(call, counter, in_phase);
    if (total != NO_TOTAL)
        count(call, total, in_phase);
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

WRAPPER_INLINE struct observation observe(const struct call *call, long result)
{
    return (struct observation){
        .block = call->block,
        .site = call->site,
        .family = call->family,
        .descriptor = call->descriptor,
        .ticks = call->ticks,
        .ended_at = call->ended_at,
        .result = result,
        .object = call->object,
        .link_status = call->link_status,
        .file = call->file,
        .holder_stack = call->holder_stack,
    };
}

/* Whether a wait ended because of another thread, rather than a deadline or a signal. */
WRAPPER_INLINE bool was_woken(enum family family, long result)
{
    if (family == FAMILY_SIGWAIT)
        return result != -1 || errno != EAGAIN;
    return family == FAMILY_BARRIER || (family < FAMILY_POLL && result == 0);
}

WRAPPER_INLINE void record_timed_call(const struct call *call, long result)
{
    if ((call->needs & NEED(WHATIF)) && call->family >= FAMILY_MUTEX &&
        was_woken(call->family, result))
        whatif_after_waking(call->block, call->ticks);
    if ((call->needs & NEED(WHATIF)) && call->family == FAMILY_POLL && result > 0)
        whatif_after_polling(call->block, call->ticks);
    struct observation observation = observe(call, call->object ? 0 : result);
    if (call->object) {
        record_lock(&observation, true);
    } else {
        observation.path = call->path;
        record_call(&observation);
    }
}

WRAPPER_INLINE void deliver_overflow(const struct call *call)
{
    if (owes_overflow(call))
        overflow_deliver(call->block, call->site);
}

/* The seam, where what is not counting happens. Transfers and locks have more to tell the recorder,
 * and do so themselves. */
WRAPPER_INLINE void end(const struct call *call, long result)
{
    if (likely(!(call->needs & NEEDS_OF_SEAM)))
        return;
    if ((call->needs & NEED(RECORD)) && call->is_timed && call->family > FAMILY_WRITE)
        record_timed_call(call, result);
    deliver_overflow(call);
}

#endif
