/* Handlers for calls that make threads and processes, or wait in the kernel for them. */
#ifndef WRAP_THREADS_H
#define WRAP_THREADS_H

#include "wrap/call.h"
#include "wrap/real.h"

#include <linux/futex.h>
#include <sched.h>
#include <stdlib.h>

WRAPPER_INLINE struct call begin_wait_on(enum family family, void *object)
{
    struct call call = begin(family);
    call.object = object;
    return call;
}

WRAPPER_INLINE struct call begin_futex(void *word, int operation)
{
    enum { LOCK_PI2 = 13 };
    int command = operation & FUTEX_CMD_MASK;
    bool waits = command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET ||
                 command == FUTEX_WAIT_REQUEUE_PI || command == FUTEX_LOCK_PI ||
                 command == LOCK_PI2;
    struct call call = waits ? begin_wait_on(FAMILY_FUTEX, word) : begin_uncounted();
    /* The program may be half-way through a lock of its own, or have just been given one. */
    if (command != FUTEX_WAIT && command != FUTEX_WAIT_BITSET)
        call.needs &= ~NEED(OVERFLOW);
    return call;
}

WRAPPER_INLINE bool shares_thread_storage(int flags)
{
    return (flags & (CLONE_VM | CLONE_VFORK | CLONE_SETTLS)) == (CLONE_VM | CLONE_VFORK);
}

WRAPPER_INLINE struct call begin_clone(int flags)
{
    struct call call = begin_uncounted();
    if (shares_thread_storage(flags))
        thread_lend_to_child();
    return call;
}

WRAPPER_INLINE void cloned(int flags)
{
    if (shares_thread_storage(flags))
        thread_take_back();
}

WRAPPER_INLINE struct call begin_create(thread_function **function, void **argument)
{
    struct call call = begin_uncounted();
    if ((call.needs & NEED(WHATIF)) &&
        (call.object = whatif_prepare_thread(call.block, *function, *argument))) {
        *function = whatif_run_thread;
        *argument = call.object;
    }
    return call;
}

WRAPPER_INLINE void thread_created(const struct call *call, int result)
{
    count_if(call, COUNTER_THREADS_CREATED, result == 0);
    if (result != 0 && call->object)
        free(call->object);
}

/* No event times a wait for a child process, but a what-if delay must not be paid on top of it. */
WRAPPER_INLINE struct call awaiting_child(struct call call)
{
    if (call.needs & NEED(WHATIF))
        call.start = clock_ticks();
    return call;
}

WRAPPER_INLINE void child_awaited(const struct call *call)
{
    if (call->needs & NEED(WHATIF))
        whatif_after_child(call->block, clock_ticks() - call->start);
}

#endif
