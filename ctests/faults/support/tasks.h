/* Starts and awaits threads and child processes, and ends the test if that fails. */
#ifndef TASKS_H
#define TASKS_H
#include "support/case.h"

#include <sys/wait.h>

static inline int status_of(pid_t child)
{
    int status;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child);
    return status;
}

static inline pthread_t start_thread(void *(*body)(void *), void *argument)
{
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, body, argument) == 0);
    return thread;
}

static inline void *result_of(pthread_t thread)
{
    void *result;
    REQUIRE(pthread_join(thread, &result) == 0);
    return result;
}
#endif
