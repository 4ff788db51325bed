/* The COND_* events, and that a condition wait is neither holding nor taking its mutex. */
#include "harness/check.h"

#include <threads.h>

#define WAITED "MUTEX_LOCK_CALLS MUTEX_HOLD_NS? COND_WAIT_CALLS COND_WAIT_NS"

#define UNDER_MUTEX(condition) \
    (pthread_mutex_lock(&mutex) == 0 && (condition) && pthread_mutex_unlock(&mutex) == 0)
#define UNDER_C11_MUTEX(condition) \
    (mtx_lock(&c11_mutex) == thrd_success && (condition) && mtx_unlock(&c11_mutex) == thrd_success)
#define CHECK_WOKEN(wake, condition) CHECK_WAIT(NULL, wake, condition, want(WAITED))
#define CHECK_TIMEOUT(condition) CHECK(condition, want(WAITED " COND_TIMEOUTS"))

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t current = PTHREAD_COND_INITIALIZER, old = PTHREAD_COND_INITIALIZER;
static mtx_t c11_mutex;
static cnd_t c11;

static void wake_current(void)
{
    pthread_cond_signal(&current);
}

static void wake_old(void)
{
    CALL_OLDEST(pthread_cond_signal, &old);
}

static void wake_c11(void)
{
    cnd_signal(&c11);
}

static void current_version(void)
{
    const clockid_t clock = CLOCK_MONOTONIC;
    CHECK(CALL(pthread_cond_signal, &current) == 0, want("COND_SIGNAL_CALLS"));
    CHECK(CALL(pthread_cond_broadcast, &current) == 0, want("COND_BROADCAST_CALLS"));
    CHECK_WOKEN(wake_current, UNDER_MUTEX(CALL(pthread_cond_wait, &current, &mutex) == 0));
    CHECK_WOKEN(wake_current, UNDER_MUTEX(CALL(pthread_cond_timedwait, &current, &mutex,
                                               distant(CLOCK_REALTIME)) == 0));
    CHECK_WOKEN(wake_current, UNDER_MUTEX(CALL(pthread_cond_clockwait, &current, &mutex, clock,
                                               distant(clock)) == 0));
    CHECK_TIMEOUT(UNDER_MUTEX(pthread_cond_timedwait(&current, &mutex, imminent(CLOCK_REALTIME)) ==
                              ETIMEDOUT));
    CHECK_TIMEOUT(
        UNDER_MUTEX(pthread_cond_clockwait(&current, &mutex, clock, imminent(clock)) == ETIMEDOUT));

    /* The holding before and after the wait both count. */
    CHECK(UNDER_MUTEX(nanosleep(known_timeout(), NULL) == 0 &&
                      pthread_cond_timedwait(&current, &mutex, &(struct timespec){ 0 }) != 0 &&
                      nanosleep(known_timeout(), NULL) == 0),
          want("MUTEX_LOCK_CALLS MUTEX_HOLD_NS COND_WAIT_CALLS COND_WAIT_NS? COND_TIMEOUTS "
               "SLEEP_CALLS=2 SLEEP_NS"));
}

/* Where there is an older version, it has another layout, so it needs its own variable. */
static void oldest_version(void)
{
    CHECK(CALL_OLDEST(pthread_cond_signal, &old) == 0, want("COND_SIGNAL_CALLS"));
    CHECK(CALL_OLDEST(pthread_cond_broadcast, &old) == 0, want("COND_BROADCAST_CALLS"));
    CHECK_WOKEN(wake_old, UNDER_MUTEX(CALL_OLDEST(pthread_cond_wait, &old, &mutex) == 0));
    CHECK_TIMEOUT(UNDER_MUTEX(
        CALL_OLDEST(pthread_cond_timedwait, &old, &mutex, imminent(CLOCK_REALTIME)) == ETIMEDOUT));
}

static void c11_version(void)
{
    REQUIRE(mtx_init(&c11_mutex, mtx_plain) == thrd_success && cnd_init(&c11) == thrd_success);
    CHECK(CALL(cnd_signal, &c11) == thrd_success, want("COND_SIGNAL_CALLS"));
    CHECK(CALL(cnd_broadcast, &c11) == thrd_success, want("COND_BROADCAST_CALLS"));
    CHECK_WOKEN(wake_c11, UNDER_C11_MUTEX(CALL(cnd_wait, &c11, &c11_mutex) == thrd_success));
    CHECK_TIMEOUT(UNDER_C11_MUTEX(CALL(cnd_timedwait, &c11, &c11_mutex, imminent(CLOCK_REALTIME)) ==
                                  thrd_timedout));
}

void run_checks(void)
{
    current_version();
    oldest_version();
    c11_version();
}
