/* The MUTEX_* events, for pthread and C11 mutexes. */
#include "harness/check.h"

#include <threads.h>

#define CONTENDED "MUTEX_LOCK_CALLS MUTEX_CONTENDED MUTEX_WAIT_NS"
#define SLEPT "SLEEP_CALLS SLEEP_NS"

/* `call` returns 0 with the mutex, first when that is free and then after a wait. */
#define CHECK_LOCK(call)                                     \
    (CHECK((call) == 0, want("MUTEX_LOCK_CALLS")), unlock(), \
     CHECK_WAIT(lock, unlock, (call) == 0, want(CONTENDED)), unlock())
#define CHECK_TIMEOUT(condition) \
    CHECK_HELD(lock, unlock, condition, want(CONTENDED " MUTEX_TIMEOUTS"))
#define CHECK_TRY(call, busy)                                \
    (CHECK((call) == 0, want("MUTEX_LOCK_CALLS")), unlock(), \
     CHECK_HELD(lock, unlock, (call) == (busy), want("MUTEX_LOCK_CALLS MUTEX_TRY_FAILED")))
#define CHECK_HOLD(lock_call, unlock_call)                    \
    CHECK((lock_call) == 0 && linger() && (unlock_call) == 0, \
          want("MUTEX_LOCK_CALLS MUTEX_HOLD_NS " SLEPT))

static pthread_mutex_t mutex;
static mtx_t c11_mutex;
static bool use_c11;

static void lock(void)
{
    REQUIRE((use_c11 ? mtx_lock(&c11_mutex) : pthread_mutex_lock(&mutex)) == 0);
}

static void unlock(void)
{
    REQUIRE((use_c11 ? mtx_unlock(&c11_mutex) : pthread_mutex_unlock(&mutex)) == 0);
}

static bool linger(void)
{
    return nanosleep(known_timeout(), NULL) == 0;
}

static void make_mutex(int (*set_attribute)(pthread_mutexattr_t *, int), int value)
{
    pthread_mutexattr_t attributes;
    REQUIRE(pthread_mutexattr_init(&attributes) == 0 && set_attribute(&attributes, value) == 0);
    REQUIRE(pthread_mutex_init(&mutex, &attributes) == 0);
}

static void pthread_entry_points(void)
{
    make_mutex(pthread_mutexattr_settype, PTHREAD_MUTEX_NORMAL);
    CHECK_LOCK(CALL(pthread_mutex_lock, &mutex));
    CHECK_LOCK(CALL(pthread_mutex_timedlock, &mutex, distant(CLOCK_REALTIME)));
    CHECK_LOCK(CALL(pthread_mutex_clocklock, &mutex, CLOCK_MONOTONIC, distant(CLOCK_MONOTONIC)));
    CHECK_TIMEOUT(pthread_mutex_timedlock(&mutex, imminent(CLOCK_REALTIME)) == ETIMEDOUT);
    CHECK_TIMEOUT(pthread_mutex_clocklock(&mutex, CLOCK_MONOTONIC, imminent(CLOCK_MONOTONIC)) ==
                  ETIMEDOUT);
    CHECK_TRY(CALL(pthread_mutex_trylock, &mutex), EBUSY);
    CHECK_TRY(CALL_OLDEST(pthread_mutex_trylock, &mutex), EBUSY);
    CHECK_HOLD(pthread_mutex_lock(&mutex), CALL(pthread_mutex_unlock, &mutex));
    CHECK_HOLD(pthread_mutex_trylock(&mutex), pthread_mutex_unlock(&mutex));
    CHECK_HOLD(pthread_mutex_timedlock(&mutex, distant(CLOCK_REALTIME)),
               pthread_mutex_unlock(&mutex));
}

static void c11_entry_points(void)
{
    REQUIRE(mtx_init(&c11_mutex, mtx_timed) == thrd_success);
    use_c11 = true;
    CHECK_LOCK(CALL(mtx_lock, &c11_mutex));
    CHECK_LOCK(CALL(mtx_timedlock, &c11_mutex, distant(CLOCK_REALTIME)));
    CHECK_TIMEOUT(mtx_timedlock(&c11_mutex, imminent(CLOCK_REALTIME)) == thrd_timedout);
    CHECK_TRY(CALL(mtx_trylock, &c11_mutex), thrd_busy);
    CHECK_HOLD(mtx_lock(&c11_mutex), CALL(mtx_unlock, &c11_mutex));
    use_c11 = false;
}

static void other_types(void)
{
    make_mutex(pthread_mutexattr_setrobust, PTHREAD_MUTEX_ROBUST);
    CHECK_LOCK(pthread_mutex_lock(&mutex));
    make_mutex(pthread_mutexattr_setpshared, PTHREAD_PROCESS_SHARED);
    CHECK_LOCK(pthread_mutex_lock(&mutex));
    make_mutex(pthread_mutexattr_setprotocol, PTHREAD_PRIO_INHERIT);
    CHECK_LOCK(pthread_mutex_lock(&mutex));
    make_mutex(pthread_mutexattr_settype, PTHREAD_MUTEX_ADAPTIVE_NP);
    CHECK_LOCK(pthread_mutex_lock(&mutex));

    make_mutex(pthread_mutexattr_settype, PTHREAD_MUTEX_ERRORCHECK);
    CHECK(pthread_mutex_unlock(&mutex) == EPERM, NOTHING);
    CHECK_LOCK(pthread_mutex_lock(&mutex));
    lock();
    CHECK(pthread_mutex_lock(&mutex) == EDEADLK, want("MUTEX_LOCK_CALLS"));
    unlock();
}

static void holding(void)
{
    /* A recursive mutex is held once, from the outermost lock to the last unlock. */
    make_mutex(pthread_mutexattr_settype, PTHREAD_MUTEX_RECURSIVE);
    CHECK((lock(), linger(), lock(), linger(), unlock(), linger(), unlock(), true),
          want("MUTEX_LOCK_CALLS=2 MUTEX_HOLD_NS SLEEP_CALLS=3 SLEEP_NS"));
    CHECK((lock(), lock(), linger(), unlock(), true), want("MUTEX_LOCK_CALLS=2 " SLEPT));
    unlock();

    /* Neither the wait for a mutex nor the time after its release is holding. */
    CHECK_WAIT(lock, unlock, (lock(), unlock(), true), want(CONTENDED " MUTEX_HOLD_NS?"));
    CHECK((lock(), unlock(), linger()), want("MUTEX_LOCK_CALLS MUTEX_HOLD_NS? " SLEPT));
}

/* Two mutexes held at once are twice the time. They are released out of order. */
static void holding_two(void)
{
    pthread_mutex_t second = PTHREAD_MUTEX_INITIALIZER;
    CHECK((lock(), pthread_mutex_lock(&second), linger(), unlock(), pthread_mutex_unlock(&second),
           true),
          want("MUTEX_LOCK_CALLS=2 MUTEX_HOLD_NS=2 " SLEPT));
}

void run_checks(void)
{
    pthread_entry_points();
    c11_entry_points();
    other_types();
    holding();
    holding_two();
}
