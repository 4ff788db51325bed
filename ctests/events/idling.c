/* The SIGWAIT_* and SLEEP_* events, which stay out of SYNC_WAIT_NS. */
#include "harness/check.h"

#include <sys/syscall.h>
#include <threads.h>

#define CHECK_SLEEP(call) CHECK((call) == 0, want("SLEEP_CALLS SLEEP_NS"))
#define CHECK_SIGWAIT(condition) \
    CHECK_WAIT(NULL, interrupt, condition, want("SIGWAIT_CALLS SIGWAIT_NS"))

enum { KERNEL_MASK_SIZE = 8 };

static void sleeps(void)
{
    CHECK_SLEEP(CALL(nanosleep, known_timeout(), NULL));
    CHECK_SLEEP(CALL(clock_nanosleep, CLOCK_MONOTONIC, 0, known_timeout(), NULL));
    CHECK_SLEEP(CALL(usleep, known_timeout()->tv_nsec / 1000));
    CHECK_SLEEP(CALL(thrd_sleep, known_timeout(), NULL));
    CHECK_SLEEP(CALL(syscall, SYS_nanosleep, known_timeout(), NULL));
    CHECK_SLEEP(CALL(syscall, SYS_clock_nanosleep, CLOCK_MONOTONIC, 0L, known_timeout(), NULL));
    CHECK_WAIT(NULL, interrupt, CALL(sleep, 1000) > 0, want("SLEEP_CALLS SLEEP_NS"));
}

static void suspensions(void)
{
    sigset_t none;
    sigemptyset(&none);
    CHECK_SIGWAIT(FAILS(EINTR, CALL(pause, )));
    CHECK_SIGWAIT(FAILS(EINTR, CALL(sigsuspend, &none)));
    CHECK_SIGWAIT(FAILS(EINTR, CALL_AS(close, "sigpause", 0)));
    CHECK_SIGWAIT(FAILS(EINTR, CALL_AS(close, "__xpg_sigpause", SIGUSR1)));
    CHECK_SIGWAIT(FAILS(EINTR, CALL_AS(__sigpause, "__sigpause", SIGUSR1, true)));
    CHECK_SIGWAIT(FAILS(EINTR, CALL(syscall, SYS_rt_sigsuspend, &none, (long)KERNEL_MASK_SIZE)));
#ifdef SYS_pause
    CHECK_SIGWAIT(FAILS(EINTR, CALL(syscall, SYS_pause)));
#endif
}

static void signal_waits(void)
{
    sigset_t awaited;
    int received;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGUSR1);
    REQUIRE(pthread_sigmask(SIG_BLOCK, &awaited, NULL) == 0);
    CHECK_SIGWAIT(CALL(sigwait, &awaited, &received) == 0);
    CHECK_SIGWAIT(CALL(sigwaitinfo, &awaited, NULL) == SIGUSR1);
    CHECK_SIGWAIT(CALL(syscall, SYS_rt_sigtimedwait, &awaited, NULL, NULL,
                       (long)KERNEL_MASK_SIZE) == SIGUSR1);
    CHECK(FAILS(EAGAIN, CALL(sigtimedwait, &awaited, NULL, known_timeout())),
          want("SIGWAIT_CALLS SIGWAIT_NS"));
}

void run_checks(void)
{
    sleeps();
    suspensions();
    signal_waits();
}
