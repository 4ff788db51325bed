/* What kind of thing each descriptor is, and which descriptors are open. */
#ifndef CORE_DESCRIPTORS_H
#define CORE_DESCRIPTORS_H

#include "core/machine.h"
#include "format/counters.h"

#include <stdbool.h>

/* The kernel's default ceiling. Higher descriptors work, at one fstat per transfer. */
enum { REMEMBERED_DESCRIPTORS = 1 << 20 };

#pragma GCC visibility push(hidden)

/* ROW_ALL where the kind is not known. */
extern uint8_t descriptor_rows[REMEMBERED_DESCRIPTORS];

enum row descriptor_classify(int descriptor);
bool descriptor_is_open(int descriptor);
bool descriptor_is_ready(int descriptor, short poll_event);
bool descriptor_is_read_only(int descriptor);
uint64_t descriptors_open_between(unsigned int first, unsigned int last);
void descriptors_forget_between(unsigned int first, unsigned int last);

#pragma GCC visibility pop

WRAPPER_INLINE enum row descriptor_remembered_row(int descriptor)
{
    if (unlikely((unsigned int)descriptor >= REMEMBERED_DESCRIPTORS))
        return ROW_ALL;
    return (enum row)__atomic_load_n(&descriptor_rows[descriptor], __ATOMIC_RELAXED);
}

WRAPPER_INLINE enum row descriptor_row(int descriptor)
{
    enum row row = descriptor_remembered_row(descriptor);
    return likely(row != ROW_ALL) ? row : descriptor_classify(descriptor);
}

/* Call it when a number is closed and also when it is opened, since either may be the only one
 * that we see. It writes only if it must, as all threads share these cache lines. */
WRAPPER_INLINE void descriptor_forget(int descriptor)
{
    if (descriptor_remembered_row(descriptor) != ROW_ALL)
        __atomic_store_n(&descriptor_rows[descriptor], ROW_ALL, __ATOMIC_RELAXED);
}

#endif
