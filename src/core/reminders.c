/* Keeps a timer on each thread's CPU time, which cannot expire while the thread is blocked. */
#include "core/reminders.h"

#include "core/arena.h"
#include "format/machine.h"

#include <signal.h>
#include <time.h>

enum {
    PERIOD_NSEC = 2000000,
    /* It is ignored by default, so one that outlives our handler does no harm. */
    REMINDER_SIGNAL = SIGURG,
};

static __thread struct {
    int timer;
    uint64_t address_space; /* in which that is a timer: a child of fork inherits none */
} own __attribute__((tls_model("initial-exec")));

static bool (*on_reminder)(void);

/* One expiry at a time, so that a program that takes the signal over gets one more at most. */
static void arm(int timer)
{
    const struct itimerspec once = { .it_value = { 0, PERIOD_NSEC } };
    KERNEL(timer_settime, timer, 0, &once, NULL);
}

void reminders_stop(void)
{
    if (own.address_space == address_space)
        KERNEL(timer_delete, own.timer);
    own.address_space = 0;
}

/* A thread learns of a timer that another made for it when that expires. */
static void adopt(int timer)
{
    if (own.timer != timer)
        reminders_stop();
    own.timer = timer;
    own.address_space = address_space;
}

static void handle_signal(int number, siginfo_t *signal, void *context)
{
    (void)number, (void)context;
    if (signal->si_code != SI_TIMER || signal->si_value.sival_ptr != &on_reminder)
        return;
    adopt(signal->si_timerid);
    if (on_reminder())
        arm(own.timer);
}

static bool claim_signal(void)
{
    const struct sigaction ours = { .sa_sigaction = handle_signal,
                                    .sa_flags = SA_RESTART | SA_SIGINFO };
    struct sigaction found;
    return sigaction(REMINDER_SIGNAL, NULL, &found) == 0 &&
           (found.sa_sigaction == handle_signal ||
            (found.sa_handler == SIG_DFL && sigaction(REMINDER_SIGNAL, &ours, NULL) == 0));
}

/* A signal that the thread blocks could only ever surprise it, in sigwait. */
static bool is_blocked(void)
{
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    return sigismember(&blocked, REMINDER_SIGNAL);
}

void reminders_start(int thread_id, bool (*remind)(void))
{
    /* The kernel's name for a thread's clock of CPU time. */
    const unsigned int clock = ~(unsigned int)thread_id << 3 | 6;
    struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID,
                              .sigev_signo = REMINDER_SIGNAL,
                              .sigev_value.sival_ptr = &on_reminder };
    event._sigev_un._tid = thread_id;
    bool is_own = thread_id == KERNEL(gettid, 0);
    int timer = -1;
    on_reminder = remind;
    if (is_own && (own.address_space == address_space || is_blocked()))
        return;
    if (!claim_signal() || KERNEL(timer_create, (int)clock, &event, &timer) != 0)
        return;
    if (is_own)
        adopt(timer);
    arm(timer);
}
