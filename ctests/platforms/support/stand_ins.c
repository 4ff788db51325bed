/* The functions that the tests use and an old glibc lacks, written as a program of its day would.
 */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <pty.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* The headers' own declarations are left out of it: every argument is a word. */
#define STAND_IN(name, result)                                                                 \
    long stand_in_##name(void *a, void *b, void *c, void *d, void *e, void *f) __asm__(#name); \
    long stand_in_##name(void *a, void *b, void *c, void *d, void *e, void *f)                 \
    {                                                                                          \
        (void)a, (void)b, (void)c, (void)d, (void)e, (void)f;                                  \
        return result;                                                                         \
    }
#define SYSTEM_CALL(name) STAND_IN(name, syscall(SYS_##name, a, b, c, d, e, f))

static const struct timespec *in_real_time(void *clock, const struct timespec *deadline)
{
    enum { SECOND = 1000000000 };
    static __thread struct timespec moved;
    struct timespec now;
    clock_gettime((clockid_t)(long)clock, &now);
    clock_gettime(CLOCK_REALTIME, &moved);
    long nsec = moved.tv_nsec + deadline->tv_nsec - now.tv_nsec + SECOND;
    moved.tv_sec += deadline->tv_sec - now.tv_sec - 1 + nsec / SECOND;
    moved.tv_nsec = nsec % SECOND;
    return &moved;
}

SYSTEM_CALL(close_range)
SYSTEM_CALL(gettid)
STAND_IN(closefrom, syscall(SYS_close_range, a, ~0U, 0))
STAND_IN(epoll_pwait2, syscall(SYS_epoll_pwait2, a, b, c, d, e, _NSIG / 8))
STAND_IN(pthread_clockjoin_np, pthread_timedjoin_np((pthread_t)a, b, in_real_time(c, d)))
STAND_IN(pthread_cond_clockwait, pthread_cond_timedwait(a, b, in_real_time(c, d)))
STAND_IN(pthread_mutex_clocklock, pthread_mutex_timedlock(a, in_real_time(b, c)))
STAND_IN(pthread_rwlock_clockrdlock, pthread_rwlock_timedrdlock(a, in_real_time(b, c)))
STAND_IN(pthread_rwlock_clockwrlock, pthread_rwlock_timedwrlock(a, in_real_time(b, c)))
STAND_IN(sem_clockwait, sem_timedwait(a, in_real_time(b, c)))

#if !defined OLD_MINOR_VERSION || OLD_MINOR_VERSION < 28
static int as_c11(int status)
{
    enum { BUSY = 1, ERROR = 2, TIMED_OUT = 4 };
    if (status == EBUSY)
        return BUSY;
    return status == ETIMEDOUT ? TIMED_OUT : (status != 0) * ERROR;
}

SYSTEM_CALL(copy_file_range)
SYSTEM_CALL(memfd_create)
SYSTEM_CALL(renameat2)
STAND_IN(cnd_broadcast, pthread_cond_broadcast(a))
STAND_IN(cnd_init, pthread_cond_init(a, NULL))
STAND_IN(cnd_signal, pthread_cond_signal(a))
STAND_IN(cnd_timedwait, as_c11(pthread_cond_timedwait(a, b, c)))
STAND_IN(cnd_wait, pthread_cond_wait(a, b))
STAND_IN(fcntl64, fcntl((int)(long)a, (int)(long)b, c))
STAND_IN(mtx_init, pthread_mutex_init(a, NULL))
STAND_IN(mtx_lock, pthread_mutex_lock(a))
STAND_IN(mtx_timedlock, as_c11(pthread_mutex_timedlock(a, b)))
STAND_IN(mtx_trylock, as_c11(pthread_mutex_trylock(a)))
STAND_IN(mtx_unlock, pthread_mutex_unlock(a))
STAND_IN(pwritev2, syscall(SYS_pwritev2, a, b, c, d, 0, e))
STAND_IN(preadv2, syscall(SYS_preadv2, a, b, c, d, 0, e))
STAND_IN(thrd_create, pthread_create(a, NULL, (void *(*)(void *))b, c))
STAND_IN(thrd_join, pthread_join((pthread_t)a, NULL))
STAND_IN(thrd_sleep, nanosleep(a, b))
#endif

/* An old glibc reads /etc/group for the first terminal, which the value tests do not expect. */
__attribute__((constructor)) static void open_first_terminal(void)
{
    int ends[2];
    if (openpty(&ends[0], &ends[1], NULL, NULL, NULL) == 0) {
        close(ends[0]);
        close(ends[1]);
    }
}
