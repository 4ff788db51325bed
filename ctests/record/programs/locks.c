/* Scenarios for what is recorded of each lock. */
#include "workload.h"

#include <linux/futex.h>
#include <semaphore.h>
#include <sys/syscall.h>

static struct {
    long padding;
    pthread_mutex_t lock;
} table = { 0, PTHREAD_MUTEX_INITIALIZER };
static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t index_lock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_cond_t arrival = PTHREAD_COND_INITIALIZER;
static pthread_spinlock_t spinner;
static pthread_barrier_t gate;
static sem_t tokens;
static int word;

static void *wait_for(void *object)
{
    announce_waiter();
    if (object == &index_lock)
        pthread_rwlock_rdlock(object);
    else if (object == &spinner)
        pthread_spin_lock(object);
    else if (object == &tokens)
        sem_wait(object);
    else if (object == &gate)
        pthread_barrier_wait(object);
    else if (object == &word)
        syscall(SYS_futex, object, FUTEX_WAIT_PRIVATE, 0, NULL);
    else if (pthread_mutex_lock(&guard) == 0)
        pthread_cond_wait(object, &guard);
    return NULL;
}

#define KEEP_WAITING(object, release)                                 \
    do {                                                              \
        pthread_t waiter = start_waiter(wait_for, (void *)&(object)); \
        release;                                                      \
        pthread_join(waiter, NULL);                                   \
    } while (0)

SCENARIO(kinds)
{
    pthread_spin_init(&spinner, PTHREAD_PROCESS_PRIVATE);
    pthread_barrier_init(&gate, NULL, 2);
    sem_init(&tokens, 0, 2);
    fight_over(&table.lock);
    printf("%d\n", waiter_id);
    MUST(pthread_mutex_trylock(&table.lock) == 0);
    MUST(pthread_mutex_trylock(&table.lock) != 0);
    MUST(pthread_mutex_timedlock(&table.lock, &(struct timespec){ 0 }) != 0);

    pthread_rwlock_wrlock(&index_lock);
    KEEP_WAITING(index_lock, pthread_rwlock_unlock(&index_lock));
    pthread_spin_lock(&spinner);
    KEEP_WAITING(spinner, pthread_spin_unlock(&spinner));
    MUST(sem_wait(&tokens) == 0 && sem_trywait(&tokens) == 0);
    KEEP_WAITING(tokens, sem_post(&tokens));
    KEEP_WAITING(gate, pthread_barrier_wait(&gate));
    KEEP_WAITING(word, syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, 1));
    KEEP_WAITING(arrival, pthread_cond_signal(&arrival));
}

SCENARIO(reuse)
{
    union {
        pthread_mutex_t mutex;
        pthread_rwlock_t rwlock;
    } place = { PTHREAD_MUTEX_INITIALIZER };
    for (int i = 0; i < 5; i++) {
        pthread_mutex_lock(&place.mutex); /* @earlier */
        pthread_mutex_unlock(&place.mutex);
    }
    pthread_mutex_destroy(&place.mutex);
    place.mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    fight_over(&place.mutex);
    place.rwlock = (pthread_rwlock_t)PTHREAD_RWLOCK_INITIALIZER;
    pthread_rwlock_rdlock(&place.rwlock); /* @later */
}
