/* The record of each lock, condition, barrier and semaphore, and of the waits for it. */
#ifndef CORE_LOCK_RECORDS_H
#define CORE_LOCK_RECORDS_H

#include "core/hash.h"
#include "core/locations.h"
#include "core/tables.h"

#pragma GCC visibility push(hidden)

/* Returns the lock's own record, or else its stack's group, or else 0. */
uint32_t lock_add(const struct thread_block *block, const void *address, enum family family,
                  uint32_t stack, bool waited);

/* The next use of the address is of a new object. */
void lock_destroy(const void *address);

/* Returns whether the record is now the lock's for good, so that others may refer to it. */
bool lock_add_wait(const struct thread_block *block, uint32_t lock, uint32_t stack,
                   uint32_t holder_stack, uint64_t ticks);

#pragma GCC visibility pop

/* The locks of one page lie together in the index, or each of many would miss the CPU's caches. */
WRAPPER_INLINE uint64_t lock_key(const void *address)
{
    enum { PAGE_BITS = 12, SHARED_BITS = 5 };
    uint64_t offset = (uintptr_t)address % (1 << PAGE_BITS);
    return hash_word(address_space, (uintptr_t)address >> PAGE_BITS) + (offset >> SHARED_BITS) +
           (offset << (64 - SHARED_BITS));
}

WRAPPER_INLINE bool lock_is_current(const struct lock_record *record, enum family family)
{
    return likely(__atomic_load_n(&record->state, __ATOMIC_ACQUIRE) == LOCK_LIVE &&
                  record->family == family && record->unloadings == (uint8_t)unloadings);
}

/* Returns 0 if it has no record yet. */
WRAPPER_INLINE uint32_t lock_find(const void *address, enum family family)
{
    uint32_t lock = table_find(TABLE_OF(locks), lock_key(address));
    return lock_is_current(&records->locks[lock], family) ? lock : 0;
}

/* The site alone says little when it is inside std::mutex. So a lock gets the whole stack while it
 * is young, when it passes to another thread, and once it has been fought over. */
WRAPPER_INLINE bool lock_wants_stack(const struct lock_record *lock, uint32_t frame)
{
    enum { YOUNG_ACQUISITIONS = 16, THREAD_STACK_SHIFT = 20 };
    return unlikely(lock->flags || lock->acquisitions <= YOUNG_ACQUISITIONS ||
                    (frame ^ lock->holder_frame) >> THREAD_STACK_SHIFT);
}

WRAPPER_INLINE uint32_t lock_known_stack(const struct lock_record *lock, const void *site,
                                         uint32_t frame)
{
    return lock->holder_site == (uintptr_t)site && lock->holder_frame == frame ? lock->holder_stack
                                                                               : 0;
}

WRAPPER_INLINE void lock_set_holder(struct lock_record *lock, const void *site, uint32_t frame,
                                    uint32_t stack)
{
    lock->holder_stack = stack;
    lock->holder_site = (uintptr_t)site;
    lock->holder_frame = frame;
}

#endif
