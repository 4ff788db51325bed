/* The RWLOCK_* and SPIN_* events. */
#include "harness/check.h"

#define READER "RWLOCK_READ_CALLS"
#define WRITER "RWLOCK_WRITE_CALLS"
#define CONTENDED " RWLOCK_CONTENDED RWLOCK_WAIT_NS"

/* `call` returns 0 with the lock, first when that is free and then after a wait. */
#define CHECK_LOCK(side, call)                 \
    (CHECK((call) == 0, want(side)), unlock(), \
     CHECK_WAIT(write_lock, unlock, (call) == 0, want(side CONTENDED)), unlock())
#define CHECK_TRY(side, call)                  \
    (CHECK((call) == 0, want(side)), unlock(), \
     CHECK_HELD(write_lock, unlock, (call) == EBUSY, want(side)))

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_spinlock_t spin;

static void read_lock(void)
{
    REQUIRE(pthread_rwlock_rdlock(&lock) == 0);
}

static void write_lock(void)
{
    REQUIRE(pthread_rwlock_wrlock(&lock) == 0);
}

static void unlock(void)
{
    REQUIRE(pthread_rwlock_unlock(&lock) == 0);
}

static void spin_lock(void)
{
    REQUIRE(pthread_spin_lock(&spin) == 0);
}

static void spin_unlock(void)
{
    REQUIRE(pthread_spin_unlock(&spin) == 0);
}

static void read_write_locks(void)
{
    const clockid_t clock = CLOCK_MONOTONIC;
    CHECK_LOCK(READER, CALL(pthread_rwlock_rdlock, &lock));
    CHECK_LOCK(WRITER, CALL(pthread_rwlock_wrlock, &lock));
    CHECK_LOCK(READER, CALL(pthread_rwlock_timedrdlock, &lock, distant(CLOCK_REALTIME)));
    CHECK_LOCK(WRITER, CALL(pthread_rwlock_timedwrlock, &lock, distant(CLOCK_REALTIME)));
    CHECK_LOCK(READER, CALL(pthread_rwlock_clockrdlock, &lock, clock, distant(clock)));
    CHECK_LOCK(WRITER, CALL(pthread_rwlock_clockwrlock, &lock, clock, distant(clock)));
    CHECK_TRY(READER, CALL(pthread_rwlock_tryrdlock, &lock));
    CHECK_TRY(WRITER, CALL(pthread_rwlock_trywrlock, &lock));

    /* Another reader holds up a writer only. */
    CHECK_HELD(read_lock, unlock, pthread_rwlock_rdlock(&lock) == 0, want(READER));
    unlock();
    CHECK_HELD(read_lock, unlock,
               pthread_rwlock_clockwrlock(&lock, clock, imminent(clock)) == ETIMEDOUT,
               want(WRITER CONTENDED));
    CHECK_HELD(write_lock, unlock,
               pthread_rwlock_timedrdlock(&lock, imminent(CLOCK_REALTIME)) == ETIMEDOUT,
               want(READER CONTENDED));

    write_lock();
    CHECK(pthread_rwlock_rdlock(&lock) == EDEADLK, want(READER));
    CHECK(pthread_rwlock_wrlock(&lock) == EDEADLK, want(WRITER));
    CHECK(pthread_rwlock_unlock(&lock) == 0, NOTHING);
}

static void spin_locks(void)
{
    REQUIRE(pthread_spin_init(&spin, PTHREAD_PROCESS_PRIVATE) == 0);
    CHECK(CALL(pthread_spin_lock, &spin) == 0, want("SPIN_LOCK_CALLS"));
    CHECK(pthread_spin_trylock(&spin) == EBUSY, want("SPIN_LOCK_CALLS"));
    CHECK(pthread_spin_unlock(&spin) == 0, NOTHING);
    CHECK(CALL(pthread_spin_trylock, &spin) == 0, want("SPIN_LOCK_CALLS"));
    spin_unlock();
    CHECK_SPIN(spin_lock, spin_unlock, pthread_spin_lock(&spin) == 0,
               want("SPIN_LOCK_CALLS SPIN_CONTENDED SPIN_WAIT_NS"));
}

void run_checks(void)
{
    read_write_locks();
    spin_locks();
}
