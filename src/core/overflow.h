/* Calls a set's handler once for each threshold that its events cross. */
#ifndef CORE_OVERFLOW_H
#define CORE_OVERFLOW_H

#include "core/event_set.h"

#pragma GCC visibility push(hidden)

void overflow_configure(struct iosync_set *set, const int *thresholds,
                        iosync_overflow_handler *handler);
void overflow_arm(struct iosync_set *set);

/* Whether one is due. It never is inside a handler, which is not entered twice. */
bool overflow_check(const struct thread_block *block);

/* The caller must hold no lock, and be inside no stream, that the program's call did not hold. */
void overflow_deliver(struct thread_block *block, void *call_site);

#pragma GCC visibility pop

/* False only if none would be due with `amount` more on any counter. */
WRAPPER_INLINE bool overflow_may_come_with(const struct thread_block *block, uint64_t amount)
{
    return unlikely(block->counters[block->watched_counter] + amount >= block->watched_deadline);
}

WRAPPER_INLINE bool overflow_is_due(const struct thread_block *block)
{
    return overflow_may_come_with(block, 0) && overflow_check(block);
}

#endif
