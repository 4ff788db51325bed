/* A sleep or a timeout stands in for no delay, and what is owed for it is not paid under a mutex.
 */
#include "whatif/controls.h"

#include <linux/futex.h>
#include <poll.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/socket.h>

enum { LENGTH = 10 };

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static volatile pid_t sleeper;
static volatile bool is_in_debt, is_over;

static void *make_debt(void *unused)
{
    await_asleep(&sleeper);
    gain(an_hour());
    is_in_debt = true;
    return unused;
}

/* On a busy machine the debt may come too late, and then the call is tried again. */
static bool was_checked(const char *call, pthread_t thread, uint64_t before)
{
    long long spared = (long long)(load_counter(own_delay()) - before);
    bool was_in_debt = is_in_debt;
    /* Enough for a debt that is still to come. */
    *own_delay() = shared->delay + an_hour();
    REQUIRE(pthread_join(thread, NULL) == 0);
    settle();
    if (was_in_debt)
        expect(call, spared, 0);
    return was_in_debt;
}

#define EXPECT_NOT_SPARED(call)                                       \
    for (bool is_done = false; !is_done;) {                           \
        pthread_t thread;                                             \
        sleeper = 0;                                                  \
        is_in_debt = false;                                           \
        REQUIRE(pthread_create(&thread, NULL, make_debt, NULL) == 0); \
        uint64_t before = load_counter(own_delay());                  \
        sleeper = gettid();                                           \
        call;                                                         \
        is_done = was_checked(#call, thread, before);                 \
    }

static void check_sleeps(void)
{
    const struct timespec length = { 0, LENGTH * MS };
    int word = 0;
    sigset_t signals;
    sigemptyset(&signals);
    EXPECT_NOT_SPARED(usleep(LENGTH * 1000));
    EXPECT_NOT_SPARED(nanosleep(&length, NULL));
    EXPECT_NOT_SPARED(clock_nanosleep(CLOCK_MONOTONIC, 0, &length, NULL));
    EXPECT_NOT_SPARED(poll(NULL, 0, LENGTH));
    EXPECT_NOT_SPARED(pselect(0, NULL, NULL, NULL, &length, NULL));
    EXPECT_NOT_SPARED(sigtimedwait(&signals, NULL, &length));
    EXPECT_NOT_SPARED(syscall(SYS_futex, &word, FUTEX_WAIT, 0, &length));
}

static void check_timeouts(void)
{
    sem_t semaphore;
    int ends[2], watcher = epoll_create1(0);
    char byte;
    const struct timeval length = { 0, LENGTH * 1000 };
    REQUIRE(sem_init(&semaphore, 0, 0) == 0 && socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 &&
            setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &length, sizeof length) == 0);
    EXPECT_NOT_SPARED(recv(ends[0], &byte, 1, 0));
    EXPECT_NOT_SPARED(epoll_wait(watcher, &(struct epoll_event){ 0 }, 1, LENGTH));
    EXPECT_NOT_SPARED(sem_timedwait(&semaphore, deadline_in(CLOCK_REALTIME, LENGTH)));
    pthread_mutex_lock(&mutex);
    EXPECT_NOT_SPARED(pthread_mutex_timedlock(&mutex, deadline_in(CLOCK_REALTIME, LENGTH)));
    pthread_mutex_unlock(&mutex);
}

static void *time_out_until_over(void *unused)
{
    pthread_mutex_lock(&mutex);
    sleeper = gettid();
    while (!is_over)
        REQUIRE(pthread_cond_timedwait(&condition, &mutex, deadline_in(CLOCK_REALTIME, 1)) ==
                ETIMEDOUT);
    REQUIRE(pthread_mutex_trylock(&mutex) == EBUSY);
    pthread_mutex_unlock(&mutex);
    return unused;
}

static void check_condition(void)
{
    pthread_t thread;
    sleeper = 0;
    REQUIRE(pthread_create(&thread, NULL, time_out_until_over, NULL) == 0);
    while (!sleeper)
        usleep(200);
    pthread_mutex_lock(&mutex);
    uint64_t before = load_counter(delay_of(sleeper));
    uint64_t start = clock_ticks();
    gain(an_hour());
    is_over = true;
    pthread_mutex_unlock(&mutex);
    while (load_counter(delay_of(sleeper)) == before)
        usleep(200);
    uint64_t paid = load_counter(delay_of(sleeper)) - before;
    expect_between("paid", (long long)paid, 1, (long long)(clock_ticks() - start));
    expect("trying the mutex meanwhile", pthread_mutex_trylock(&mutex), 0);
    pthread_mutex_unlock(&mutex);

    /* The next experiment begins, and so the thread need not pay the rest. */
    __atomic_store_n(&shared->forgiven_delay, shared->delay, __ATOMIC_SEQ_CST);
    REQUIRE(pthread_join(thread, NULL) == 0);
}

int main(int count, char **arguments)
{
    (void)count;
    play_the_command(arguments);
    check_sleeps();
    check_timeouts();
    check_condition();
    return failed;
}
