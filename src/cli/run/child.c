/* Starts the program so that it cannot tell that iosync stands between it and its shell. */
#include "cli/run/child.h"

#include "cli/messages.h"
#include "cli/run/inherited.h"
#include "cli/run/program.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t fork_with_channel(int ends[2])
{
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;
    pid_t id = fork();
    if (id <= 0)
        close(ends[0]);
    if (id != 0)
        close(ends[1]);
    return id;
}

struct child child_make(char **command, char *const *environment, const sigset_t *awaited,
                        const struct rlimit *address_limit)
{
    sigset_t mask;
    struct sigaction on_child;
    int ends[2];
    /* If it were ignored, the child's status would be thrown away. */
    sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = SIG_DFL }, &on_child);
    /* First, so that pgrep -n finds the program. But it must not take the last process allowed. */
    struct witness witness = witness_start(command);
    pid_t id = fork_with_channel(ends);
    if (id < 0) {
        witness_dismiss(&witness);
        id = fork_with_channel(ends);
    }
    if (id < 0)
        fail(EXIT_TROUBLE, "cannot start a process: %s", g_strerror(errno));
    /* No sooner, or a signal that the witness got before the fork would be lost. */
    sigprocmask(SIG_BLOCK, awaited, &mask);
    if (id > 0)
        return (struct child){ id, ends[0], witness };

    /* execvpe would give a binary that the kernel refuses to the shell, as if it were a script. */
    char *binary = find_binary(command[0]);
    char go;
    if (read(ends[1], &go, 1) == 1) {
        sigaction(SIGCHLD, &on_child, NULL);
        sigprocmask(SIG_SETMASK, &mask, NULL);
        if (address_limit->rlim_cur != address_limit->rlim_max)
            setrlimit(RLIMIT_AS, address_limit);
        if (binary)
            execve(binary, command, environment);
        else
            execvpe(command[0], command, environment);
        int error = errno;
        send(ends[1], &error, sizeof error, MSG_NOSIGNAL);
    }
    _exit(EXIT_CANNOT_RUN);
}

int child_release(const struct child *child)
{
    int error = 0;
    send(child->channel, "", 1, MSG_NOSIGNAL);
    if (read(child->channel, &error, sizeof error) != sizeof error)
        error = 0;
    close(child->channel);

    /* Whoever is at the other end of these pipes must see it when the program closes them. */
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (nothing >= 0) {
        dup2(nothing, STDIN_FILENO);
        dup2(nothing, STDOUT_FILENO);
        close(nothing);
    }
    close_inherited_descriptors();
    return error;
}

void exit_like(int wait_status)
{
    if (!WIFSIGNALED(wait_status))
        exit(WEXITSTATUS(wait_status));
    int number = WTERMSIG(wait_status);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    fflush(NULL);
    /* Our core must not replace the program's. */
    prctl(PR_SET_DUMPABLE, 0);
    signal(number, SIG_DFL);
    raise(number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    exit(128 + number);
}
