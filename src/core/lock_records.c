/* Makes and retires the records of locks, and adds up waits. */
#include "core/lock_records.h"

#include "core/locations.h"

uint32_t lock_add(const struct thread_block *block, const void *address, enum family family,
                  uint32_t stack)
{
    uint32_t earlier = table_find(TABLE_OF(locks), lock_key(address));
    if (earlier && earlier == lock_find(address, family))
        return earlier;
    uint32_t lock = table_reserve(TABLE_OF(locks), true);
    if (!lock)
        return 0;
    records->locks[lock] = (struct lock_record){
        .location = locate(&(struct locator){ 0 }, (uintptr_t)address),
        .process_id = arena->process_ids[block->process % ARENA_PROCESSES],
        .family = (uint8_t)family,
        .first_stack = stack,
    };
    return table_publish(TABLE_OF(locks), lock, lock_key(address), earlier);
}

void lock_destroy(const void *address)
{
    uint32_t lock = table_find(TABLE_OF(locks), lock_key(address));
    if (lock)
        records->locks[lock].is_destroyed = true;
}

static uint32_t find_wait(struct wait_record wanted, bool essential)
{
    uint64_t key = hash_word(hash_word(hash_word(wanted.lock, wanted.stack), wanted.holder_stack),
                             (uint32_t)wanted.thread_id);
    uint32_t wait = table_find(TABLE_OF(waits), key);
    if (wait || !(wait = table_reserve(TABLE_OF(waits), essential)))
        return wait;
    records->waits[wait] = wanted;
    return table_publish(TABLE_OF(waits), wait, key, 0);
}

void lock_add_wait(const struct thread_block *block, uint32_t lock, uint32_t stack,
                   uint32_t holder_stack, uint64_t ticks)
{
    uint32_t wait = find_wait((struct wait_record){ .lock = lock,
                                                    .stack = stack,
                                                    .holder_stack = holder_stack,
                                                    .thread_id = block->thread_id },
                              false);
    /* When the table is nearly full, the lock's own total still stays exact. */
    if (!wait)
        wait = find_wait((struct wait_record){ .lock = lock }, true);
    struct wait_record *record = &records->waits[wait];
    __atomic_add_fetch(&record->waits, 1, __ATOMIC_RELAXED);
    __atomic_add_fetch(&record->ticks, ticks, __ATOMIC_RELAXED);
    RAISE_TO(&record->longest_ticks, ticks);
    records->locks[lock].was_contended = true;
}
