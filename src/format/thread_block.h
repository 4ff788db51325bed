/* What the runtime keeps for one thread. Under the command it lies in shared memory. */
#ifndef FORMAT_THREAD_BLOCK_H
#define FORMAT_THREAD_BLOCK_H

#include "format/counters.h"

enum { CACHE_LINE = 64, HELD_CAPACITY = 64, THREAD_NAME_SIZE = 16 };

/* What the program last asked for through iosync.h. */
enum pause_request { REQUEST_NONE, REQUEST_PAUSE, REQUEST_RESUME };

/* Counters are never cleared: a block's next thread counts on from where they stand. The pointers
 * mean something only in the thread's own process. */
struct thread_block {
    _Alignas(CACHE_LINE) needs_t needs; /* of its running set. Anyone may add NEED(ATTENTION) */
    struct iosync_set *set;             /* that set. It keeps the block from being handed on */
    struct recorder *recorder;
    uint32_t held_count; /* mutexes held, which can be more than HELD_CAPACITY */
    uint32_t is_paused;
    /* No overflow is due while this counter is below this deadline. */
    uint64_t watched_counter;
    uint64_t watched_deadline;
    uint64_t counters[COUNTER_COUNT];

    uint32_t is_delivering; /* an overflow handler is running */
    uint64_t excess_held_since;

    /* From here to `held`, only under the command. */
    uint32_t process; /* its index in the arena, or 0 for a private block */
    int32_t thread_id;
    char name[THREAD_NAME_SIZE];
    uint64_t delay; /* ticks of what-if delay that it has paid or been spared */

    /* A phase lasts from one pause, resume or mark to the next. Only the thread itself ends one, at
     * its next call, so nothing else ever writes these. */
    uint64_t attention_since;
    uint32_t request;
    uint32_t mark;
    uint32_t phase_changes; /* odd during a change */
    uint64_t at_phase_start[COUNTER_COUNT];
    uint64_t collected[COUNTER_COUNT]; /* in earlier phases that were not paused */

    struct held_mutex {
        const void *mutex;
        uint64_t since;
    } held[HELD_CAPACITY];
};
_Static_assert(sizeof(struct thread_block) <= 8192, "the memory promised per thread");

/* Tells the thread that its phase may have ended at `now`. */
static inline void thread_block_alert(struct thread_block *block, uint64_t now)
{
    __atomic_store_n(&block->attention_since, now, __ATOMIC_RELAXED);
    __atomic_or_fetch(&block->needs, NEED(ATTENTION), __ATOMIC_SEQ_CST);
}

#endif
