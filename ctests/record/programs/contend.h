/* Makes one thread wait for another for certain, however busy the machine is. */
#ifndef CONTEND_H
#define CONTEND_H

#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MUST(condition) ((condition) ? (void)0 : err(1, "line %d, %s", __LINE__, #condition))
#define APART __attribute__((noinline))

__attribute__((weak)) int waiter_id;

/* The waiter calls this just before it waits. */
static inline void announce_waiter(void)
{
    __atomic_store_n(&waiter_id, gettid(), __ATOMIC_SEQ_CST);
}

static inline int sleeps_or_spins(pthread_t thread, int id)
{
    char text[512] = "";
    snprintf(text, sizeof text, "/proc/self/task/%d/stat", id);
    int file = open(text, O_RDONLY);
    MUST(read(file, text, sizeof text - 1) > 0 && close(file) == 0);
    clockid_t clock;
    struct timespec used;
    MUST(pthread_getcpuclockid(thread, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return strstr(text, ") S ") || used.tv_sec > 0 || used.tv_nsec > 30000000;
}

/* Starts a thread, and returns once it has waited for 50 ms. */
static inline pthread_t start_waiter(void *(*body)(void *), void *argument)
{
    pthread_t thread;
    waiter_id = 0;
    MUST(pthread_create(&thread, NULL, body, argument) == 0);
    for (int id;
         !(id = __atomic_load_n(&waiter_id, __ATOMIC_SEQ_CST)) || !sleeps_or_spins(thread, id);)
        usleep(2000);
    usleep(50000);
    return thread;
}

#endif
