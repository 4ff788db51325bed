/* What every thread must do, whatever its own event set needs. */
#ifndef CORE_PROCESS_NEEDS_H
#define CORE_PROCESS_NEEDS_H

#include "format/counters.h"
#include "format/machine.h"

#pragma GCC visibility push(hidden)

/* These have a page to themselves, which the kernel wipes on fork. Every wrapper reads it anyway,
 * so noticing a fork, even by _Fork or clone, costs nothing. */
extern union process_page {
    struct {
        needs_t needs;
        uint64_t generation; /* differs from that of the process that this one forked from */
        int clearing;        /* how many threads may be about to clear a need */
    };
    _Alignas(LARGEST_PAGE_SIZE) char whole[LARGEST_PAGE_SIZE];
} process_page;

/* Each need lasts until all who added it have removed it. */
void process_needs_add(needs_t needs);
void process_needs_remove(needs_t needs);

void process_needs_wipe(void);
void process_needs_restore(void);

#pragma GCC visibility pop

/* 0 in a process that has counted nothing yet, and in the child of a fork. */
WRAPPER_INLINE needs_t process_needs(void)
{
    return __atomic_load_n(&process_page.needs, __ATOMIC_RELAXED);
}

WRAPPER_INLINE uint64_t process_generation(void)
{
    return __atomic_load_n(&process_page.generation, __ATOMIC_RELAXED);
}

#endif
