/* A timer's handler does I/O at whatever instruction it interrupts: in a wrapper's update of the
 * same counters, in a new thread's first call, in thread exit, or in binding. No count is lost. */
#include "support/invisible.h"

#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>

enum { SIGNALS = 10000, THREADS = 500, CHILDREN = 300, DELAY_MICROSECONDS = 25 };
static atomic_llong handled;
static atomic_int storming;
static int sink;

static void arm_timer(void)
{
    struct itimerval once = { .it_value.tv_usec = DELAY_MICROSECONDS };
    REQUIRE(setitimer(ITIMER_REAL, &once, NULL) == 0);
}

/* The handler arms the next signal, so that a slow machine still gets on with the program. */
static void handler(int number)
{
    int saved = errno;
    (void)number;
    REQUIRE(write(sink, "sig", 3) == 3);
    handled++;
    if (storming)
        arm_timer();
    errno = saved;
}

static void mask_alarms(int how)
{
    sigset_t alarms;
    sigemptyset(&alarms);
    sigaddset(&alarms, SIGALRM);
    REQUIRE(pthread_sigmask(how, &alarms, NULL) == 0);
}

static void begin_storm(void)
{
    handled = 0;
    storming = 1;
    arm_timer();
    mask_alarms(SIG_UNBLOCK);
}

static void end_storm(void)
{
    mask_alarms(SIG_BLOCK);
    storming = 0;
}

static void *write_once(void *unused)
{
    mask_alarms(SIG_UNBLOCK);
    errno = UNTOUCHED_ERRNO;
    REQUIRE(write(sink, "x", 1) == 1 && errno == UNTOUCHED_ERRNO);
    return unused;
}

static void scenario(void)
{
    long long writes = 0;
    begin_storm();
    for (; handled < SIGNALS; writes++)
        REQUIRE(write(sink, "x", 1) == 1);
    mask_alarms(SIG_BLOCK); /* from here on the signals go to the short-lived threads */
    should_count("WRITE_CALLS", writes + handled);
    should_count("WRITE_BYTES:other", writes + 3 * handled);
    for (int i = 0; i < THREADS; i++, writes++)
        result_of(start_thread(write_once, NULL));
    end_storm();
    should_count("WRITE_CALLS:process", writes + handled);
    should_count("WRITE_BYTES:process", writes + 3 * handled);
}

/* A signal makes the kernel start vfork again, so the handler runs between wrapper and child. */
static void vfork_in_storm(void)
{
    begin_storm();
    for (int i = 0; i < CHILDREN; i++) {
        pid_t child = vfork();
        if (child == 0)
            _exit(write(sink, "child", 5) != 5); /* NOLINT(clang-analyzer-unix.Vfork) */
        REQUIRE(status_of(child) == 0);
    }
    end_storm();
    should_count("WRITE_BYTES", 3 * handled);
}

int main(void)
{
    struct sigaction action = { .sa_handler = handler, .sa_flags = SA_RESTART };
    REQUIRE(sigaction(SIGALRM, &action, NULL) == 0);
    sink = open_null();
    mask_alarms(SIG_BLOCK);
    check_invisible(scenario);
    check_invisible(vfork_in_storm);

    init();
    begin_storm();
    use_whole_catalogue();
    end_storm();
    expect("signals arrived during binding", handled > 0, 1);
    EXPECT_COUNT("WRITE_BYTES", 2, REQUIRE(write(sink, "ok", 2) == 2));
    return failed;
}
