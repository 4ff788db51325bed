/* All that the runtime assumes about the inside of glibc's pthread_mutex_t. */
#ifndef WRAP_MUTEX_INTERNALS_H
#define WRAP_MUTEX_INTERNALS_H

#include "format/machine.h"

#include <pthread.h>
#include <stdbool.h>

enum { MUTEX_TYPE_MASK = 3, MUTEX_ROBUST = 16, MUTEX_HAS_CEILING = 64, MUTEX_PROCESS_SHARED = 128 };

/* Missing before glibc 2.32. */
extern char process_is_single_threaded __asm__("__libc_single_threaded") __attribute__((weak));

WRAPPER_INLINE bool is_single_threaded(void)
{
    return &process_is_single_threaded && process_is_single_threaded;
}

WRAPPER_INLINE int mutex_kind(const pthread_mutex_t *mutex)
{
    return __atomic_load_n(&mutex->__data.__kind, __ATOMIC_RELAXED);
}

/* Whether it is free and nobody else can take it. glibc then locks it with no atomic instruction,
 * which its trylock does not. */
WRAPPER_INLINE bool mutex_stays_free(const pthread_mutex_t *mutex)
{
    return unlikely(is_single_threaded()) && !(mutex_kind(mutex) & MUTEX_PROCESS_SHARED) &&
           mutex->__data.__lock == 0;
}

/* For its owner: whether it is locked more than once. */
WRAPPER_INLINE bool mutex_is_relocked(const pthread_mutex_t *mutex)
{
    return (mutex_kind(mutex) & MUTEX_TYPE_MASK) == PTHREAD_MUTEX_RECURSIVE &&
           mutex->__data.__count > 1;
}

#endif
