/* Tables of libc's functions, so that one loop can run both bare and wrapped. */
#ifndef BENCH_LIBC_H
#define BENCH_LIBC_H

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

/* clang-format off */
#define LIBC_FUNCTIONS(X)                                                                          \
    X(read) X(write) X(pread) X(pwrite) X(writev) X(send) X(recv) X(sendfile) X(syscall)           \
    X(socket) X(connect) X(accept)                                                                 \
    X(fwrite) X(fread) X(fputc) X(fprintf) X(fflush) X(fopen) X(fclose)                            \
    X(open) X(close) X(dup) X(lseek) X(fdatasync) X(fstat) X(ftruncate) X(mmap) X(flock)           \
    X(poll) X(select)                                                                              \
    X(pthread_mutex_lock) X(pthread_mutex_trylock) X(pthread_mutex_unlock)                         \
    X(pthread_rwlock_rdlock) X(pthread_rwlock_unlock) X(pthread_spin_lock) X(pthread_spin_unlock)  \
    X(pthread_cond_signal) X(pthread_cond_timedwait) X(pthread_barrier_wait)                       \
    X(sem_post) X(sem_wait) X(pthread_create) X(pthread_join) X(sigtimedwait) X(clock_nanosleep)
/* clang-format on */

struct libc {
#define MEMBER(name) __typeof__(name) *(name);
    LIBC_FUNCTIONS(MEMBER)
#undef MEMBER
};

/* libc's own code, beneath every tool. Keep the table on the stack or the heap: iosync
 * redirects pointers in static storage. */
void find_bare_functions(struct libc *table);

/* What the program's calls reach at this moment. */
void find_bound_functions(struct libc *table);

/* Prints the names of the functions that differ, as a JSON array. */
void print_wrapped_functions(const struct libc *bare, const struct libc *bound);

#endif
