/* A call that has to wait and then succeeds leaves errno alone, although the wrapper's own first
 * try, or its check for readiness, has failed. */
#include "support/blocking_calls.h"

static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_barrier_t held;
static volatile pid_t blocked;

static void *release_each_in_turn(void *result)
{
    REQUIRE(pthread_rwlock_wrlock(&rwlock) == 0);
    pthread_barrier_wait(&held);
    await_blocked(&blocked);
    REQUIRE(sem_post(&empty_semaphore) == 0);
    await_blocked(&blocked);
    REQUIRE(write(empty_pipe[1], "p", 1) == 1);
    await_blocked(&blocked);
    REQUIRE(write(quiet_sockets[1], "s", 1) == 1);
    await_blocked(&blocked);
    REQUIRE(pthread_rwlock_unlock(&rwlock) == 0);
    await_blocked(&blocked);
    return result;
}

#define OBSERVE_WAIT(event, call) (blocked = gettid(), OBSERVE_CALL(event, call))

static void scenario(void)
{
    void *result = NULL;
    pthread_t thread = start_thread(release_each_in_turn, &held);
    pthread_barrier_wait(&held);
    OBSERVE_WAIT("SEM_CONTENDED", block_in_semaphore());
    OBSERVE_WAIT("READ_WOULD_BLOCK", block_in_read());
    OBSERVE_WAIT("READ_WOULD_BLOCK", block_in_recv());
    OBSERVE_WAIT("RWLOCK_CONTENDED", pthread_rwlock_rdlock(&rwlock));
    OBSERVE_WAIT("JOIN_CALLS", pthread_join(thread, &result));
    OBSERVE(result);
}

int main(void)
{
    prepare_blocking_calls();
    REQUIRE(pthread_barrier_init(&held, NULL, 2) == 0);
    check_invisible(scenario);
    return failed;
}
