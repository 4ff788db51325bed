/* Makes and retires the records of locks, and adds up waits.
 *
 * Programs can make millions of locks that matter little. Those are summed by stack, in groups, so
 * that there is still room for one that comes late and matters. */
#include "core/lock_records.h"

#include "format/clock.h"

enum {
    /* How far the tables may fill with records of each sort. */
    ROOM_FOR_ANY_LOCK = 1100000,
    ROOM_FOR_CONTENDED_LOCKS = 1250000,
    ROOM_FOR_REPLACED_LOCKS = 10000,
    ROOM_FOR_ANY_WAIT = 65536,
    /* What makes a lock stand out. */
    MANY_ACQUISITIONS = 1000,
    MANY_WAITS = 16,
    LONG_WAIT_NSEC = 10000000,
};

static uint32_t group_of(uint32_t stack, enum family family)
{
    uint64_t key = hash_word(hash_word(0, stack), family);
    uint32_t group = table_find(TABLE_OF(locks), key);
    if (group || !(group = table_reserve(TABLE_OF(locks), true)))
        return group;
    records->locks[group] = (struct lock_record){ .family = (uint8_t)family, .first_stack = stack };
    return table_publish(TABLE_OF(locks), group, key, 0);
}

static void raise_flag(uint32_t lock, uint8_t flag)
{
    if (!(__atomic_load_n(&records->locks[lock].flags, __ATOMIC_RELAXED) & flag))
        __atomic_or_fetch(&records->locks[lock].flags, flag, __ATOMIC_RELAXED);
}

static void add_to_total(uint32_t lock, struct wait_total more)
{
    struct wait_total *total = &records->wait_totals[lock];
    raise_flag(lock, LOCK_WAS_CONTENDED);
    __atomic_add_fetch(&total->waits, more.waits, __ATOMIC_RELAXED);
    __atomic_add_fetch(&total->ticks, more.ticks, __ATOMIC_RELAXED);
    RAISE_TO(&total->longest_ticks, more.longest_ticks);
}

/* Moves a dead lock's totals to its group, and gives its record to the next at that address. */
static bool renew(uint32_t lock, uint8_t state, const struct lock_record *fresh)
{
    struct lock_record *record = &records->locks[lock];
    if (state == LOCK_BEING_RENEWED || (record->flags & LOCK_IS_REFERRED_TO) ||
        !__atomic_compare_exchange_n(&record->state, &state, LOCK_BEING_RENEWED, false,
                                     __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
        return false;
    uint32_t group = group_of(record->first_stack, (enum family)record->family);
    __atomic_add_fetch(&records->locks[group].acquisitions, record->acquisitions, __ATOMIC_RELAXED);
    if (record->flags & LOCK_WAS_CONTENDED) {
        add_to_total(group, records->wait_totals[lock]);
        records->wait_totals[lock] = (struct wait_total){ 0 };
    }
    struct lock_record next = *fresh;
    next.key = record->key;
    next.targets = next.first_stack == record->first_stack ? record->targets : 0;
    next.state = LOCK_BEING_RENEWED;
    *record = next;
    __atomic_store_n(&record->state, LOCK_LIVE, __ATOMIC_RELEASE);
    return true;
}

static bool is_worth_keeping(const struct lock_record *dead)
{
    return (dead->flags & LOCK_IS_REFERRED_TO) || dead->acquisitions >= MANY_ACQUISITIONS ||
           (records->replaced_locks < ROOM_FOR_REPLACED_LOCKS &&
            __atomic_add_fetch(&records->replaced_locks, 1, __ATOMIC_RELAXED));
}

static bool has_room(uint32_t stack, bool waited)
{
    return records->locks_used < (waited ? ROOM_FOR_CONTENDED_LOCKS : ROOM_FOR_ANY_LOCK) ||
           table_admits_late(stack);
}

uint32_t lock_add(const struct thread_block *block, const void *address, enum family family,
                  uint32_t stack, bool waited)
{
    const struct lock_record fresh = {
        .unloadings = (uint8_t)unloadings,
        .location = locate(&(struct locator){ 0 }, (uintptr_t)address),
        .process_id = arena->process_ids[block->process % ARENA_PROCESSES],
        .family = (uint8_t)family,
        .first_stack = stack,
    };
    uint32_t earlier = table_find(TABLE_OF(locks), lock_key(address));
    struct lock_record *record = &records->locks[earlier];
    uint8_t state = __atomic_load_n(&record->state, __ATOMIC_ACQUIRE);
    if (earlier && state == LOCK_LIVE && record->family == family &&
        record->location == fresh.location) {
        record->unloadings = fresh.unloadings;
        return earlier;
    }

    uint32_t lock = 0;
    if ((!earlier || (state != LOCK_BEING_RENEWED && is_worth_keeping(record))) &&
        has_room(stack, waited) && (lock = table_reserve(TABLE_OF(locks), false))) {
        records->locks[lock] = fresh;
        /* A thread's cache may still lead to it, though the index no longer will. */
        if (earlier)
            __atomic_store_n(&record->state, LOCK_DESTROYED, __ATOMIC_RELAXED);
        return table_publish(TABLE_OF(locks), lock, lock_key(address), earlier);
    }
    if (earlier && renew(earlier, state, &fresh))
        return earlier;
    lock = lock_find(address, family);
    return lock ? lock : group_of(stack, family);
}

void lock_destroy(const void *address)
{
    uint32_t lock = table_find(TABLE_OF(locks), lock_key(address));
    if (lock)
        records->locks[lock].state = LOCK_DESTROYED;
}

static bool has_room_for_wait(uint32_t lock, uint32_t stack)
{
    const struct wait_total *total = &records->wait_totals[lock];
    return records->waits_used < ROOM_FOR_ANY_WAIT || total->waits >= MANY_WAITS ||
           total->ticks >= nsec_to_ticks(LONG_WAIT_NSEC, clock_scale) || table_admits_late(stack);
}

bool lock_add_wait(const struct thread_block *block, uint32_t lock, uint32_t stack,
                   uint32_t holder_stack, uint64_t ticks)
{
    add_to_total(lock, (struct wait_total){ 1, ticks, ticks });
    uint64_t key =
        hash_word(hash_word(hash_word(lock, stack), holder_stack), (uint32_t)block->thread_id);
    uint32_t wait = table_find(TABLE_OF(waits), key);
    if (!wait && has_room_for_wait(lock, stack) && (wait = table_reserve(TABLE_OF(waits), true))) {
        raise_flag(lock, LOCK_IS_REFERRED_TO);
        records->waits[wait] = (struct wait_record){ .lock = lock,
                                                     .stack = stack,
                                                     .holder_stack = holder_stack,
                                                     .thread_id = block->thread_id };
        wait = table_publish(TABLE_OF(waits), wait, key, 0);
    }
    if (wait) {
        add_to(&records->waits[wait].waits, 1);
        add_to(&records->waits[wait].ticks, ticks);
    }
    return records->locks[lock].flags & LOCK_IS_REFERRED_TO;
}
