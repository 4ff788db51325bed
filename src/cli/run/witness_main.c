/* The witness: notes when each signal reaches it, and answers iosync's questions. It starts with
 * all signals blocked. */
#include "cli/run/inherited.h"
#include "cli/run/witness.h"
#include "format/clock.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

static uint64_t seen_at[NSIG];

static void note_signals(int signals)
{
    struct signalfd_siginfo signal;
    while (read(signals, &signal, sizeof signal) == sizeof signal)
        seen_at[signal.ssi_signo % NSIG] = monotonic_nsec();
}

static bool answer(const struct witness_question *question, int signals)
{
    note_signals(signals);
    /* The kernel signals a whole group under a lock that setpgid takes, even to change nothing. So
     * after this, iosync has been sent all that was noted. */
    pid_t group = getpgrp();
    setpgid(0, question->group);
    /* What came while it was not with the program says nothing about the program. */
    if (getpgrp() != group) {
        note_signals(signals);
        memset(seen_at, 0, sizeof seen_at);
    }
    uint64_t *moment = &seen_at[(uint32_t)question->signal % NSIG];
    bool saw = *moment > question->since;
    *moment = 0;
    return saw;
}

int main(void)
{
    close_inherited_descriptors();
    sigset_t all;
    sigfillset(&all);
    int signals = signalfd(-1, &all, SFD_NONBLOCK);
    struct pollfd sources[] = { { .fd = STDIN_FILENO, .events = POLLIN },
                                { .fd = signals, .events = POLLIN } };
    while (signals >= 0 && poll(sources, 2, -1) > 0) {
        note_signals(signals);
        if (!sources[0].revents)
            continue;
        struct witness_question question;
        if (read(STDIN_FILENO, &question, sizeof question) != sizeof question)
            return 0;
        bool saw = answer(&question, signals);
        if (write(STDIN_FILENO, &saw, sizeof saw) != sizeof saw)
            return 0;
    }
    return 1;
}
