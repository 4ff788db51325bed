/* The table of wrapped calls as C: an id, a wrapper and libc's real function for each. */
#ifndef WRAP_REAL_H
#define WRAP_REAL_H

#include "format/counters.h"
#include "wrap/parameters.h"

#include <aio.h>
#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <pty.h>
#include <semaphore.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>
#include <wchar.h>

struct open_how;
struct statx;
typedef void any_function(void);
typedef void *thread_function(void *);
typedef int compare_function(const void *, const void *);

/* Needs that many rows share. */
#define TRANSFERS (CALLS_OF(READ) | CALLS_OF(WRITE))
#define TRACKING (NEED(DESCRIPTORS) | NEED(KINDS))
#define OPENING (CALLS_OF(OPEN) | TRACKING)
#define CLOSING (CALLS_OF(CLOSE) | TRACKING)
#define GETS (NEED(STDIO_READ) | NEED(OVERFLOW))
#define PUTS (NEED(STDIO_WRITE) | NEED(OVERFLOW))
/* The thread that forked must notice it before any thread that it creates does. */
#define CREATING (NEED(THREADS) | NEED(FOLLOW))
#define LOCKING (CALLS_OF(MUTEX) | NEED(HOLD))
#define SYSTEM_CALLS                                                                           \
    (IO_CALLS | TRACKING | NEED(MMAP) | CALLS_OF(FUTEX) | CALLS_OF(POLL) | CALLS_OF(SIGWAIT) | \
     CALLS_OF(SLEEP))

enum call_id {
#define EACH_CALL(id, ...) CALL_##id,
#include "wrap/each_call.h"
    CALL_COUNT
};

enum binding { BY_NAME, BY_OLD_VERSION, BY_SLOT };

struct wrapped_call {
    const char *name;
    any_function *wrapper;
    needs_t needs;
    enum binding binding;
};

#pragma GCC visibility push(hidden)

/* These are the names that the linker's --wrap looks for. */
#define EACH_CALL(id, name, binding, needs, type, parameters) type __wrap_##id parameters;
#include "wrap/each_call.h"

extern const struct wrapped_call wrapped_calls[CALL_COUNT];

/* Filled in by the binding, before any wrapper can run. NULL where this libc lacks the function. */
extern any_function *real_calls[CALL_COUNT];

/* fopen for an excluded library: what it does with the stream is not counted. */
FILE *fopen_excluded(const char *path, const char *mode);

#pragma GCC visibility pop

#define REAL(id) ((__typeof__(&__wrap_##id))real_calls[CALL_##id])

#endif
