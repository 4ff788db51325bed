/* Starts the witness, and asks it what it saw. */
#include "cli/run/witness.h"

#include "cli/installed.h"
#include "format/clock.h"

#include <glib.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define WITNESS_NAME "signal-witness"

struct launch {
    char *path;
    char **arguments;
    int ends[2];
};

/* This runs in iosync's memory, and so must leave errno alone. There it would be taken for iosync
 * by pidof and pkill -f, so it becomes a program of its own, unless the run is over too soon to be
 * worth that. Pending signals last through exec. */
static int become_witness(void *argument)
{
    const struct launch *launch = argument;
    KERNEL(prctl, PR_SET_NAME, WITNESS_NAME);
    KERNEL(prctl, PR_SET_PDEATHSIG, SIGKILL);
    KERNEL(dup3, launch->ends[1], STDIN_FILENO, 0);
    KERNEL(close, launch->ends[0]);
    KERNEL(close, STDOUT_FILENO);
    KERNEL(close, STDERR_FILENO);
    struct pollfd question = { .fd = STDIN_FILENO, .events = POLLIN };
    struct timespec short_run = { 0, 5L * NSEC_PER_MSEC };
    KERNEL(ppoll, &question, 1, &short_run, NULL);
    char *no_environment = NULL;
    KERNEL(execve, launch->path, launch->arguments, &no_environment);
    return 1;
}

/* With the command among them, a pattern that picks the program picks the witness too. */
static char **arguments_for(char **command)
{
    static char name[] = WITNESS_NAME;
    guint count = g_strv_length(command);
    char **arguments = g_new(char *, count + 2);
    arguments[0] = name;
    memcpy(arguments + 1, command, (count + 1) * sizeof *command);
    return arguments;
}

static pid_t clone_with_signals_blocked(struct launch *launch)
{
    static _Alignas(16) char stack[16384];
    sigset_t all;
    sigset_t mask;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &mask);
    pid_t id = clone(become_witness, stack + sizeof stack, CLONE_VM | SIGCHLD, launch);
    /* QEMU shares memory only between threads. */
    if (id < 0)
        id = clone(become_witness, stack + sizeof stack, SIGCHLD, launch);
    sigprocmask(SIG_SETMASK, &mask, NULL);
    return id;
}

struct witness witness_start(char **command)
{
    static struct launch launch;
    launch.path = find_installed("iosync/" WITNESS_NAME);
    launch.arguments = arguments_for(command);
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, launch.ends) != 0)
        return (struct witness){ 0 };
    pid_t id = clone_with_signals_blocked(&launch);
    close(launch.ends[1]);
    if (id > 0)
        return (struct witness){ .id = id, .channel = launch.ends[0] };
    close(launch.ends[0]);
    return (struct witness){ 0 };
}

void witness_dismiss(struct witness *witness)
{
    if (!witness->id)
        return;
    kill(witness->id, SIGKILL);
    close(witness->channel);
    waitpid(witness->id, NULL, 0);
    witness->id = 0;
}

/* A group that is led from outside our PID namespace has no number here, and cannot be joined. */
static pid_t wanted_group(const struct witness *witness)
{
    if (witness->is_apart)
        return 0;
    return getpgrp() ? getpgrp() : -1;
}

bool witness_saw(struct witness *witness, int signal, uint64_t since)
{
    enum { PATIENCE_MSEC = 10 };
    const struct witness_question question = { since, signal, wanted_group(witness) };
    if (!witness->id || send(witness->channel, &question, sizeof question, MSG_NOSIGNAL) < 0)
        return false;
    /* It may have been stopped with the group, and only iosync continued. */
    struct pollfd answer = { .fd = witness->channel, .events = POLLIN };
    while (poll(&answer, 1, PATIENCE_MSEC) == 0)
        kill(witness->id, SIGCONT);
    bool saw = false;
    return recv(witness->channel, &saw, sizeof saw, 0) == sizeof saw && saw;
}

void witness_follow(struct witness *witness, pid_t program)
{
    bool is_apart = getpgid(program) != getpgrp();
    if (is_apart == witness->is_apart)
        return;
    witness->is_apart = is_apart;
    witness_saw(witness, 0, 0);
}
