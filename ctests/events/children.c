/* A child process is no thread, and its calls stay out of its parent's events. */
#include "harness/check.h"

#include <pty.h>
#include <sched.h>
#include <sys/wait.h>

static int sink;

static int write_and_exit(void *unused)
{
    _exit(write(sink, buffer, 9) != 9 || unused);
}

/* The parent's own write shows that it still counts afterwards. */
static bool reap_and_write(pid_t child)
{
    int status;
    if (child == 0)
        write_and_exit(NULL);
    return waitpid(child, &status, 0) == child && status == 0 && write(sink, buffer, 2) == 2;
}

void run_checks(void)
{
    static _Alignas(16) char stack[1 << 16];
    int terminal;
    sink = open_null();
    CHECK(reap_and_write(fork()), want_write("other", 2, 2));
    // NOLINTNEXTLINE(clang-analyzer-unix.Vfork): the child never returns from the call
    CHECK(reap_and_write(CALL(vfork, )), want_write("other", 2, 2));
    CHECK(reap_and_write(CALL(clone, write_and_exit, stack + sizeof stack,
                              CLONE_VM | CLONE_VFORK | SIGCHLD, NULL)),
          want_write("other", 2, 2));
    CHECK(reap_and_write(CALL(forkpty, &terminal, NULL, NULL, NULL)), want_write("other", 2, 2),
          want_descriptors(1, 0));
}
