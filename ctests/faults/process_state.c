/* Loading the runtime, binding and counting leave no trace in what a program can ask about itself:
 * signals, descriptors, threads, the environment and the cancellation state. */
#include "support/invisible.h"

#include <dirent.h>
#include <signal.h>

static int entries_in(const char *path)
{
    int entries = 0;
    DIR *folder = opendir(path);
    REQUIRE(folder);
    while (readdir(folder))
        entries++;
    closedir(folder);
    return entries;
}

static void observe_signals(void)
{
    sigset_t mask, pending;
    stack_t stack;
    REQUIRE(pthread_sigmask(SIG_BLOCK, NULL, &mask) == 0 && sigpending(&pending) == 0);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action = { 0 };
        SUBJECT("signal %d", number);
        OBSERVE(sigismember(&mask, number));
        OBSERVE(sigismember(&pending, number));
        OBSERVE(sigaction(number, NULL, &action));
        OBSERVE(action.sa_handler);
    }
    OBSERVE((sigaltstack(NULL, &stack), stack.ss_flags));
}

static void *observe_state(void *unused)
{
    int old;
    REQUIRE(write(open_null(), "x", 1) == 1);
    should_count("WRITE_BYTES:other:process", 1);
    observe_signals();
    SUBJECT("process");
    OBSERVE(open_null());
    OBSERVE(entries_in("/proc/self/fd"));
    OBSERVE((pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, &old), old));
    OBSERVE((pthread_setcanceltype(PTHREAD_CANCEL_DEFERRED, &old), old));
    for (char **variable = environ; *variable; variable++)
        OBSERVE(*variable);
    return unused;
}

static void scenario(void)
{
    OBSERVE(entries_in("/proc/self/task"));
    observe_state(NULL);
    result_of(start_thread(observe_state, NULL));

    /* Programs close whatever they did not open, which the runtime must survive. */
    closefrom(STDERR_FILENO + 1);
    observe_state(NULL);
}

int main(void)
{
    sigset_t some;
    sigemptyset(&some);
    sigaddset(&some, SIGUSR2);
    sigaddset(&some, SIGRTMIN);
    REQUIRE(pthread_sigmask(SIG_BLOCK, &some, NULL) == 0);
    check_invisible(scenario);
    return failed;
}
