/* Keeps a stack of the mutexes that a thread holds. Past its capacity only their number is kept,
 * which is enough to sum their times. */
#include "core/holding.h"

#include "format/clock.h"

static void account_for_excess(struct thread_block *block, uint32_t held, uint64_t now)
{
    add_to(&block->counters[COUNTER_MUTEX_HOLD_TICKS],
           (held - HELD_CAPACITY) * (now - block->excess_held_since));
    block->excess_held_since = now;
}

/* One more than its place, or 0 if it is not listed. */
static uint32_t find_held(const struct thread_block *block, const void *mutex, uint32_t held)
{
    uint32_t place = held < HELD_CAPACITY ? held : HELD_CAPACITY;
    while (place > 0 && block->held[place - 1].mutex != mutex)
        place--;
    return place;
}

void holding_begin(struct thread_block *block, const void *mutex)
{
    uint64_t now = clock_ticks();
    uint32_t held = block->held_count;
    /* It is still listed if another thread unlocked it, or if it was initialised again. */
    uint32_t place = find_held(block, mutex, held);
    if (place > 0) {
        block->held[place - 1].since = now;
        return;
    }
    if (held < HELD_CAPACITY)
        block->held[held] = (struct held_mutex){ mutex, now };
    else
        account_for_excess(block, held, now);
    block->held_count = held + 1;
}

void holding_end(struct thread_block *block, const void *mutex)
{
    uint64_t now = clock_ticks();
    uint32_t held = block->held_count;
    uint32_t listed = held < HELD_CAPACITY ? held : HELD_CAPACITY;
    uint32_t place = find_held(block, mutex, held);
    if (place == 0 && held == listed)
        return;

    block->held_count = held - 1;
    if (held > listed)
        account_for_excess(block, held, now);
    if (place == 0)
        return;
    struct held_mutex *entry = &block->held[place - 1];
    add_to(&block->counters[COUNTER_MUTEX_HOLD_TICKS], now - entry->since);
    /* One of the unnamed mutexes takes the free place. */
    *entry = held > listed ? (struct held_mutex){ NULL, now } : block->held[listed - 1];
}
