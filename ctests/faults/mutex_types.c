/* Every combination of mutex attributes behaves as on plain libc: free, relocked, held by another
 * thread or process, and orphaned by its owner. */
#include "support/invisible.h"

static const int types[] = { PTHREAD_MUTEX_NORMAL, PTHREAD_MUTEX_RECURSIVE,
                             PTHREAD_MUTEX_ERRORCHECK, PTHREAD_MUTEX_ADAPTIVE_NP };
static const struct timespec past;
static struct {
    pthread_mutex_t mutex;
    pthread_barrier_t step;
} * shared;
static volatile pid_t blocked;
static pthread_mutex_t *mutex;
static int type, robust, inherits, process_shared;

static void make_mutex(void)
{
    pthread_mutexattr_t attributes;
    REQUIRE(pthread_mutexattr_init(&attributes) == 0);
    REQUIRE(pthread_mutexattr_settype(&attributes, type) == 0);
    REQUIRE(pthread_mutexattr_setrobust(&attributes, robust) == 0);
    REQUIRE(pthread_mutexattr_setprotocol(&attributes, inherits ? PTHREAD_PRIO_INHERIT : 0) == 0);
    REQUIRE(pthread_mutexattr_setpshared(&attributes, process_shared) == 0);
    REQUIRE(pthread_mutex_init(mutex, &attributes) == 0);
}

static int lock(void)
{
    return (int)OBSERVE_CALL("MUTEX_LOCK_CALLS", pthread_mutex_lock(mutex));
}

static int try_lock(void)
{
    int result = (int)OBSERVE_CALL("MUTEX_LOCK_CALLS", pthread_mutex_trylock(mutex));
    should_count("MUTEX_TRY_FAILED", result != 0 && result != EOWNERDEAD);
    return result;
}

static int timed_lock(void)
{
    int result = (int)OBSERVE_CALL("MUTEX_LOCK_CALLS", pthread_mutex_timedlock(mutex, &past));
    should_count("MUTEX_TIMEOUTS", result == ETIMEDOUT);
    should_count("MUTEX_CONTENDED", result == ETIMEDOUT);
    return result;
}

static void unlock(void)
{
    OBSERVE(pthread_mutex_unlock(mutex));
}

static void relock(void)
{
    int checked = type == PTHREAD_MUTEX_RECURSIVE || type == PTHREAD_MUTEX_ERRORCHECK;
    make_mutex();
    REQUIRE(lock() == 0);
    int depth = 1 + (try_lock() == 0);
    depth += timed_lock() == 0;
    if (checked)
        depth += lock() == 0;
    while (depth--)
        unlock();
    if (checked)
        unlock(); /* one too many */
    OBSERVE(pthread_mutex_destroy(mutex));
}

static void *hold_until_waited_for(void *unused)
{
    REQUIRE(pthread_mutex_lock(mutex) == 0);
    pthread_barrier_wait(&shared->step);
    pthread_barrier_wait(&shared->step);
    REQUIRE(pthread_mutex_unlock(mutex) == 0);
    return unused;
}

static void *release_once_blocked(void *unused)
{
    await_blocked(&blocked);
    pthread_barrier_wait(&shared->step);
    return unused;
}

static void *die_holding_it(void *unused)
{
    REQUIRE(pthread_mutex_lock(mutex) == 0);
    return unused;
}

/* The other party is a process if the mutex allows it, and else a thread. */
static void with_other_party(void *(*other)(void *), void (*meanwhile)(void))
{
    pthread_t thread = 0;
    pid_t child = 0;
    if (!process_shared) {
        thread = start_thread(other, NULL);
    } else if ((child = fork()) == 0) {
        other(NULL);
        _exit(0);
    }
    if (meanwhile)
        meanwhile();
    REQUIRE(process_shared ? status_of(child) == 0 : !result_of(thread));
}

static void contend(void)
{
    pthread_barrier_wait(&shared->step);
    REQUIRE(try_lock() == EBUSY && timed_lock() == ETIMEDOUT);
    pthread_t watcher = start_thread(release_once_blocked, NULL);
    blocked = gettid();
    REQUIRE(lock() == 0);
    result_of(watcher);
    should_count("MUTEX_CONTENDED", 1);
    unlock();
}

static void recover(int (*take)(void))
{
    make_mutex();
    with_other_party(die_holding_it, NULL);
    REQUIRE(take() == EOWNERDEAD);
    OBSERVE(pthread_mutex_consistent(mutex));
    unlock();
    with_other_party(die_holding_it, NULL);
    REQUIRE(take() == EOWNERDEAD);
    unlock(); /* without making it consistent */
    REQUIRE(lock() == ENOTRECOVERABLE && timed_lock() == ENOTRECOVERABLE);
    REQUIRE(lock() == ENOTRECOVERABLE);
}

static void scenario(void)
{
    for (int combination = 0; combination < 32; combination++) {
        type = types[combination / 8];
        robust = combination & 1;
        inherits = combination >> 1 & 1;
        process_shared = combination >> 2 & 1;
        SUBJECT("type %d, robust %d, inherits %d, shared %d", type, robust, inherits,
                process_shared);
        relock();
        make_mutex();
        with_other_party(hold_until_waited_for, contend);
        if (robust) {
            recover(lock);
            recover(try_lock);
            recover(timed_lock);
        }
    }
}

int main(void)
{
    pthread_barrierattr_t attributes;
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(shared != MAP_FAILED && pthread_barrierattr_init(&attributes) == 0);
    REQUIRE(pthread_barrierattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED) == 0);
    REQUIRE(pthread_barrier_init(&shared->step, &attributes, 2) == 0);
    mutex = &shared->mutex;
    check_invisible(scenario);
    return failed;
}
