/* Handlers for locks, which are tried first and timed only if they are taken. */
#ifndef WRAP_LOCKS_H
#define WRAP_LOCKS_H

#include "core/holding.h"
#include "core/lock_records.h"
#include "wrap/call.h"
#include "wrap/mutex_internals.h"
#include "wrap/real.h"

#include <errno.h>

enum lock_kind { KIND_MUTEX, KIND_C11_MUTEX, KIND_READ, KIND_WRITE, KIND_SPIN, KIND_SEMAPHORE };

/* How a function goes about it. */
enum lock_way {
    WAY_TRY,
    WAY_REFUSE, /* its arguments are invalid */
    WAY_WAIT,
    WAY_CANCELLABLE, /* it acts on a pending cancellation, even if the lock is free */
};

enum { C11_BUSY = 1, C11_ERROR = 2, C11_TIMED_OUT = 4, NOT_DECIDED = -2 };

WRAPPER_INLINE enum lock_way if_clock_valid(clockid_t clock, enum lock_way way)
{
    return clock == CLOCK_REALTIME || clock == CLOCK_MONOTONIC ? way : WAY_REFUSE;
}

WRAPPER_INLINE enum lock_way if_deadline_valid(const struct timespec *deadline, enum lock_way way)
{
    /* A read-write lock takes NULL for no deadline. */
    return !deadline || (deadline->tv_nsec >= 0 && deadline->tv_nsec < NSEC_PER_SEC) ? way
                                                                                     : WAY_REFUSE;
}

WRAPPER_INLINE bool is_mutex(enum lock_kind kind)
{
    return kind <= KIND_C11_MUTEX;
}

WRAPPER_INLINE enum family family_of(enum lock_kind kind)
{
    static const enum family families[] = { FAMILY_MUTEX,  FAMILY_MUTEX, FAMILY_RWLOCK,
                                            FAMILY_RWLOCK, FAMILY_SPIN,  FAMILY_SEM };
    return families[kind];
}

WRAPPER_INLINE void count_lock_call(struct thread_block *block, enum lock_kind kind)
{
    int counter = FAMILY_COUNTER(family_of(kind), FIELD_CALLS);
    add_to(&block->counters[kind == KIND_WRITE ? COUNTER_RWLOCK_WRITE_CALLS : counter], 1);
}

WRAPPER_INLINE struct call begin_lock(enum lock_kind kind, void *lock, void *site)
{
    struct call call = begin_from(site);
    call.family = family_of(kind);
    call.object = lock;
    count_lock_call(call.block, kind);
    return call;
}

/* The same in a wrapper and in a function that it jumps to. */
#define CALLER_FRAME ((uint32_t)(uintptr_t)__builtin_dwarf_cfa())

/* What winning a free lock takes. */
struct shortcut {
    struct thread_block *block; /* NULL if it takes more than counting */
    struct lock_record *record; /* under the recorder, where to count it too */
};

WRAPPER_INLINE struct shortcut recorded_shortcut(struct thread_block *block, void *mutex)
{
    const struct shortcut none = { NULL, NULL };
    if (unlikely(!block->recorder || block->is_paused ||
                 (mutex_kind(mutex) & (MUTEX_ROBUST | MUTEX_HAS_CEILING))))
        return none;
    /* A signal handler may put this mutex in, or another, so the address is read on both sides. */
    const volatile struct known_mutex *known = known_mutex_at(block->recorder, mutex);
    if (unlikely(known->address != mutex))
        return none;
    struct lock_record *record = known->record;
    if (unlikely(known->address != mutex || !lock_is_current(record, FAMILY_MUTEX) ||
                 lock_wants_stack(record, CALLER_FRAME)))
        return none;
    return (struct shortcut){ block, record };
}

WRAPPER_INLINE struct shortcut find_shortcut(enum lock_kind kind, enum lock_way way, void *lock)
{
    const struct shortcut none = { NULL, NULL };
    struct thread_block *block = current_block;
    needs_t needs = process_needs();
    /* Every static program has own code, so looking at the need first would cost it two jumps. */
    if (way != WAY_WAIT || unlikely(!block || !needs || is_own_code(CALL_SITE)))
        return none;
    needs |= __atomic_load_n(&block->needs, __ATOMIC_RELAXED);
    const needs_t more = NEEDS_BEFORE_CALL | NEED(HOLD);
    if (unlikely(needs & (more | NEEDS_OF_SEAM))) {
        if (unlikely((needs & more) ||
                     (unlikely(needs & NEED(OVERFLOW)) && overflow_may_come_with(block, 1))))
            return none;
        if (needs & NEED(RECORD))
            return is_mutex(kind) ? recorded_shortcut(block, lock) : none;
    }
    return is_mutex(kind) && unlikely(mutex_kind(lock) & MUTEX_ROBUST)
               ? none
               : (struct shortcut){ block, NULL };
}

WRAPPER_INLINE void count_in_record(struct lock_record *record, const void *site)
{
    add_to(&record->acquisitions, 1);
    lock_set_holder(record, site, CALLER_FRAME, lock_known_stack(record, site, CALLER_FRAME));
}

/* glibc's trylock leaves an unrecoverable robust mutex locked. A deadline in the past does not. */
static inline int try_robust_mutex(pthread_mutex_t *mutex)
{
    static const struct timespec long_ago;
    int status = REAL(pthread_mutex_timedlock)(mutex, &long_ago);
    return status == ETIMEDOUT ? EBUSY : status;
}

WRAPPER_INLINE int try_semaphore(sem_t *semaphore)
{
    int saved_errno = errno;
    if (likely(REAL(sem_trywait)(semaphore) == 0))
        return 0;
    errno = saved_errno;
    return EBUSY;
}

WRAPPER_INLINE int try_plain_lock(enum lock_kind kind, void *lock)
{
    if (is_mutex(kind))
        return REAL(pthread_mutex_trylock)(lock);
    if (kind == KIND_READ)
        return REAL(pthread_rwlock_tryrdlock)(lock);
    if (kind == KIND_WRITE)
        return REAL(pthread_rwlock_trywrlock)(lock);
    return kind == KIND_SPIN ? REAL(pthread_spin_trylock)(lock) : try_semaphore(lock);
}

/* Returns the call's result if a try settles it, and otherwise NOT_DECIDED. */
WRAPPER_INLINE int lock_at_once(struct call *call, enum lock_kind kind, enum lock_way way)
{
    call->is_contended = call->is_timed = false;
    if (way < WAY_WAIT || (is_mutex(kind) && mutex_stays_free(call->object)))
        return NOT_DECIDED;
    if (way == WAY_CANCELLABLE)
        pthread_testcancel();
    bool is_robust = is_mutex(kind) && (mutex_kind(call->object) & MUTEX_ROBUST);
    int status = is_robust ? try_robust_mutex(call->object) : try_plain_lock(kind, call->object);
    if (likely(status == 0) || status == EOWNERDEAD)
        return status;
    if (status == EBUSY) {
        call->is_contended = true;
        if (is_mutex(kind) && (call->needs & NEED(RECORD)))
            call->holder_stack = record_holder(call->object);
        start_clock(call);
    }
    return NOT_DECIDED;
}

/* The function's result as an errno value. */
WRAPPER_INLINE int lock_status(enum lock_kind kind, int result)
{
    if (likely(result == 0))
        return 0;
    if (kind == KIND_SEMAPHORE)
        return errno;
    if (kind != KIND_C11_MUTEX)
        return result;
    if (result == C11_BUSY)
        return EBUSY;
    return result == C11_TIMED_OUT ? ETIMEDOUT : EINVAL;
}

WRAPPER_INLINE void release(enum lock_kind kind, void *lock)
{
    if (is_mutex(kind))
        REAL(pthread_mutex_unlock)(lock);
    else if (kind == KIND_SPIN)
        REAL(pthread_spin_unlock)(lock);
    else if (kind == KIND_SEMAPHORE)
        REAL(sem_post)(lock);
    else
        REAL(pthread_rwlock_unlock)(lock);
}

WRAPPER_INLINE void count_attempt(struct call *call, enum lock_kind kind, enum lock_way way,
                                  int status, bool was_contended)
{
    if (unlikely(call->is_contended) && (status == EDEADLK || status == EINVAL))
        call->is_contended = false;
    if (unlikely(call->is_contended)) {
        stop_clock(call);
        if ((call->needs & NEED(WHATIF)) && status == 0)
            whatif_after_waking(call->block, call->ticks);
        count_if(call, FAMILY_COUNTER(call->family, FIELD_CONTENDED), !was_contended);
    }
    if (is_mutex(kind) && unlikely(status != 0)) {
        count_if(call, COUNTER_MUTEX_TRY_FAILED,
                 way == WAY_TRY && (status == EBUSY || status == EDEADLK));
        count_if(call, COUNTER_MUTEX_TIMEOUTS, status == ETIMEDOUT);
    }
}

/* An overflow handler may want the very lock that was just won. So the lock is let go while the
 * handler runs and then won again, which the program cannot tell from winning it later. */
WRAPPER_INLINE bool release_for_overflow(const struct call *call, enum lock_kind kind, int status)
{
    if (status != 0 || !owes_overflow(call))
        return false;
    release(kind, call->object);
    overflow_deliver(call->block, call->site);
    return true;
}

WRAPPER_INLINE void end_lock(struct call *call, enum lock_kind kind, int status)
{
    if (likely(!(call->needs & (NEED(RECORD) | NEED(HOLD) | NEED(OVERFLOW)))))
        return;
    bool is_won = status == 0 || status == EOWNERDEAD;
    if ((call->needs & NEED(RECORD)) && (is_won || call->is_contended)) {
        struct observation observation = observe(call, !is_won);
        observation.frame = CALLER_FRAME;
        record_lock(&observation, call->is_contended);
    }
    /* With the lock held, any overflow that is still owed waits for a later call. */
    if (!is_won)
        deliver_overflow(call);
    else if (is_mutex(kind) && (call->needs & NEED(HOLD)) && !mutex_is_relocked(call->object))
        holding_begin(call->block, call->object);
}

/* A static program's unlocks are all wrapped, though few events need them. */
WRAPPER_INLINE bool unlock_matters(void)
{
    const struct thread_block *block = current_block;
    return unlikely((process_needs() & NEED(WHATIF)) || (likely(block) && block->held_count));
}

WRAPPER_INLINE struct call begin_unlock(void *mutex, void *site)
{
    struct call call = begin_from(site);
    if (unlikely(call.needs & NEED(WHATIF)) && !mutex_is_relocked(mutex))
        speedups_before_unlocking(call.block, mutex);
    if (call.block->held_count && !mutex_is_relocked(mutex))
        holding_end(call.block, mutex);
    return call;
}

WRAPPER_INLINE struct call begin_condition_wait(void *condition, void *mutex)
{
    struct call call = begin_unlock(mutex, CALL_SITE);
    call.object = condition;
    enter_family(&call, FAMILY_COND);
    return call;
}

/* A thread whose wait timed out owes delay for all of it. Paying with the mutex held would stop
 * others that owe nothing, and the program cannot tell this from winning the mutex later. */
WRAPPER_INLINE bool release_for_delay(const struct call *call, void *mutex, int status)
{
    if (likely(!(call->needs & NEED(WHATIF))) || status != ETIMEDOUT ||
        !whatif_is_in_debt(call->block))
        return false;
    REAL(pthread_mutex_unlock)(mutex);
    whatif_catch_up(call->block);
    return true;
}

/* Returns the wait's result, which changes if the mutex's owner dies while a handler runs. */
WRAPPER_INLINE int condition_waited(struct call *call, enum lock_kind kind, void *mutex, int result)
{
    int status = lock_status(kind, result);
    count_if(call, COUNTER_COND_TIMEOUTS, status == ETIMEDOUT);
    struct call relock = {
        .block = call->block, .needs = call->needs, .site = call->site, .object = mutex
    };
    if (release_for_delay(call, mutex, status)) {
        uint64_t start = clock_ticks();
        status = REAL(pthread_mutex_lock)(mutex);
        whatif_after_waking(call->block, clock_ticks() - start);
    }
    status = status == ETIMEDOUT ? 0 : status;
    if (release_for_overflow(&relock, kind, status))
        status = REAL(pthread_mutex_lock)(mutex);
    call->needs &= ~NEED(OVERFLOW);
    if (unlikely(call->needs & NEED(RECORD)) && (status == 0 || status == EOWNERDEAD)) {
        relock.family = FAMILY_MUTEX;
        struct observation observation = observe(&relock, 0);
        observation.frame = CALLER_FRAME;
        record_relock(&observation);
    }
    /* A wait that refused its deadline never let the mutex go. */
    if ((call->needs & NEED(HOLD)) && status != EPERM && status != ENOTRECOVERABLE &&
        !mutex_is_relocked(mutex))
        holding_begin(call->block, mutex);
    return status == EOWNERDEAD || status == ENOTRECOVERABLE ? status : result;
}

WRAPPER_INLINE struct call begin_destroy(const volatile void *object)
{
    struct call call = begin_uncounted();
    if (call.needs & NEED(RECORD))
        lock_destroy((const void *)(uintptr_t)object);
    return call;
}

#endif
