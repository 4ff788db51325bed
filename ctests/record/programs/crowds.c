/* Scenarios with `number` files or locks, and then a few that matter. */
#include "workload.h"

#include <stdbool.h>
#include <sys/mman.h>
#include <sys/socket.h>

static APART void use_late_ones(void)
{
    int ends[2];
    MUST(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    PUT(ends[0], 4321);
    PUT(create("late"), 1234);
    fight_over(&(pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER);
}

SCENARIO(many_files)
{
    for (long i = 0; i < number; i++) {
        char name[32];
        snprintf(name, sizeof name, "%ld", i);
        /* The kernel gives each a name, as it does a file on disk, and much sooner. */
        int file = memfd_create(name, 0);
        MUST(pwrite(file, buffer, 0, 0) == 0 && (i % 1000 || write(file, buffer, 9) == 9));
        MUST(close(file) == 0);
    }
    use_late_ones();
}

SCENARIO(many_locks)
{
    pthread_mutex_t *locks = calloc((size_t)number, sizeof(pthread_mutex_t));
    for (long i = 0; i < number; i++) {
        pthread_mutex_lock(&locks[i]); /* @many */
        pthread_mutex_unlock(&locks[i]);
    }
    use_late_ones();
    free(locks);
}

/* Every tenth is also waited for, with a deadline that has passed. */
SCENARIO(brief_locks)
{
    static const struct timespec before_the_epoch = { -1, 0 };
    pthread_mutex_t lock;
    for (long i = 0; i < number; i++) {
        pthread_mutex_init(&lock, NULL);
        pthread_mutex_lock(&lock); /* @brief */
        MUST(i % 10 || pthread_mutex_timedlock(&lock, &before_the_epoch) != 0);
        pthread_mutex_unlock(&lock);
        pthread_mutex_destroy(&lock);
    }
    pthread_mutex_init(&lock, NULL);
    fight_over(&lock);
}

static void *meet_at_new_locks(void *rounds)
{
    static pthread_barrier_t gates[2];
    static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
    static pthread_t other;
    bool leads = !other;
    if (leads) {
        pthread_barrier_init(&gates[0], NULL, 2);
        pthread_barrier_init(&gates[1], NULL, 2);
        other = pthread_self();
        MUST(pthread_create(&other, NULL, meet_at_new_locks, rounds) == 0);
    }
    for (long i = 0; i < *(long *)rounds; i++) {
        pthread_barrier_wait(&gates[0]);
        pthread_rwlock_rdlock(&lock);
        pthread_rwlock_unlock(&lock);
        pthread_barrier_wait(&gates[1]);
        if (leads)
            pthread_rwlock_init(&lock, NULL);
    }
    if (leads)
        pthread_join(other, NULL);
    return NULL;
}

/* Two threads make the first use of each. */
SCENARIO(shared_brief_locks)
{
    meet_at_new_locks(&number);
}

SCENARIO(brief_sockets)
{
    for (long i = 0; i < number; i += 2) {
        int ends[2];
        MUST(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0); /* @sockets */
        PUT(ends[0], 1);
        MUST(close(ends[0]) == 0 && close(ends[1]) == 0);
    }
    use_late_ones();
}
