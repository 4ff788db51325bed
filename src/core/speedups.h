/* Credits a thread with the experiment's share of its time on the target, and gives the other
 * threads notice of it as it grows. */
#ifndef CORE_SPEEDUPS_H
#define CORE_SPEEDUPS_H

#include "core/arena.h"
#include "format/clock.h"

#pragma GCC visibility push(hidden)

/* Credits the critical sections and lines so far, and withdraws the thread's notice. */
void speedups_collect(struct thread_block *block);

/* The thread runs on, or stops to wait for another. */
void speedups_resume(const struct thread_block *block);
void speedups_suspend(const struct thread_block *block);

/* The thread is exiting, and its notice must not outlive it. */
void speedups_end(const struct thread_block *block);

void speedups_before_io(const struct thread_block *block, struct file_record *file);
void speedups_after_io(struct thread_block *block, struct file_record *file, uint64_t ticks);
void speedups_after_locking(struct thread_block *block, struct lock_record *lock);
void speedups_before_unlocking(const struct thread_block *block, const void *mutex);

#pragma GCC visibility pop

static inline bool command_is_watching(void)
{
    return clock_ticks() < load_counter(&records->experiment_ends);
}

#endif
