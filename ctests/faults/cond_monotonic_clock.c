/* glibc has two versions of pthread_cond_*.  A wrapper that forwards to the old
 * one ignores the clock attribute (the wait ends at once) and misses signals. */
#include "support/case.h"

static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t cond;
static volatile pid_t blocked;

static void *signal_it(void *arg)
{
    await_blocked(&blocked);
    pthread_mutex_lock(&m);
    pthread_cond_signal(&cond);
    pthread_mutex_unlock(&m);
    return arg;
}

static int timedwait(struct timespec *t)
{
    return pthread_cond_timedwait(&cond, &m, t);
}
static int clockwait(struct timespec *t)
{
    return pthread_cond_clockwait(&cond, &m, CLOCK_MONOTONIC, t);
}

static void expect_timeout(const char *what, int (*wait)(struct timespec *))
{
    int set = start("COND_WAIT_CALLS");
    long long deadline = now_ns() + 30 * MS;
    struct timespec t = { deadline / 1000000000, deadline % 1000000000 };
    int result = wait(&t), early = now_ns() < deadline;
    long long calls = stop1(set);
    expect(what, result, ETIMEDOUT);
    expect("  returned before the deadline", early, 0);
    expect("  COND_WAIT_CALLS", calls, 1);
}

int main(void)
{
    pthread_condattr_t attr;
    pthread_t t;
    init();
    pthread_condattr_init(&attr);
    pthread_condattr_setclock(&attr, CLOCK_MONOTONIC);
    expect("pthread_cond_init", pthread_cond_init(&cond, &attr), 0);

    pthread_mutex_lock(&m);
    expect_timeout("pthread_cond_timedwait", timedwait);
    expect_timeout("pthread_cond_clockwait", clockwait);
    REQUIRE(pthread_create(&t, NULL, signal_it, NULL) == 0);
    EXPECT_COUNT("COND_WAIT_CALLS", 1, blocked = gettid();
                 REQUIRE(pthread_cond_wait(&cond, &m) == 0));
    pthread_join(t, NULL);
    return failed;
}
