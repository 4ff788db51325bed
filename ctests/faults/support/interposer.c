/* Another tool's preloaded wrappers, which count the calls that reach them.
 *
 * INTERPOSER_STYLE says how they reach libc: `eager` looks the functions up in a constructor,
 * `lazy` on first use, and `syscall` makes the transfers with syscall(). */
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

long interposed_calls;
static int by_system_call;
static __typeof__(read) *next_read;
static __typeof__(write) *next_write;
static __typeof__(fstat) *next_fstat;
static __typeof__(pthread_mutex_lock) *next_pthread_mutex_lock;

#define NEXT(name) \
    (next_##name ? next_##name : (next_##name = (__typeof__(name) *)dlsym(RTLD_NEXT, #name)))

__attribute__((constructor)) static void choose_style(void)
{
    const char *style = getenv("INTERPOSER_STYLE");
    if (!style)
        abort();
    by_system_call = strcmp(style, "syscall") == 0;
    if (strcmp(style, "eager") == 0 &&
        !(NEXT(read) && NEXT(write) && NEXT(fstat) && NEXT(pthread_mutex_lock)))
        abort();
}

static void note_call(void)
{
    __atomic_add_fetch(&interposed_calls, 1, __ATOMIC_RELAXED);
}

ssize_t read(int fd, void *buffer, size_t size)
{
    note_call();
    return by_system_call ? syscall(SYS_read, fd, buffer, size) : NEXT(read)(fd, buffer, size);
}

ssize_t write(int fd, const void *buffer, size_t size)
{
    note_call();
    return by_system_call ? syscall(SYS_write, fd, buffer, size) : NEXT(write)(fd, buffer, size);
}

int fstat(int fd, struct stat *status)
{
    note_call();
    return NEXT(fstat)(fd, status);
}

int pthread_mutex_lock(pthread_mutex_t *mutex)
{
    note_call();
    return NEXT(pthread_mutex_lock)(mutex);
}
