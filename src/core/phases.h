/* Pauses and marks. Counters never stop, since PAPI's sets read them: each thread notes where they
 * stood when a phase began, and collects the difference when it ends. */
#ifndef CORE_PHASES_H
#define CORE_PHASES_H

#include "format/thread_block.h"

#include <stdbool.h>

#pragma GCC visibility push(hidden)

/* Moves the calling thread into the phase that it should be in. */
void phase_settle(struct thread_block *block);

/* The same, as a call returns after `ticks`. The part of them from before the change goes to the
 * old phase, in `counter` and, unless it is negative, in `total`. Returns the rest. */
uint64_t phase_settle_after(struct thread_block *block, uint64_t ticks, int counter, int total);

/* Adds what an exited thread collected to its process, and leaves the block as if new. */
void phase_retire(struct thread_block *block);

void phase_request(bool for_process, enum pause_request request);
void phase_mark(uint32_t mark);

#pragma GCC visibility pop

#endif
