/* Holds each signal until the witness can tell whether the program got it too. */
#include "cli/run/forwarding.h"

#include "format/clock.h"

#include <unistd.h>

/* A scheduler signals a job's processes one by one, in any order. This is how long it may take. */
enum { SWEEP_NSEC = 50 * NSEC_PER_MSEC };

struct held_signal {
    int number;
    uint64_t taken_at;
};

static bool take_pending(int number)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    return sigtimedwait(&only, NULL, &(struct timespec){ 0 }) == number;
}

/* The kernel signals a group's newest member first, so the witness has such a signal before iosync
 * does. One answer stands for all that it has had, so iosync's copies of those go with it. */
static bool reached_program(struct child *child, int number, uint64_t since)
{
    witness_follow(&child->witness, child->id);
    if (!witness_saw(&child->witness, number, since))
        return false;
    while (take_pending(number))
        witness_saw(&child->witness, number, since);
    return true;
}

static bool is_meant_for_program(const struct child *child, const siginfo_t *signal)
{
    /* The terminal signals the whole group, except that a hangup goes to the leader alone. */
    if (signal->si_code > 0)
        return signal->si_signo == SIGHUP && getsid(0) == getpid();
    return signal->si_pid != child->id && signal->si_pid != getpid();
}

void forwarding_consider(struct forwarding *forwarding, const siginfo_t *signal)
{
    const struct held_signal held = { signal->si_signo, monotonic_nsec() };
    uint64_t since = forwarding->quiet_at - MIN(forwarding->quiet_at, SWEEP_NSEC);
    /* The witness is asked in any case, or its copy would be taken for that of a later signal. */
    if (!reached_program(forwarding->child, held.number, since) &&
        is_meant_for_program(forwarding->child, signal))
        g_queue_push_tail(&forwarding->held, g_memdup2(&held, sizeof held));
}

uint64_t forwarding_tick(struct forwarding *forwarding)
{
    struct child *child = forwarding->child;
    witness_follow(&child->witness, child->id);
    for (const struct held_signal *first; (first = g_queue_peek_head(&forwarding->held));) {
        uint64_t waited = monotonic_nsec() - first->taken_at;
        if (waited < SWEEP_NSEC)
            return SWEEP_NSEC - waited;
        if (!reached_program(child, first->number, first->taken_at))
            kill(child->id, first->number);
        g_free(g_queue_pop_head(&forwarding->held));
    }
    return UINT64_MAX;
}
