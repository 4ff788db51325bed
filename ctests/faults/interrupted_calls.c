/* A signal ends a blocking call with EINTR, or its handler leaves by siglongjmp. Either way the
 * call counts once, and so does everything in the handler and after it. */
#include "support/blocking_calls.h"

#include <setjmp.h>

enum { ROUNDS = 20 }; /* enough to exhaust any small stack of calls in progress */
static pthread_t main_thread;
static volatile pid_t blocked;
static volatile sig_atomic_t jump_out;
static sigjmp_buf escape;
static int sink;

static void handler(int number)
{
    (void)number;
    REQUIRE(write(sink, "handler", 7) == 7);
    if (jump_out)
        siglongjmp(escape, 1);
}

static void *interrupt(void *unused)
{
    await_blocked(&blocked);
    REQUIRE(pthread_kill(main_thread, SIGUSR1) == 0);
    return unused;
}

static void interrupt_call(const struct blocking_call *call)
{
    pthread_t thread = start_thread(interrupt, NULL);
    if (sigsetjmp(escape, 1) == 0) {
        blocked = gettid();
        REQUIRE(OBSERVE(call->block()) == -1 && errno == EINTR && !jump_out);
    }
    result_of(thread);
    REQUIRE(write(sink, "after", 5) == 5);
    should_count(call->event, 1);
    should_count("WRITE_BYTES", 7 + 5);
}

static void scenario(void)
{
    main_thread = pthread_self();
    for (int round = 0; round < ROUNDS; round++) {
        jump_out = round > 0 && round < ROUNDS - 1;
        for (int i = 0; i < BLOCKING_CALLS; i++)
            interrupt_call(&blocking_calls[i]);
    }
    should_count("READ_INTERRUPTED", 4); /* read and recv, in the first and the last round */
}

int main(void)
{
    struct sigaction action = { .sa_handler = handler }; /* no SA_RESTART */
    REQUIRE(sigaction(SIGUSR1, &action, NULL) == 0);
    prepare_blocking_calls();
    sink = open_null();
    check_invisible(scenario);
    return failed;
}
