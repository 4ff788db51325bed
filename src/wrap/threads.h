/* Handlers for calls that make threads and processes, or wait in the kernel for them. */
#ifndef WRAP_THREADS_H
#define WRAP_THREADS_H

#include "wrap/call.h"

#include <linux/futex.h>
#include <sched.h>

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

WRAPPER_INLINE struct call begin_clone(int flags)
{
    struct call call = begin_uncounted();
    if ((flags & (CLONE_VM | CLONE_VFORK | CLONE_SETTLS)) == (CLONE_VM | CLONE_VFORK))
        thread_lend_to_child();
    return call;
}

#endif
