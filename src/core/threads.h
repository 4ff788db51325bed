/* Each thread's block of counters: finding it, and handing it on when the thread has gone. */
#ifndef CORE_THREADS_H
#define CORE_THREADS_H

#include "core/machine.h"
#include "core/process_needs.h"

#include <stdbool.h>
#include <stddef.h>

enum { HELD_CAPACITY = 64, BLOCK_CAPACITY = 1 << 17 };

/* Counters are never cleared: a block's next thread counts on from where they stand. */
struct thread_block {
    needs_t needs;          /* of the set that is running on this thread */
    struct iosync_set *set; /* that set. It keeps the block from being handed on */
    uint32_t held_count;    /* mutexes held, which can be more than HELD_CAPACITY */
    uint64_t counters[COUNTER_COUNT];
    uintptr_t overflow_frame; /* where on the stack overflow handlers are being called from */
    uint64_t excess_held_since;
    struct held_mutex {
        const void *mutex;
        uint64_t since;
    } held[HELD_CAPACITY];
};

struct thread {
    struct thread_block *block;
    needs_t needs;
};

#pragma GCC visibility push(hidden)

/* Initial-exec, since any other model may allocate on a thread's first access. */
extern __thread struct thread_block *current_block __attribute__((tls_model("initial-exec")));

/* Takes the counts that belong to nobody. */
extern struct thread_block discarded;

/* Set for good once a thread could not get a block, which makes process totals wrong. */
extern bool counts_were_lost;

struct thread thread_attach(void);

/* The child of vfork runs on this thread's storage until it execs or exits. */
void thread_lend_to_child(void);

/* All blocks of this process. A block that is being made is still NULL. */
size_t block_count(void);
struct thread_block *block_at(size_t index);

/* Adds to totals[i] the sum of counter wanted[i] over all threads, exited ones included. */
void sum_over_threads(const int *wanted, int count, uint64_t *totals);

#pragma GCC visibility pop

WRAPPER_INLINE struct thread this_thread(void)
{
    struct thread_block *block = current_block;
    needs_t needs = process_needs();
    if (unlikely(!block || !needs))
        return thread_attach();
    return (struct thread){ block, needs | __atomic_load_n(&block->needs, __ATOMIC_RELAXED) };
}

#endif
