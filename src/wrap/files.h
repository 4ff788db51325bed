/* Handlers for calls that open, close, duplicate, map, lock or seek in descriptors. */
#ifndef WRAP_FILES_H
#define WRAP_FILES_H

#include "core/descriptors.h"
#include "core/openings.h"
#include "wrap/call.h"

#include <dirent.h>
#include <errno.h>
#include <sys/mman.h>
#include <sys/socket.h>

WRAPPER_INLINE void count_closed(const struct call *call, uint64_t descriptors)
{
    count(call, COUNTER_FDS_CLOSED, descriptors);
    count(call, COUNTER_FDS_NET, -descriptors);
}

/* A negative descriptor is a failure. */
WRAPPER_INLINE void created(const struct call *call, long descriptor)
{
    if (descriptor < 0)
        return;
    descriptor_forget((int)descriptor);
    count(call, COUNTER_FDS_OPENED, 1);
    count(call, COUNTER_FDS_NET, 1);
    if (unlikely(call->needs & NEED(RECORD))) {
        struct observation observation = observe(call, descriptor);
        observation.path = call->path;
        record_descriptor(&observation);
    }
}

WRAPPER_INLINE void created_pair(const struct call *call, const int *first, const int *second,
                                 int result)
{
    if (result == 0) {
        created(call, *first);
        created(call, *second);
    }
}

WRAPPER_INLINE void opened(struct call *call, int descriptor)
{
    count_if(call, COUNTER_OPEN_ERRORS, descriptor < 0);
    created(call, descriptor);
    if (descriptor >= 0) {
        call->descriptor = descriptor;
        call->path = NULL;
    }
}

WRAPPER_INLINE void count_passed_descriptors(const struct call *call, const struct msghdr *message)
{
    if (likely(message->msg_controllen == 0))
        return;
    struct msghdr copy = *message;
    for (struct cmsghdr *item = CMSG_FIRSTHDR(&copy); item; item = CMSG_NXTHDR(&copy, item)) {
        if (item->cmsg_level != SOL_SOCKET || item->cmsg_type != SCM_RIGHTS)
            continue;
        const int *descriptors = (const void *)CMSG_DATA(item);
        for (size_t i = 0; CMSG_LEN((i + 1) * sizeof(int)) <= item->cmsg_len; i++)
            created(call, descriptors[i]);
    }
}

/* Once the number is free, another thread may be given it. */
WRAPPER_INLINE void prepare_close(struct call *call)
{
    if (unlikely(call->needs & NEED(RECORD))) {
        call->file = descriptor_remembered_file(call->descriptor);
        openings_end((unsigned int)call->descriptor, (unsigned int)call->descriptor);
    }
}

WRAPPER_INLINE struct call begin_close(int descriptor)
{
    struct call call = begin_uncounted();
    call.descriptor = descriptor;
    prepare_close(&call);
    enter_family(&call, FAMILY_CLOSE);
    return call;
}

/* Linux frees the number even when close reports an error. */
WRAPPER_INLINE void closed(const struct call *call, int result)
{
    descriptor_forget(call->descriptor);
    if (likely(result != -1) || errno != EBADF)
        count_closed(call, call->descriptor >= 0);
}

WRAPPER_INLINE struct call begin_closedir(DIR *directory)
{
    /* closedir(NULL) fails cleanly, though the header says that it cannot be passed. */
    __asm__("" : "+r"(directory));
    return begin_close(directory ? dirfd(directory) : -1);
}

/* For calls that close without saying how much, `closing` is found out beforehand. */
WRAPPER_INLINE struct call begin_close_range(unsigned int first, unsigned int last, int flags)
{
    enum { ONLY_MARK_FOR_EXEC = 4 };
    struct call call = begin_uncounted();
    if (!(flags & ONLY_MARK_FOR_EXEC) && first <= last) {
        if (call.needs & NEED(DESCRIPTORS))
            call.closing = descriptors_open_between(first, last);
        if (call.needs & NEED(RECORD))
            openings_end(first, last);
    }
    enter_family(&call, FAMILY_CLOSE);
    return call;
}

WRAPPER_INLINE void closed_range(const struct call *call, unsigned int first, unsigned int last,
                                 int result)
{
    descriptors_forget_between(first, last);
    if (result == 0)
        count_closed(call, call->closing);
}

WRAPPER_INLINE struct call begin_replace(int target)
{
    struct call call = begin_uncounted();
    call.closing = (call.needs & NEED(DESCRIPTORS)) && descriptor_is_open(target);
    return call;
}

WRAPPER_INLINE void replaced(const struct call *call, int source, int result)
{
    if (result < 0 || result == source)
        return;
    count_closed(call, call->closing);
    created(call, result);
}

WRAPPER_INLINE struct call begin_fcntl(int descriptor, int command)
{
    enum { FIRST_OFD_COMMAND = 36, LAST_OFD_COMMAND = 38 };
    bool is_lock = command == F_GETLK || command == F_SETLK || command == F_SETLKW ||
                   (command >= FIRST_OFD_COMMAND && command <= LAST_OFD_COMMAND);
    return is_lock ? begin_on(FAMILY_FILE_LOCK, descriptor) : begin_uncounted();
}

WRAPPER_INLINE void controlled(const struct call *call, int command, int result)
{
    if (command == F_DUPFD || command == F_DUPFD_CLOEXEC)
        created(call, result);
}

WRAPPER_INLINE struct call begin_stat(int directory, const char *path, const void *status,
                                      int flags)
{
    struct call call = begin_at(FAMILY_STAT, directory, path);
    call.link_status = flags == AT_SYMLINK_NOFOLLOW ? status : NULL;
    return call;
}

WRAPPER_INLINE struct call begin_lstat(const char *path, const void *status)
{
    return begin_stat(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

WRAPPER_INLINE struct call begin_seek(struct call call, int descriptor, off_t offset)
{
    call.descriptor = descriptor;
    count(&call, COUNTER_SEEK_DISTANCE, offset < 0 ? -(uint64_t)offset : (uint64_t)offset);
    enter_family(&call, FAMILY_SEEK);
    return call;
}

/* Allocators map memory all the time, and that must stay as cheap and as safe as it was. */
WRAPPER_INLINE struct call begin_mmap(int flags)
{
    if (flags & MAP_ANONYMOUS)
        return (struct call){ .family = FAMILY_NONE };
    return begin_counted(COUNTER_MMAP_CALLS);
}

WRAPPER_INLINE void mapped(const struct call *call, size_t size, const void *result)
{
    if (call->block && result != MAP_FAILED)
        count(call, COUNTER_MMAP_BYTES, size);
}

#endif
