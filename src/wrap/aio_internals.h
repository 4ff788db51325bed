/* All that the runtime assumes about the inside of glibc's struct aiocb. */
#ifndef WRAP_AIO_INTERNALS_H
#define WRAP_AIO_INTERNALS_H

#include "format/machine.h"

#include <aio.h>

/* Every request gets one: above LIO_NOP for a sync. Bit 7 is set by the 64-bit functions. */
WRAPPER_INLINE int request_operation(const struct aiocb *request)
{
    enum { OPERATION_MASK = 0x7f };
    return request->aio_lio_opcode & OPERATION_MASK;
}

WRAPPER_INLINE const int *request_error(const struct aiocb *request)
{
    return &request->__error_code;
}

#endif
