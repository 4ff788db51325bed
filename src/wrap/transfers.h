/* Handlers for calls that move bytes between the program and the kernel. */
#ifndef WRAP_TRANSFERS_H
#define WRAP_TRANSFERS_H

#include "core/descriptors.h"
#include "wrap/aio_internals.h"
#include "wrap/call.h"
#include "wrap/files.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/uio.h>

WRAPPER_INLINE void count_in_narrow_rows(const struct call *call, enum field field, uint64_t amount)
{
    int counter = FAMILY_COUNTER(call->family, field);
    if (call->row != ROW_ALL)
        count(call, counter + ROW_OFFSET(call->row), amount);
    if (call->is_receive)
        count(call, counter + ROW_OFFSET(ROW_RECEIVE), amount);
}

WRAPPER_INLINE void count_transfer(const struct call *call, enum field field, uint64_t amount)
{
    count(call, FAMILY_COUNTER(call->family, field), amount);
    count_in_narrow_rows(call, field, amount);
}

WRAPPER_INLINE void enter_transfer(struct call *call, enum family family, int descriptor)
{
    call->family = family;
    call->descriptor = descriptor;
    if (unlikely(call->needs & NEED(KINDS)))
        call->row = descriptor_row(descriptor);
    count_transfer(call, FIELD_CALLS, 1);
}

WRAPPER_INLINE void probe_readiness(struct call *call)
{
    bool is_read = call->family == FAMILY_READ;
    if (unlikely(call->needs & (is_read ? NEED(READ_READY) : NEED(WRITE_READY))) &&
        !descriptor_is_ready(call->descriptor, is_read ? POLLIN : POLLOUT)) {
        call->is_contended = true;
        count_transfer(call, FIELD_CONTENDED, 1);
    }
}

WRAPPER_INLINE struct call begin_transfer(struct call call, enum family family, int descriptor)
{
    enter_transfer(&call, family, descriptor);
    probe_readiness(&call);
    start_clock(&call);
    return call;
}

WRAPPER_INLINE struct call begin_read(int descriptor)
{
    return begin_transfer(begin_uncounted(), FAMILY_READ, descriptor);
}

WRAPPER_INLINE struct call begin_write(int descriptor)
{
    return begin_transfer(begin_uncounted(), FAMILY_WRITE, descriptor);
}

WRAPPER_INLINE struct call at_offset(struct call call, off_t offset)
{
    call.offset = offset;
    return call;
}

WRAPPER_INLINE struct call begin_receive(int descriptor)
{
    struct call call = begin_uncounted();
    call.is_receive = true;
    return begin_transfer(call, FAMILY_READ, descriptor);
}

/* vmsplice goes whichever way its pipe does. */
WRAPPER_INLINE struct call begin_vmsplice(int pipe)
{
    return begin_transfer(begin_uncounted(),
                          descriptor_is_read_only(pipe) ? FAMILY_READ : FAMILY_WRITE, pipe);
}

WRAPPER_INLINE void count_failure(const struct call *call, int error)
{
    count_transfer(call, FIELD_ERRORS, 1);
    if (error == EINTR)
        count_transfer(call, FIELD_INTERRUPTED, 1);
    else if (error == EAGAIN && !call->is_contended)
        count_transfer(call, FIELD_CONTENDED, 1);
}

WRAPPER_INLINE void count_outcome(struct call *call, size_t asked, ssize_t result, const int *error)
{
    count_transfer(call, FIELD_ASKED, asked);
    if (call->is_timed)
        count_in_narrow_rows(call, FIELD_TICKS, call->ticks);
    if (unlikely(call->needs & NEED(RECORD))) {
        struct observation observation = observe(call, result);
        observation.offset = call->offset;
        observation.ended_at = call->is_timed ? call->ended_at : clock_ticks();
        record_transfer(&observation);
    }
    if (unlikely(result < 0)) {
        count_failure(call, error ? *error : errno);
        return;
    }
    count_transfer(call, FIELD_BYTES, (uint64_t)result);
    if (unlikely((size_t)result < asked))
        count_transfer(call, result ? FIELD_SHORT : FIELD_EOF, 1);
}

WRAPPER_INLINE void moved(struct call *call, size_t asked, ssize_t result)
{
    count_outcome(call, asked, result, NULL);
}

/* A bad vector must fail with EFAULT rather than crash us, so it is read only after a result that
 * shows that the kernel has read it. */
WRAPPER_INLINE bool kernel_read_vector(ssize_t result)
{
    return likely(result >= 0) || errno == EAGAIN || errno == EINTR || errno == EPIPE ||
           errno == ENOSPC || errno == ECONNRESET;
}

WRAPPER_INLINE size_t vector_size(const struct iovec *vector, size_t length)
{
    size_t size = 0;
    for (size_t i = 0; i < length; i++)
        size += vector[i].iov_len;
    return size;
}

WRAPPER_INLINE void moved_vector(struct call *call, const struct iovec *vector, size_t length,
                                 ssize_t result)
{
    moved(call, kernel_read_vector(result) ? vector_size(vector, length) : 0, result);
}

WRAPPER_INLINE void moved_message(struct call *call, const struct msghdr *message, ssize_t result)
{
    moved(call, kernel_read_vector(result) ? vector_size(message->msg_iov, message->msg_iovlen) : 0,
          result);
    if (call->is_receive && result >= 0)
        count_passed_descriptors(call, message);
}

/* Only the messages that the kernel got to are known to be valid. */
WRAPPER_INLINE void moved_messages(struct call *call, const struct mmsghdr *messages, int result)
{
    if (result < 0) {
        moved_message(call, &messages->msg_hdr, result);
        return;
    }
    size_t asked = 0;
    ssize_t bytes = 0;
    for (int i = 0; i < result; i++) {
        asked += vector_size(messages[i].msg_hdr.msg_iov, messages[i].msg_hdr.msg_iovlen);
        bytes += messages[i].msg_len;
        if (call->is_receive)
            count_passed_descriptors(call, &messages[i].msg_hdr);
    }
    moved(call, asked, bytes);
}

WRAPPER_INLINE void moved_event(struct call *call, int result)
{
    moved(call, sizeof(uint64_t), result == 0 ? (ssize_t)sizeof(uint64_t) : -1);
}

/* A copy inside the kernel is a read, and a write that takes all the time. */
WRAPPER_INLINE struct call begin_copy(int from, int to)
{
    struct call reading = begin_uncounted();
    enter_transfer(&reading, FAMILY_READ, from);
    probe_readiness(&reading);
    struct call call = begin_write(to);
    call.is_contended |= reading.is_contended;
    return call;
}

WRAPPER_INLINE void copied(struct call *call, int from, size_t asked, ssize_t result)
{
    struct call reading = { .block = call->block,
                            .needs = call->needs,
                            .site = call->site,
                            .family = FAMILY_READ,
                            .descriptor = from,
                            .offset = AT_POSITION,
                            .is_contended = true };
    if (call->needs & NEED(KINDS))
        reading.row = descriptor_row(from);
    moved(&reading, asked, result);
    moved(call, asked, result);
}

/* POSIX aio counts in the thread that collects the result. */
WRAPPER_INLINE void collected(struct call *call, const struct aiocb *request, ssize_t result)
{
    int operation = request_operation(request);
    if (*request_error(request) == EINPROGRESS || operation == LIO_NOP)
        return;
    if (operation > LIO_NOP) {
        count(call, FAMILY_COUNTER(FAMILY_FSYNC, FIELD_CALLS), 1);
        return;
    }
    enter_transfer(call, operation == LIO_READ ? FAMILY_READ : FAMILY_WRITE, request->aio_fildes);
    call->offset = request->aio_offset;
    count_outcome(call, request->aio_nbytes, result, request_error(request));
}

#endif
