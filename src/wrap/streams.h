/* Handlers for stdio: its functions, and the slots through which it reaches the kernel. */
#ifndef WRAP_STREAMS_H
#define WRAP_STREAMS_H

#include "wrap/files.h"
#include "wrap/stream_internals.h"
#include "wrap/transfers.h"

#include <wchar.h>

/* A slot runs in the middle of an operation on a locked stream, where an overflow handler that
 * used the stream would corrupt it. The stdio function's own wrapper delivers instead. */
WRAPPER_INLINE struct call begin_slot(const FILE *stream)
{
    struct call call = begin_uncounted();
    call.needs &= ~NEED(OVERFLOW);
    call.descriptor = slot_descriptor(stream);
    if (unlikely(stream_has(stream, STREAM_IS_EXCLUDED)))
        discard(&call);
    return call;
}

WRAPPER_INLINE struct call begin_slot_transfer(enum family family, const FILE *stream)
{
    return begin_transfer(begin_slot(stream), family, slot_descriptor(stream));
}

/* fclose counts the call. Only the time is taken here, so that it leaves out the flush. */
WRAPPER_INLINE struct call begin_slot_close(const FILE *stream)
{
    struct call call = begin_slot(stream);
    call.family = FAMILY_CLOSE;
    prepare_close(&call);
    if (stream_has(stream, STREAM_IS_CLOSING))
        start_clock(&call);
    return call;
}

WRAPPER_INLINE void opened_stream(struct call *call, FILE *stream)
{
    if (stream && call->block == &discarded)
        stream_mark(stream, STREAM_IS_EXCLUDED);
    opened(call, stream_descriptor(stream));
}

WRAPPER_INLINE struct call begin_reopen(const char *path, const FILE *stream)
{
    struct call call = begin_path(FAMILY_OPEN, path);
    call.closing = stream_descriptor(stream) >= 0;
    return call;
}

WRAPPER_INLINE void reopened_stream(struct call *call, FILE *stream)
{
    count_closed(call, call->closing);
    opened(call, stream_descriptor(stream));
}

WRAPPER_INLINE struct call begin_close_stream(FILE *stream)
{
    struct call call = begin_uncounted();
    call.descriptor = stream_descriptor(stream);
    if (call.descriptor >= 0) {
        count(&call, FAMILY_COUNTER(FAMILY_CLOSE, FIELD_CALLS), 1);
        stream_mark(stream, STREAM_IS_CLOSING);
        prepare_close(&call);
    }
    return call;
}

WRAPPER_INLINE struct call begin_get(void)
{
    return begin_counted(COUNTER_STDIO_READ_CALLS);
}

WRAPPER_INLINE struct call begin_put(void)
{
    return begin_counted(COUNTER_STDIO_WRITE_CALLS);
}

WRAPPER_INLINE void got(const struct call *call, size_t bytes)
{
    count(call, COUNTER_STDIO_READ_BYTES, bytes);
}

WRAPPER_INLINE void put(const struct call *call, size_t bytes)
{
    count(call, COUNTER_STDIO_WRITE_BYTES, bytes);
}

WRAPPER_INLINE size_t unless_failed(ssize_t result)
{
    return result < 0 ? 0 : (size_t)result;
}

WRAPPER_INLINE size_t text_length(const struct call *call, needs_t need, const char *text)
{
    return text && (call->needs & need) ? strlen(text) : 0;
}

WRAPPER_INLINE size_t wide_length(const struct call *call, needs_t need, const wchar_t *text)
{
    return text && (call->needs & need) ? wcslen(text) : 0;
}

WRAPPER_INLINE struct call begin_dprintf(int descriptor)
{
    struct call call = begin_put();
    call.family = FAMILY_WRITE;
    call.descriptor = descriptor;
    if (dprintf_bypasses_slots()) {
        probe_readiness(&call);
        start_clock(&call);
    }
    return call;
}

WRAPPER_INLINE void dprinted(struct call *call, int result)
{
    put(call, unless_failed(result));
    for (ssize_t left = result; left != 0 && dprintf_bypasses_slots();) {
        ssize_t piece = left < DPRINTF_BUFFER_SIZE ? left : DPRINTF_BUFFER_SIZE;
        enter_transfer(call, FAMILY_WRITE, call->descriptor);
        moved(call, unless_failed(piece), piece);
        call->is_timed = false;
        left -= piece;
    }
}

#endif
