/* Every timed wait treats a bad timeout or clock as plain libc does. Some calls check them before
 * they look at the lock, so trying the lock first would turn EINVAL into success. */
#include "support/invisible.h"

#include <semaphore.h>
#include <threads.h>

static const struct timespec timeouts[] = { { 0, 0 }, { -1, 0 }, { 0, -1 }, { 0, 1000000000 } };
static const clockid_t clocks[] = { CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_BOOTTIME,
                                    CLOCK_PROCESS_CPUTIME_ID, -1 };
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_barrier_t step;
static mtx_t standard_mutex;
static sem_t semaphore;
static pthread_t holder;

/* Gives back what a call took, so that the next finds the lock as this one did. */
#define TAKE(event, call, release) (void)(OBSERVE_CALL(event, call) == 0 && OBSERVE(release))

static void timed_locks(clockid_t clock, const struct timespec *time)
{
    TAKE("MUTEX_LOCK_CALLS", pthread_mutex_timedlock(&mutex, time), pthread_mutex_unlock(&mutex));
    TAKE("MUTEX_LOCK_CALLS", pthread_mutex_clocklock(&mutex, clock, time),
         pthread_mutex_unlock(&mutex));
    TAKE("MUTEX_LOCK_CALLS", mtx_timedlock(&standard_mutex, time), mtx_unlock(&standard_mutex));
    TAKE("RWLOCK_READ_CALLS", pthread_rwlock_timedrdlock(&rwlock, time),
         pthread_rwlock_unlock(&rwlock));
    TAKE("RWLOCK_READ_CALLS", pthread_rwlock_clockrdlock(&rwlock, clock, time),
         pthread_rwlock_unlock(&rwlock));
    TAKE("RWLOCK_WRITE_CALLS", pthread_rwlock_timedwrlock(&rwlock, time),
         pthread_rwlock_unlock(&rwlock));
    TAKE("RWLOCK_WRITE_CALLS", pthread_rwlock_clockwrlock(&rwlock, clock, time),
         pthread_rwlock_unlock(&rwlock));
    TAKE("SEM_WAIT_CALLS", sem_timedwait(&semaphore, time), sem_post(&semaphore));
    TAKE("SEM_WAIT_CALLS", sem_clockwait(&semaphore, clock, time), sem_post(&semaphore));
}

static void condition_waits(clockid_t clock, const struct timespec *time)
{
    pthread_mutex_t checked = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
    cnd_t standard_condition;
    OBSERVE_CALL("COND_WAIT_CALLS", pthread_cond_timedwait(&condition, &checked, time));
    OBSERVE_CALL("MUTEX_LOCK_CALLS", pthread_mutex_lock(&checked));
    OBSERVE_CALL("COND_WAIT_CALLS", pthread_cond_timedwait(&condition, &checked, time));
    OBSERVE_CALL("COND_WAIT_CALLS", pthread_cond_clockwait(&condition, &checked, clock, time));
    OBSERVE(pthread_mutex_unlock(&checked));
    REQUIRE(cnd_init(&standard_condition) == thrd_success);
    OBSERVE_CALL("MUTEX_LOCK_CALLS", mtx_lock(&standard_mutex));
    OBSERVE_CALL("COND_WAIT_CALLS", cnd_timedwait(&standard_condition, &standard_mutex, time));
    OBSERVE(mtx_unlock(&standard_mutex));
}

static void joins(clockid_t clock, const struct timespec *time)
{
    if (time->tv_nsec != 0) /* some versions of glibc spin on these until the thread ends */
        return;
    OBSERVE_CALL("JOIN_CALLS", pthread_timedjoin_np(holder, NULL, time));
    OBSERVE_CALL("JOIN_CALLS", pthread_clockjoin_np(holder, NULL, clock, time));
}

static void with_every_timeout(const char *state, void (*waits)(clockid_t, const struct timespec *))
{
    for (size_t i = 0; i < sizeof clocks / sizeof *clocks; i++) {
        for (size_t j = 0; j < sizeof timeouts / sizeof *timeouts; j++) {
            SUBJECT("%s, clock %d, timeout %zu", state, clocks[i], j);
            waits(clocks[i], &timeouts[j]);
        }
    }
}

static void *hold_everything(void *unused)
{
    REQUIRE(pthread_mutex_lock(&mutex) == 0 && mtx_lock(&standard_mutex) == thrd_success);
    REQUIRE(pthread_rwlock_wrlock(&rwlock) == 0 && sem_wait(&semaphore) == 0);
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step);
    return unused;
}

static void scenario(void)
{
    with_every_timeout("free", timed_locks);
    with_every_timeout("condition", condition_waits);
    holder = start_thread(hold_everything, NULL);
    pthread_barrier_wait(&step);
    with_every_timeout("held", timed_locks);
    with_every_timeout("running", joins);
    pthread_barrier_wait(&step);
    OBSERVE_CALL("JOIN_CALLS", pthread_join(holder, NULL));
}

int main(void)
{
    REQUIRE(mtx_init(&standard_mutex, mtx_timed) == thrd_success);
    REQUIRE(sem_init(&semaphore, 0, 1) == 0 && pthread_barrier_init(&step, NULL, 2) == 0);
    check_invisible(scenario);
    return failed;
}
