/* Spotting contention with "trylock, then lock" changes results unless every
 * code is handled: trylock takes a dead owner's robust mutex and returns
 * EOWNERDEAD, and returns EBUSY where lock returns EDEADLK.  In glibc 2.36 it
 * also leaves an unrecoverable mutex locked, so the next lock hangs. */
#include "support/case.h"

static pthread_mutex_t robust;

static void *die_holding_it(void *arg)
{
    REQUIRE(pthread_mutex_lock(&robust) == 0);
    return arg;
}

static void orphan_robust_mutex(void)
{
    pthread_t t;
    REQUIRE(pthread_create(&t, NULL, die_holding_it, NULL) == 0 && pthread_join(t, NULL) == 0);
}

static void expect_lock(const char *what, pthread_mutex_t *m, int want)
{
    long long n[3];
    int set = start("MUTEX_LOCK_CALLS MUTEX_CONTENDED MUTEX_WAIT_NS");
    int result = pthread_mutex_lock(m);
    stop(set, n);
    expect(what, result, want);
    if (want == 0) {
        expect("  MUTEX_LOCK_CALLS", n[0], 1);
        expect("  MUTEX_CONTENDED", n[1], 0);
    }
}

int main(void)
{
    pthread_mutex_t checked = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    pthread_mutex_t recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    pthread_mutexattr_t attr;
    init();

    expect_lock("errorcheck lock", &checked, 0);
    expect_lock("errorcheck relock", &checked, EDEADLK);
    expect("errorcheck trylock", pthread_mutex_trylock(&checked), EBUSY);

    expect_lock("recursive lock", &recursive, 0);
    expect_lock("recursive relock", &recursive, 0);
    expect("first unlock", pthread_mutex_unlock(&recursive), 0);
    expect("second unlock", pthread_mutex_unlock(&recursive), 0);
    expect("third unlock", pthread_mutex_unlock(&recursive), EPERM);

    pthread_mutexattr_init(&attr);
    pthread_mutexattr_setrobust(&attr, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&robust, &attr);
    orphan_robust_mutex();
    expect_lock("robust lock, owner dead", &robust, EOWNERDEAD);
    REQUIRE(pthread_mutex_consistent(&robust) == 0 && pthread_mutex_unlock(&robust) == 0);
    orphan_robust_mutex();
    expect_lock("robust lock, owner dead again", &robust, EOWNERDEAD);
    pthread_mutex_unlock(&robust); /* without making it consistent */
    expect_lock("robust lock, unrecoverable", &robust, ENOTRECOVERABLE);
    expect_lock("robust lock, still unrecoverable", &robust, ENOTRECOVERABLE);
    return failed;
}
