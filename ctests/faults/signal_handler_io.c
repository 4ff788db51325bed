/* A handler writes while its thread is inside read().  A wrapper that holds a
 * lock deadlocks; one with an "already inside" flag loses the handler's bytes,
 * and loses everything afterwards if the handler leaves by siglongjmp. */
#include "support/case.h"
#include <setjmp.h>
#include <signal.h>

static pthread_t main_thread;
static volatile pid_t blocked;
static volatile sig_atomic_t jump_out;
static sigjmp_buf escape;
static int sink;

static void handler(int sig)
{
    (void)sig;
    REQUIRE(write(sink, "hello", 5) == 5);
    if (jump_out)
        siglongjmp(escape, 1);
}

static void *interrupt_twice(void *arg)
{
    for (int i = 0; i < 2; i++) {
        await_blocked(&blocked);
        pthread_kill(main_thread, SIGUSR1);
    }
    return arg;
}

int main(void)
{
    struct sigaction action = { .sa_handler = handler }; /* no SA_RESTART */
    long long n[3];
    pthread_t t;
    int p[2];
    char c;
    init();
    sink = open_null();
    main_thread = pthread_self();
    REQUIRE(pipe(p) == 0 && sigaction(SIGUSR1, &action, NULL) == 0);
    REQUIRE(pthread_create(&t, NULL, interrupt_twice, NULL) == 0);

    int set = start("WRITE_BYTES READ_BYTES READ_ERR");
    blocked = gettid();
    REQUIRE(read(p[0], &c, 1) == -1 && errno == EINTR);
    stop(set, n);
    expect("WRITE_BYTES in the handler", n[0], 5);
    expect("READ_BYTES of the interrupted read", n[1], 0);
    expect("READ_ERR of the interrupted read", n[2], 1);

    set = start("WRITE_BYTES");
    jump_out = 1;
    if (sigsetjmp(escape, 1) == 0) {
        blocked = gettid();
        REQUIRE(read(p[0], &c, 1) == -2); /* never returns */
    }
    REQUIRE(write(sink, "abc", 3) == 3);
    expect("WRITE_BYTES in the handler and after siglongjmp", stop1(set), 8);
    return failed;
}
