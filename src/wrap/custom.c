/* The wrappers that do not have the shape of a row. */
#include "core/memory_locking.h"
#include "core/program_interface.h"
#include "wrap/locks.h"
#include "wrap/real.h"
#include "wrap/streams.h"

#include <alloca.h>
#include <limits.h>

static ssize_t write_once(const FILE *stream, const char *data, size_t size)
{
    if (stream_has(stream, STREAM_NOT_CANCELLABLE))
        return REAL(syscall)(SYS_write, slot_descriptor(stream), (long)data, (long)size, 0, 0, 0);
    return REAL(write)(slot_descriptor(stream), data, size);
}

/* glibc's slot loops over short writes, which would hide them, so this does the writing itself. */
ssize_t __wrap__IO_file_write(FILE *stream, const void *data, ssize_t size)
{
    ssize_t done = 0;
    ssize_t result = 0;
    while (done < size && result >= 0) {
        struct call call = begin_slot_transfer(FAMILY_WRITE, stream);
        result = write_once(stream, (const char *)data + done, (size_t)(size - done));
        stop_clock(&call);
        moved(&call, (size_t)(size - done), result);
        end(&call, result);
        done += (ssize_t)unless_failed(result);
    }
    stream_note_written(stream, done, result < 0);
    return done;
}

FILE *fopen_excluded(const char *path, const char *mode)
{
    FILE *stream = REAL(fopen)(path, mode);
    if (stream)
        stream_mark(stream, STREAM_IS_EXCLUDED);
    return stream;
}

static __attribute__((noinline)) int unlock_in_full(void *mutex, int (*unlock)(void *), void *site)
{
    struct call call = begin_unlock(mutex, site);
    int result = unlock(mutex);
    end(&call, result);
    return result;
}

__attribute__((aligned(CACHE_LINE))) int __wrap_pthread_mutex_unlock(pthread_mutex_t *mutex)
{
    if (unlock_matters())
        return unlock_in_full(mutex, (int (*)(void *))real_calls[CALL_pthread_mutex_unlock],
                              CALL_SITE);
    return REAL(pthread_mutex_unlock)(mutex);
}

int __wrap_mtx_unlock(void *mutex)
{
    return unlock_matters() ? unlock_in_full(mutex, REAL(mtx_unlock), CALL_SITE)
                            : REAL(mtx_unlock)(mutex);
}

void __wrap_closefrom(int lowest)
{
    unsigned int first = lowest < 0 ? 0 : (unsigned int)lowest;
    struct call call = begin_close_range(first, INT_MAX, 0);
    REAL(closefrom)(lowest);
    stop_clock(&call);
    closed_range(&call, first, INT_MAX, 0);
    end(&call, 0);
}

/* The child of vfork overwrites the wrapper's frame, so its return address is kept here. */
enum { VFORK_DEPTH = 4 };
static __thread struct {
    void *addresses[VFORK_DEPTH];
    unsigned int depth;
} vforks __attribute__((tls_model("initial-exec")));

__attribute__((used)) static any_function *before_vfork(void *return_address)
{
    vforks.depth++;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    vforks.addresses[vforks.depth % VFORK_DEPTH] = return_address;
    thread_lend_to_child();
    return real_calls[CALL_vfork];
}

__attribute__((used)) static void *after_vfork(pid_t child)
{
    void *return_address = vforks.addresses[vforks.depth % VFORK_DEPTH];
    if (child != 0) {
        thread_take_back();
        vforks.depth--;
    }
    return return_address;
}

DEFINE_STACKLESS_WRAPPER(__wrap_vfork, before_vfork, after_vfork);

int __wrap_execv(const char *path, char *const *arguments)
{
    return __wrap_execve(path, arguments, environ);
}

int __wrap_execvp(const char *name, char *const *arguments)
{
    return __wrap_execvpe(name, arguments, environ);
}

static int exec_list(__typeof__(&__wrap_execve) exec, const char *path, const char *first,
                     va_list rest, bool has_environment)
{
    va_list counting;
    va_copy(counting, rest);
    size_t count = 1;
    for (const char *argument = first; argument; count++)
        argument = va_arg(counting, const char *);
    va_end(counting);

    const char **arguments = alloca(count * sizeof *arguments);
    arguments[0] = first;
    for (size_t i = 1; i < count; i++)
        arguments[i] = va_arg(rest, const char *);
    return exec(path, (char *const *)arguments,
                has_environment ? va_arg(rest, char *const *) : environ);
}

#define DEFINE_EXEC_LIST(name, exec, has_environment)                              \
    int __wrap_##name(const char *path, const char *first, ...)                    \
    {                                                                              \
        va_list rest;                                                              \
        va_start(rest, first);                                                     \
        int result = exec_list(__wrap_##exec, path, first, rest, has_environment); \
        va_end(rest);                                                              \
        return result;                                                             \
    }

DEFINE_EXEC_LIST(execl, execve, false)
DEFINE_EXEC_LIST(execle, execve, true)
DEFINE_EXEC_LIST(execlp, execvpe, false)

int __wrap_mlockall(int flags)
{
    int left = lock_program_memory(flags);
    return left || !flags ? REAL(mlockall)(left) : 0;
}

void __wrap__exit(int status)
{
    begin_uncounted();
    REAL(_exit)(status);
}

void *__wrap_lfind(const void *key, const void *base, size_t *count, size_t size,
                   compare_function *compare)
{
    if (size == IOSYNC_GREETING_ && *count == 0)
        return &program_interface;
    return REAL(lfind)(key, base, count, size, compare);
}
