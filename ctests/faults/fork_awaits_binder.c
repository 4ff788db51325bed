/* A thread can add its first event while it holds a lock that another's fork handler waits for. */
#include "support/case.h"

#include <semaphore.h>
#include <sys/wait.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static sem_t is_forking;

static void take(void)
{
    sem_post(&is_forking);
    pthread_mutex_lock(&mutex);
}

static void give(void)
{
    pthread_mutex_unlock(&mutex);
}

static void *fork_once(void *unused)
{
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    REQUIRE(waitpid(child, NULL, 0) == child);
    return unused;
}

int main(void)
{
    /* Registered before the runtime is loaded, so it runs after the runtime's handler. */
    REQUIRE(sem_init(&is_forking, 0, 0) == 0 && pthread_atfork(take, give, give) == 0);
    init();
    int sink = open_null();
    pthread_t thread;
    REQUIRE(pthread_mutex_lock(&mutex) == 0 && pthread_create(&thread, NULL, fork_once, NULL) == 0);
    REQUIRE(sem_wait(&is_forking) == 0);
    EXPECT_COUNT("WRITE_BYTES", 3, REQUIRE(write(sink, "abc", 3) == 3));
    give();
    REQUIRE(pthread_join(thread, NULL) == 0);
    return failed;
}
