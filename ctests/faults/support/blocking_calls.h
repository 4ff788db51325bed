/* Calls that block until a signal or a cancellation ends them, each with the event that counts it.
 */
#ifndef BLOCKING_CALLS_H
#define BLOCKING_CALLS_H
#include "invisible.h"

#include <poll.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/socket.h>

static int empty_pipe[2], quiet_sockets[2];
static sem_t empty_semaphore;

static inline long block_in_read(void)
{
    char byte;
    return read(empty_pipe[0], &byte, 1);
}

static inline long block_in_recv(void)
{
    char byte;
    return recv(quiet_sockets[0], &byte, 1, 0);
}

static inline long block_in_poll(void)
{
    return poll(NULL, 0, -1);
}

static inline long block_in_sleep(void)
{
    const struct timespec hour = { 3600, 0 };
    return nanosleep(&hour, NULL);
}

static inline long block_in_pause(void)
{
    return pause();
}

static inline long block_in_semaphore(void)
{
    return sem_wait(&empty_semaphore);
}

static const struct blocking_call {
    long (*block)(void);
    const char *event;
} blocking_calls[] = {
    { block_in_read, "READ_CALLS" },     { block_in_recv, "READ_CALLS" },
    { block_in_poll, "POLL_CALLS" },     { block_in_sleep, "SLEEP_CALLS" },
    { block_in_pause, "SIGWAIT_CALLS" }, { block_in_semaphore, "SEM_WAIT_CALLS" },
};
enum { BLOCKING_CALLS = sizeof blocking_calls / sizeof *blocking_calls };

static inline void prepare_blocking_calls(void)
{
    REQUIRE(pipe(empty_pipe) == 0 && socketpair(AF_UNIX, SOCK_STREAM, 0, quiet_sockets) == 0);
    REQUIRE(sem_init(&empty_semaphore, 0, 0) == 0);
}
#endif
