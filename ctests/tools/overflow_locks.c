/* A handler may take the lock that the program has just won, and the program still gets it. */
#include "tools/sampling.h"

#include <semaphore.h>
#include <threads.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_spinlock_t spin;
static sem_t semaphore;
static mtx_t c11_mutex;

/* Each says whether its lock was free, and leaves it as it was. */
static bool mutex_is_free(void)
{
    return pthread_mutex_trylock(&mutex) == 0 && pthread_mutex_unlock(&mutex) == 0;
}

static bool c11_mutex_is_free(void)
{
    return mtx_trylock(&c11_mutex) == thrd_success && mtx_unlock(&c11_mutex) == thrd_success;
}

static bool rwlock_is_free(void)
{
    return pthread_rwlock_trywrlock(&rwlock) == 0 && pthread_rwlock_unlock(&rwlock) == 0;
}

static bool spin_is_free(void)
{
    return pthread_spin_trylock(&spin) == 0 && pthread_spin_unlock(&spin) == 0;
}

static bool semaphore_is_free(void)
{
    return sem_trywait(&semaphore) == 0 && sem_post(&semaphore) == 0;
}

static bool (*is_free)(void);

static void take_the_lock(int set, void *address, long long vector, void *context)
{
    record(set, address, vector, context);
    REQUIRE(is_free());
}

#define EXPECT_RELEASED(event, probe, acquire, release)    \
    do {                                                   \
        is_free = probe;                                   \
        int set = start_sampling(event, 1, take_the_lock); \
        REQUIRE(acquire);                                  \
        stop1(set);                                        \
        expect(#acquire, callbacks[0], 1);                 \
        expect("  free on return", is_free(), false);      \
        REQUIRE((release) == 0 && is_free());              \
    } while (0)

static void each_kind_is_released(void)
{
    const struct timespec past = { 0 };
    EXPECT_RELEASED("MUTEX_LOCK_CALLS", mutex_is_free, pthread_mutex_lock(&mutex) == 0,
                    pthread_mutex_unlock(&mutex));
    EXPECT_RELEASED("MUTEX_LOCK_CALLS", mutex_is_free, pthread_mutex_trylock(&mutex) == 0,
                    pthread_mutex_unlock(&mutex));
    EXPECT_RELEASED("MUTEX_LOCK_CALLS", mutex_is_free, pthread_mutex_timedlock(&mutex, &past) == 0,
                    pthread_mutex_unlock(&mutex));
    EXPECT_RELEASED("MUTEX_LOCK_CALLS", c11_mutex_is_free, mtx_lock(&c11_mutex) == thrd_success,
                    mtx_unlock(&c11_mutex));
    EXPECT_RELEASED("RWLOCK_READ_CALLS", rwlock_is_free, pthread_rwlock_rdlock(&rwlock) == 0,
                    pthread_rwlock_unlock(&rwlock));
    EXPECT_RELEASED("RWLOCK_WRITE_CALLS", rwlock_is_free, pthread_rwlock_wrlock(&rwlock) == 0,
                    pthread_rwlock_unlock(&rwlock));
    EXPECT_RELEASED("SPIN_LOCK_CALLS", spin_is_free, pthread_spin_lock(&spin) == 0,
                    pthread_spin_unlock(&spin));
    EXPECT_RELEASED("SEM_WAIT_CALLS", semaphore_is_free, sem_wait(&semaphore) == 0,
                    sem_post(&semaphore));
    REQUIRE(pthread_mutex_lock(&mutex) == 0);
    EXPECT_RELEASED("COND_WAIT_CALLS", mutex_is_free,
                    pthread_cond_timedwait(&condition, &mutex, &past) == ETIMEDOUT,
                    pthread_mutex_unlock(&mutex));
}

enum { THREADS = 4, ROUNDS = 20000, THRESHOLD = 7 };
static volatile long long guarded;

static void add_under_mutex(void)
{
    REQUIRE(pthread_mutex_lock(&mutex) == 0);
    long long seen = guarded;
    if (seen % 512 == 0)
        sched_yield();
    guarded = seen + 1;
    REQUIRE(pthread_mutex_unlock(&mutex) == 0);
}

static void add_in_handler(int set, void *address, long long vector, void *context)
{
    record(set, address, vector, context);
    add_under_mutex();
}

static void *contend(void *total)
{
    int set = start_sampling("MUTEX_LOCK_CALLS", THRESHOLD, add_in_handler);
    for (int i = 0; i < ROUNDS; i++)
        add_under_mutex();
    long long calls = stop1(set);
    REQUIRE(calls == ROUNDS + callbacks[0] && callbacks[0] == calls / THRESHOLD);
    __atomic_add_fetch((long long *)total, calls, __ATOMIC_RELAXED);
    return NULL;
}

static void exclusion_holds(void)
{
    pthread_t threads[THREADS];
    long long calls = 0;
    for (int i = 0; i < THREADS; i++)
        REQUIRE(pthread_create(&threads[i], NULL, contend, &calls) == 0);
    for (int i = 0; i < THREADS; i++)
        REQUIRE(pthread_join(threads[i], NULL) == 0);
    expect("additions under the mutex", guarded, calls);
}

static volatile pid_t waiter;

static void *wait_for_mutex(void *unused)
{
    long long values[3];
    is_free = mutex_is_free;
    int set = start_sampling("MUTEX_WAIT_NS MUTEX_CONTENDED MUTEX_LOCK_CALLS", MS, take_the_lock);
    waiter = gettid();
    REQUIRE(pthread_mutex_lock(&mutex) == 0);
    long long on_return = callbacks[0];
    stop(set, values);
    expect_between("callbacks of one long wait", on_return, 5, INT_MAX);
    expect("  by its length", on_return, values[0] / MS);
    expect("  contended", values[1], 1);
    expect("  calls, the handler's included", values[2], 1 + on_return);
    REQUIRE(pthread_mutex_unlock(&mutex) == 0);
    return unused;
}

static void a_wait_is_sampled(void)
{
    pthread_t thread;
    REQUIRE(pthread_mutex_lock(&mutex) == 0);
    REQUIRE(pthread_create(&thread, NULL, wait_for_mutex, NULL) == 0);
    await_blocked(&waiter);
    usleep(6000);
    REQUIRE(pthread_mutex_unlock(&mutex) == 0 && pthread_join(thread, NULL) == 0);
}

static pthread_mutex_t robust;

static void *die_holding(void *unused)
{
    REQUIRE(pthread_mutex_lock(&robust) == 0);
    return unused;
}

static void abandon_robust(void)
{
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, die_holding, NULL) == 0);
    REQUIRE(pthread_join(thread, NULL) == 0);
}

static void abandon_in_handler(int set, void *address, long long vector, void *context)
{
    record(set, address, vector, context);
    abandon_robust();
}

/* Releasing a mutex whose owner died would make it unrecoverable. */
static void a_dead_owner_is_reported(const char *event, bool dies_in_handler)
{
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
    REQUIRE(pthread_mutex_init(&robust, &attributes) == 0);
    if (!dies_in_handler)
        abandon_robust();
    int set = start_sampling(event, 1, dies_in_handler ? abandon_in_handler : record);
    int status = pthread_mutex_lock(&robust);
    if (status == 0)
        status = pthread_cond_timedwait(&condition, &robust, &(struct timespec){ 0 });
    stop1(set);
    expect(event, status, EOWNERDEAD);
    expect("  callbacks", callbacks[0], 1);
    REQUIRE(pthread_mutex_consistent(&robust) == 0 && pthread_mutex_unlock(&robust) == 0);
}

int main(void)
{
    init();
    REQUIRE(pthread_spin_init(&spin, PTHREAD_PROCESS_PRIVATE) == 0);
    REQUIRE(sem_init(&semaphore, 0, 1) == 0 && mtx_init(&c11_mutex, mtx_plain) == thrd_success);
    each_kind_is_released();
    exclusion_holds();
    a_wait_is_sampled();
    a_dead_owner_is_reported("MUTEX_LOCK_CALLS", false);
    a_dead_owner_is_reported("MUTEX_LOCK_CALLS", true);
    a_dead_owner_is_reported("COND_WAIT_CALLS", true);
    return failed;
}
