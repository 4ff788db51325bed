/* The ring through which slow calls and marks reach the command. */
#ifndef CORE_TIMELINE_H
#define CORE_TIMELINE_H

#include "core/arena.h"

/* Fills in who made it. If the command has fallen behind, it is dropped, and counted as that. */
static inline void timeline_add(const struct thread_block *block, struct timeline_entry entry)
{
    uint64_t position = __atomic_load_n(&records->timeline_written, __ATOMIC_RELAXED);
    do {
        if ((int64_t)(position - __atomic_load_n(&records->timeline_read, __ATOMIC_ACQUIRE)) >=
            TIMELINE_CAPACITY) {
            __atomic_add_fetch(&records->timeline_dropped, 1, __ATOMIC_RELAXED);
            return;
        }
    } while (!__atomic_compare_exchange_n(&records->timeline_written, &position, position + 1, true,
                                          __ATOMIC_RELAXED, __ATOMIC_RELAXED));

    entry.process_id = arena->process_ids[block->process % ARENA_PROCESSES];
    entry.thread_id = block->thread_id;
    struct timeline_entry *place = &records->timeline[position % TIMELINE_CAPACITY];
    *place = entry;
    __atomic_store_n(&place->turn, position + 1, __ATOMIC_RELEASE);
}

#endif
