/* A seeded stream of calls on one thread's own descriptors and locks. */
#ifndef RANDOM_CALLS_H
#define RANDOM_CALLS_H
#include <pthread.h>
#include <semaphore.h>

enum { CHANNEL_COUNT = 6 };

struct workload {
    unsigned seed;
    pthread_mutex_t mutex;
    sem_t semaphore;
    struct channel {
        const char *kind; /* NULL while closed */
        int in, out;
        long unread;
    } channels[CHANNEL_COUNT];
};

void workload_init(struct workload *workload, unsigned seed);
int random_below(struct workload *workload, int limit);

/* These add what they do to current_model. */
void make_random_call(struct workload *workload);
void workload_finish(struct workload *workload);

#endif
