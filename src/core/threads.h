/* Each thread's block of counters: finding it, and handing it on when the thread has gone. */
#ifndef CORE_THREADS_H
#define CORE_THREADS_H

#include "core/process_needs.h"
#include "format/machine.h"
#include "format/thread_block.h"

#include <stdbool.h>
#include <stddef.h>

enum { BLOCK_CAPACITY = 1 << 17 };

#define NEEDS_BEFORE_CALL (NEED(ATTENTION) | NEED(WHATIF))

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
void thread_take_back(void);

/* What must be done at the start of a call, with NEEDS_BEFORE_CALL. */
void thread_before_call(struct thread_block *block, needs_t needs);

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
