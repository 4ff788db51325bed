/* Each wait goes to its own event, in nanoseconds.  The wait is held for 30 ms
 * after the waiter is seen asleep, so the count lies between that and the wall
 * time around the call (2% allowed for a different clock). */
#include "support/case.h"
#include <semaphore.h>

enum { MUTEX, COND, BARRIER, RWLOCK, SEM, JOIN, KINDS, HOLD = 30 * MS };
static const char *const names[] = { "mutex", "cond", "barrier", "rwlock", "sem", "join" };
static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER, cond_m = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t cond = PTHREAD_COND_INITIALIZER;
static pthread_rwlock_t rw = PTHREAD_RWLOCK_INITIALIZER;
static pthread_barrier_t barrier;
static sem_t sem, ready;
static volatile pid_t blocked;
static int kind;

static void *hold(void *arg)
{
    if (kind == MUTEX)
        pthread_mutex_lock(&m);
    if (kind == RWLOCK)
        pthread_rwlock_wrlock(&rw);
    sem_post(&ready);
    await_blocked(&blocked);
    usleep(HOLD / 1000);
    if (kind == MUTEX)
        pthread_mutex_unlock(&m);
    if (kind == COND)
        pthread_cond_signal(&cond);
    if (kind == BARRIER)
        pthread_barrier_wait(&barrier);
    if (kind == RWLOCK)
        pthread_rwlock_unlock(&rw);
    if (kind == SEM)
        sem_post(&sem);
    return arg;
}

int main(void)
{
    init();
    pthread_barrier_init(&barrier, NULL, 2);
    sem_init(&sem, 0, 0);
    sem_init(&ready, 0, 0);
    pthread_mutex_lock(&cond_m);
    for (kind = 0; kind < KINDS; kind++) {
        long long n[KINDS + 1], others = 0;
        pthread_t t;
        REQUIRE(pthread_create(&t, NULL, hold, NULL) == 0 && sem_wait(&ready) == 0);
        int set = start("MUTEX_WAIT_NS COND_WAIT_NS BARRIER_WAIT_NS RWLOCK_WAIT_NS "
                        "SEM_WAIT_NS JOIN_WAIT_NS MUTEX_CONTENDED");
        long long begin = now_ns();
        blocked = gettid();
        if (kind == MUTEX)
            pthread_mutex_lock(&m);
        if (kind == COND)
            pthread_cond_wait(&cond, &cond_m);
        if (kind == BARRIER)
            pthread_barrier_wait(&barrier);
        if (kind == RWLOCK)
            pthread_rwlock_rdlock(&rw);
        if (kind == SEM)
            sem_wait(&sem);
        if (kind == JOIN)
            pthread_join(t, NULL);
        long long wall = now_ns() - begin;
        stop(set, n);
        if (kind != JOIN)
            pthread_join(t, NULL);

        for (int k = 0; k < KINDS; k++)
            others += k == kind ? 0 : n[k];
        expect_between(names[kind], n[kind], HOLD - HOLD / 50, wall + wall / 50);
        expect("  other wait events", others, 0);
        expect("  MUTEX_CONTENDED", n[KINDS], kind == MUTEX);
    }
    return failed;
}
