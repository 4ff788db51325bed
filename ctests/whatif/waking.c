/* Each way of waking a thread pays first. Each way of blocking is then spared its debt, but no more
 * than it waited, and nothing if what woke it lies outside the program. */
#include "whatif/controls.h"

#include <dlfcn.h>
#include <linux/futex.h>
#include <netinet/in.h>
#include <poll.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_spinlock_t spin;
static pthread_barrier_t barrier;
static sem_t semaphore;
static pthread_t blocker, waker;
static sigset_t signals;
static int futex_word, ends[2], listener, watcher;
static struct sockaddr_in address;
static char buffer[1 << 17];

static void make_pipe(void)
{
    REQUIRE(pipe(ends) == 0);
}

static void send_one(void)
{
    REQUIRE(write(ends[1], "8 bytes", 8) == 8);
}

static void receive(void)
{
    REQUIRE(read(ends[0], buffer, sizeof buffer) >= 0);
}

/* What an outsider does passes no wrapper. */
static void send_unseen(void)
{
    KERNEL(write, ends[1], "8 bytes", 8);
}

static void poll_first_end(void)
{
    REQUIRE(poll(&(struct pollfd){ ends[0], POLLIN, 0 }, 1, -1) == 1);
}

/* A thread's first use of a pipe shows it where the pipe, and its polls, lead. */
static void use_pipe(void (*send)(void))
{
    make_pipe();
    for (int i = 0; i < 2; i++)
        send(), poll_first_end(), receive();
}

static void fill_pipe(void)
{
    use_pipe(send_one);
    REQUIRE(write(ends[1], buffer, (size_t)fcntl(ends[1], F_SETPIPE_SZ, 1)) > 0);
}

static void watch_pipe(void)
{
    use_pipe(send_one);
    watcher = epoll_create1(0);
    REQUIRE(epoll_ctl(watcher, EPOLL_CTL_ADD, ends[0],
                      &(struct epoll_event){ .events = EPOLLIN }) == 0);
}

static void select_first_end(void)
{
    fd_set set;
    FD_ZERO(&set);
    FD_SET(ends[0], &set);
    REQUIRE(select(ends[0] + 1, &set, NULL, NULL, NULL) == 1);
}

static void connect_one(void)
{
    ends[1] = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(connect(ends[1], (struct sockaddr *)&address, sizeof address) == 0);
}

static void connect_unseen(void)
{
    ends[1] = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(KERNEL(connect, ends[1], &address, sizeof address) == 0);
}

static void accept_one(void)
{
    REQUIRE((ends[0] = accept(listener, NULL, NULL)) >= 0);
}

static void use_loopback(void (*connect_to)(void))
{
    socklen_t size = sizeof address;
    address = (struct sockaddr_in){ .sin_family = AF_INET, .sin_addr = { htonl(INADDR_LOOPBACK) } };
    listener = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 1) == 0 &&
            getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    connect_to();
    accept_one();
}

static void open_twice(void)
{
    for (int i = 0; i < 2; i++)
        ends[i] = open("locked", O_CREAT | O_RDWR, 0600);
}

static void make_timer(void)
{
    ends[0] = timerfd_create(CLOCK_MONOTONIC, 0);
}

static void fire_timer(void)
{
    timerfd_settime(ends[0], 0, &(struct itimerspec){ .it_value = { 0, 1 } }, NULL);
}

static void lock(void)
{
    pthread_mutex_lock(&mutex);
}

static void unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

static void await_signal(void)
{
    int number;
    sigwait(&signals, &number);
}

/* As coz.h marks a wait that no wrapper sees. */
static void block_unseen(void)
{
    ((void (*)(void))dlsym(RTLD_DEFAULT, "_coz_pre_block"))();
    KERNEL(futex, &futex_word, FUTEX_WAIT, 0, NULL);
    ((void (*)(int))dlsym(RTLD_DEFAULT, "_coz_post_block"))(true);
}

static void wake_unseen(void)
{
    ((void (*)(void))dlsym(RTLD_DEFAULT, "_coz_add_delays"))();
    KERNEL(futex, &futex_word, FUTEX_WAKE, 1);
}

#define NEVER deadline_in(CLOCK_REALTIME, 3600000)
#define INSIDE true
#define OUTSIDE false

/* WAY(name, whether the waker is the program's, what the blocker does first, what the waker does
 * first, how the one blocks, how the other wakes it, what the blocker does last) */
#define WAYS(WAY)                                                                                  \
    WAY(mutex, INSIDE, , lock(), lock(), unlock(), unlock())                                       \
    WAY(timed_mutex, INSIDE, , lock(), pthread_mutex_timedlock(&mutex, NEVER), unlock(), unlock()) \
    WAY(reader, INSIDE, , pthread_rwlock_wrlock(&rwlock), pthread_rwlock_rdlock(&rwlock),          \
        pthread_rwlock_unlock(&rwlock), pthread_rwlock_unlock(&rwlock))                            \
    WAY(writer, INSIDE, , pthread_rwlock_rdlock(&rwlock), pthread_rwlock_wrlock(&rwlock),          \
        pthread_rwlock_unlock(&rwlock), pthread_rwlock_unlock(&rwlock))                            \
    WAY(spin, INSIDE, , pthread_spin_lock(&spin), pthread_spin_lock(&spin),                        \
        pthread_spin_unlock(&spin), pthread_spin_unlock(&spin))                                    \
    WAY(semaphore, INSIDE, , , sem_wait(&semaphore), sem_post(&semaphore), )                       \
    WAY(signalled, INSIDE, lock(), , pthread_cond_wait(&condition, &mutex),                        \
        pthread_cond_signal(&condition), unlock())                                                 \
    WAY(broadcast, INSIDE, lock(), , pthread_cond_timedwait(&condition, &mutex, NEVER),            \
        pthread_cond_broadcast(&condition), unlock())                                              \
    WAY(barrier, INSIDE, , , pthread_barrier_wait(&barrier), pthread_barrier_wait(&barrier), )     \
    WAY(futex, INSIDE, , , syscall(SYS_futex, &futex_word, FUTEX_WAIT, 0, NULL),                   \
        syscall(SYS_futex, &futex_word, FUTEX_WAKE, 1), )                                          \
    WAY(marked, INSIDE, , , block_unseen(), wake_unseen(), )                                       \
    WAY(returning, INSIDE, , , pthread_join(waker, NULL); waker = 0, , )                           \
    WAY(exiting, INSIDE, , , pthread_join(waker, NULL); waker = 0, pthread_exit(NULL), )           \
    WAY(thread_kill, INSIDE, , , await_signal(), pthread_kill(blocker, SIGUSR1), )                 \
    WAY(kill, INSIDE, , , sigwaitinfo(&signals, NULL), kill(getpid(), SIGUSR1), )                  \
    WAY(signal_descriptor, INSIDE, ends[0] = signalfd(-1, &signals, 0), , receive(),               \
        sigqueue(getpid(), SIGUSR1, (union sigval){ 0 }), )                                        \
    WAY(new_pipe, INSIDE, make_pipe(), , receive(), send_one(), )                                  \
    WAY(empty_pipe, INSIDE, use_pipe(send_one), , receive(), send_one(), )                         \
    WAY(full_pipe, INSIDE, fill_pipe(), , send_one(), receive(), )                                 \
    WAY(closed_pipe, INSIDE, use_pipe(send_one), , receive(), close(ends[1]), )                    \
    WAY(event, INSIDE, ends[0] = ends[1] = eventfd(0, 0), , receive(), send_one(), )               \
    WAY(socket_pair, INSIDE, socketpair(AF_UNIX, SOCK_STREAM, 0, ends), , receive(), send_one(), ) \
    WAY(loopback, INSIDE, use_loopback(connect_one), , receive(), send_one(), )                    \
    WAY(shutdown, INSIDE, use_loopback(connect_one), , receive(), shutdown(ends[1], SHUT_WR), )    \
    WAY(accept, INSIDE, use_loopback(connect_one), , accept_one(), connect_one(), )                \
    WAY(file_lock, INSIDE, open_twice(), flock(ends[1], LOCK_EX), flock(ends[0], LOCK_EX),         \
        flock(ends[1], LOCK_UN), close(ends[0]))                                                   \
    WAY(poll, INSIDE, use_pipe(send_one), , poll_first_end(), send_one(), )                        \
    WAY(select, INSIDE, use_pipe(send_one), , select_first_end(), send_one(), )                    \
    WAY(epoll, INSIDE, watch_pipe(), , epoll_wait(watcher, &(struct epoll_event){ 0 }, 1, -1),     \
        send_one(), )                                                                              \
    WAY(outside_pipe, OUTSIDE, use_pipe(send_unseen), , receive(), send_unseen(), )                \
    WAY(outside_poll, OUTSIDE, use_pipe(send_unseen), , poll_first_end(), send_unseen(), )         \
    WAY(outside_client, OUTSIDE, use_loopback(connect_unseen), , receive(), send_unseen(), )       \
    WAY(outside_accept, OUTSIDE, use_loopback(connect_unseen), , accept_one(), connect_unseen(), ) \
    WAY(timer, OUTSIDE, make_timer(), , receive(), fire_timer(), )

enum part { PREPARE, HOLD, BLOCK, WAKE, FINISH };

#define DEFINE_WAY(name, is_inside, prepare, hold, block, wake, finish) \
    static void play_##name(enum part part)                             \
    {                                                                   \
        switch (part) {                                                 \
        case PREPARE:                                                   \
            prepare;                                                    \
            break;                                                      \
        case HOLD:                                                      \
            hold;                                                       \
            break;                                                      \
        case BLOCK:                                                     \
            block;                                                      \
            break;                                                      \
        case WAKE:                                                      \
            wake;                                                       \
            break;                                                      \
        case FINISH:                                                    \
            finish;                                                     \
        }                                                               \
    }
WAYS(DEFINE_WAY)

static const struct way {
    const char *name;
    bool is_inside;
    void (*play)(enum part);
} ways[] = {
#define LIST_WAY(name, is_inside, ...) { #name, is_inside, play_##name },
    WAYS(LIST_WAY)
};

static volatile pid_t blocked_id;
static volatile bool is_held, waker_owes;
static uint64_t debt_made_at, delay_before;

static void await_spinning(void)
{
    clockid_t clock;
    pthread_getcpuclockid(blocker, &clock);
    while (!blocked_id)
        usleep(200);
    for (struct timespec until = *deadline_in(clock, 5), now = { 0 };
         now.tv_sec < until.tv_sec || (now.tv_sec == until.tv_sec && now.tv_nsec < until.tv_nsec);
         clock_gettime(clock, &now))
        usleep(200);
}

static void *wake_blocker(void *argument)
{
    const struct way *way = argument;
    way->play(HOLD);
    is_held = true;
    if (way->play == play_spin)
        await_spinning();
    else
        await_asleep(&blocked_id);
    *delay_of(blocked_id) = delay_before = shared->delay;
    debt_made_at = clock_ticks();
    if (waker_owes)
        owe(milliseconds(10));
    else
        gain(an_hour());
    way->play(WAKE);
    return NULL;
}

static void check(const struct way *way)
{
    is_held = false;
    blocked_id = 0;
    way->play(PREPARE);
    REQUIRE(pthread_create(&waker, NULL, wake_blocker, (void *)way) == 0);
    while (!is_held)
        usleep(200);
    uint64_t start = clock_ticks();
    blocked_id = gettid();
    way->play(BLOCK);
    long long spared = (long long)(load_counter(own_delay()) - delay_before);
    uint64_t end = clock_ticks();
    settle();
    way->play(FINISH);
    REQUIRE(!waker || pthread_join(waker, NULL) == 0);

    printf("%s ", way->name);
    if (!way->is_inside) {
        expect("spared", spared, 0);
    } else if (waker_owes) {
        expect("woken after the debt was paid", end - debt_made_at >= milliseconds(10), true);
        expect("  spared", spared, (long long)milliseconds(10));
    } else {
        expect_between("spared of an hour", spared, 1, (long long)(end - start));
    }
}

int main(int count, char **arguments)
{
    (void)count;
    play_the_command(arguments);
    blocker = pthread_self();
    sigaddset(&signals, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    pthread_spin_init(&spin, PTHREAD_PROCESS_PRIVATE);
    pthread_barrier_init(&barrier, NULL, 2);
    sem_init(&semaphore, 0, 0);
    /* Outsiders go first, lest one be given a port that the program has used. */
    for (size_t i = 2 * sizeof ways / sizeof *ways; i--;) {
        waker_owes = i % 2;
        check(&ways[i / 2]);
    }
    return failed;
}
