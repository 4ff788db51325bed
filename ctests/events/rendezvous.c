/* The BARRIER_*, SEM_* and FUTEX_* events. */
#include "harness/check.h"

#include <linux/futex.h>
#include <semaphore.h>
#include <sys/syscall.h>

#define CONTENDED "SEM_WAIT_CALLS SEM_CONTENDED SEM_WAIT_NS"
#define FUTEX_WAITED "FUTEX_WAIT_CALLS FUTEX_WAIT_NS"

/* `call` returns 0 with the semaphore, first when that is posted and then after a wait. */
#define CHECK_TAKE(call)                                 \
    (post(), CHECK((call) == 0, want("SEM_WAIT_CALLS")), \
     CHECK_WAIT(NULL, post, (call) == 0, want(CONTENDED)))

static pthread_barrier_t barrier;
static sem_t semaphore;
static unsigned word;

static void arrive(void)
{
    pthread_barrier_wait(&barrier);
}

static void post(void)
{
    REQUIRE(sem_post(&semaphore) == 0);
}

static long futex(long operation, long value, const struct timespec *timeout)
{
    return CALL(syscall, SYS_futex, &word, operation, value, timeout, NULL, FUTEX_BITSET_MATCH_ANY);
}

static void wake(void)
{
    REQUIRE(futex(FUTEX_WAKE, 1, NULL) + futex(FUTEX_WAKE_PRIVATE, 1, NULL) == 1);
}

static void lock_word(void)
{
    word = (unsigned)gettid();
}

static void unlock_word(void)
{
    REQUIRE(futex(FUTEX_UNLOCK_PI, 0, NULL) == 0);
}

static void barriers(void)
{
    REQUIRE(pthread_barrier_init(&barrier, NULL, 2) == 0);
    CHECK_WAIT(NULL, arrive, CALL(pthread_barrier_wait, &barrier) <= 0,
               want("BARRIER_WAIT_CALLS BARRIER_WAIT_NS"));
    REQUIRE(pthread_barrier_destroy(&barrier) == 0 && pthread_barrier_init(&barrier, NULL, 1) == 0);
    CHECK((arrive(), true), want("BARRIER_WAIT_CALLS BARRIER_WAIT_NS?"));
}

static void semaphores(void)
{
    const clockid_t clock = CLOCK_MONOTONIC;
    REQUIRE(sem_init(&semaphore, 0, 0) == 0);
    CHECK(CALL(sem_post, &semaphore) == 0, want("SEM_POST_CALLS"));
    CHECK(CALL(sem_trywait, &semaphore) == 0, want("SEM_WAIT_CALLS"));
    CHECK(FAILS(EAGAIN, sem_trywait(&semaphore)), want("SEM_WAIT_CALLS"));
    CHECK_TAKE(CALL(sem_wait, &semaphore));
    CHECK_TAKE(CALL(sem_timedwait, &semaphore, distant(CLOCK_REALTIME)));
    CHECK_TAKE(CALL(sem_clockwait, &semaphore, clock, distant(clock)));
    CHECK(FAILS(ETIMEDOUT, sem_timedwait(&semaphore, imminent(CLOCK_REALTIME))), want(CONTENDED));
    CHECK_WAIT(NULL, interrupt, FAILS(EINTR, sem_wait(&semaphore)), want(CONTENDED));
}

static void futexes(void)
{
    CHECK_WAIT(NULL, wake, futex(FUTEX_WAIT, 0, NULL) == 0, want(FUTEX_WAITED));
    CHECK_WAIT(NULL, wake, futex(FUTEX_WAIT_BITSET_PRIVATE | FUTEX_CLOCK_REALTIME, 0, NULL) == 0,
               want(FUTEX_WAITED));
    CHECK(FAILS(ETIMEDOUT, futex(FUTEX_WAIT_PRIVATE, 0, known_timeout())), want(FUTEX_WAITED));
    CHECK(FAILS(EAGAIN, futex(FUTEX_WAIT_PRIVATE, 1, NULL)), want(FUTEX_WAITED));
    CHECK(futex(FUTEX_WAKE_PRIVATE, 1, NULL) == 0, NOTHING);
    CHECK_WAIT(lock_word, unlock_word, futex(FUTEX_LOCK_PI, 0, NULL) == 0, want(FUTEX_WAITED));
#ifdef SYS_futex_waitv
    CHECK(syscall(SYS_futex_waitv, NULL, 0L, 0L, NULL, 0L) == -1, want(FUTEX_WAITED));
#endif
}

void run_checks(void)
{
    barriers();
    semaphores();
    futexes();
}
