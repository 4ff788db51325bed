/* What each descriptor refers to, and which descriptors are open. */
#ifndef CORE_DESCRIPTORS_H
#define CORE_DESCRIPTORS_H

#include "format/counters.h"
#include "format/machine.h"

#include <stdbool.h>
#include <sys/types.h>

/* The kernel's default ceiling. Higher descriptors work, at one fstat per transfer. */
enum { REMEMBERED_DESCRIPTORS = 1 << 20, ROW_BITS = 3 };

#pragma GCC visibility push(hidden)

/* A file's record above a row. Each is 0 where it is not known. */
extern uint32_t descriptor_entries[REMEMBERED_DESCRIPTORS];

void descriptor_remember_file(int descriptor, uint32_t file);
enum row row_of_mode(mode_t mode);
mode_t descriptor_learn_mode(int descriptor); /* 0 if it is not open */
enum row descriptor_classify(int descriptor);
bool descriptor_is_open(int descriptor);
bool descriptor_is_ready(int descriptor, short poll_event);
bool descriptor_is_read_only(int descriptor);
uint64_t descriptors_open_between(unsigned int first, unsigned int last);
void descriptors_forget_between(unsigned int first, unsigned int last);

#pragma GCC visibility pop

WRAPPER_INLINE uint32_t descriptor_entry(int descriptor)
{
    if (unlikely((unsigned int)descriptor >= REMEMBERED_DESCRIPTORS))
        return 0;
    return __atomic_load_n(&descriptor_entries[descriptor], __ATOMIC_RELAXED);
}

WRAPPER_INLINE uint32_t descriptor_remembered_file(int descriptor)
{
    return descriptor_entry(descriptor) >> ROW_BITS;
}

WRAPPER_INLINE enum row descriptor_row(int descriptor)
{
    enum row row = (enum row)(descriptor_entry(descriptor) & ((1 << ROW_BITS) - 1));
    return likely(row != ROW_ALL) ? row : descriptor_classify(descriptor);
}

/* Call it when a number is closed and also when it is opened, since either may be the only one
 * that we see. It writes only if it must, as all threads share these cache lines. */
WRAPPER_INLINE void descriptor_forget(int descriptor)
{
    if (descriptor_entry(descriptor))
        __atomic_store_n(&descriptor_entries[descriptor], 0, __ATOMIC_RELAXED);
}

#endif
