/* However a child is made, its calls reach neither its parent's counts nor what the parent knows of
 * its descriptors. The children of vfork and posix_spawn share the parent's memory. */
#include "support/invisible.h"

#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/syscall.h>

static int sink, file, sockets[2];

/* Swaps the kinds of two descriptors, and uses both. */
static int be_child(void *unused)
{
    (void)unused;
    int spare = dup(file);
    REQUIRE(write(sink, "child", 5) == 5);
    REQUIRE(dup2(sockets[0], file) == file && write(file, "socket", 6) == 6);
    REQUIRE(close(sockets[0]) == 0 && dup2(spare, sockets[0]) == sockets[0]);
    REQUIRE(write(sockets[0], "file", 4) == 4);
    _exit(7);
}

static pid_t split(pid_t child)
{
    if (child == 0)
        be_child(NULL);
    return child;
}

static pid_t by_fork(void)
{
    return split(fork());
}

static pid_t by_fork_without_handlers(void)
{
    return split(_Fork());
}

static pid_t by_system_call(void)
{
    return split((pid_t)syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0));
}

static pid_t by_clone(void)
{
    static _Alignas(16) char stack[1 << 16];
    return clone(be_child, stack + sizeof stack, SIGCHLD, NULL);
}

/* NOLINTBEGIN(clang-analyzer-unix.Vfork): real programs make such calls before they exec */
static pid_t by_vfork(void)
{
    pid_t child = vfork();
    if (child == 0)
        be_child(NULL);
    return child;
}

static pid_t by_vfork_in_vfork(void)
{
    pid_t child = vfork();
    if (child == 0) {
        status_of(by_vfork());
        be_child(NULL);
    }
    return child;
}

static pid_t by_vfork_and_exec(void)
{
    pid_t child = vfork();
    if (child == 0) {
        REQUIRE(dup2(sockets[0], file) == file && write(file, "socket", 6) == 6);
        execl("/bin/sh", "sh", "-c", "exit 7", NULL);
        _exit(1);
    }
    return child;
}
/* NOLINTEND(clang-analyzer-unix.Vfork) */

static pid_t by_spawn(void)
{
    char *arguments[] = { "sh", "-c", "echo text; exit 7", NULL };
    posix_spawn_file_actions_t actions;
    pid_t child;
    REQUIRE(posix_spawn_file_actions_init(&actions) == 0);
    REQUIRE(posix_spawn_file_actions_adddup2(&actions, sockets[0], file) == 0);
    REQUIRE(posix_spawn_file_actions_addclose(&actions, sockets[0]) == 0);
    REQUIRE(posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0) == 0);
    REQUIRE(posix_spawn(&child, "/bin/sh", &actions, NULL, arguments, environ) == 0);
    posix_spawn_file_actions_destroy(&actions);
    return child;
}

static const struct way {
    const char *name;
    pid_t (*make_child)(void);
} ways[] = {
    { "fork", by_fork },
    { "_Fork", by_fork_without_handlers },
    { "syscall(SYS_clone)", by_system_call },
    { "clone", by_clone },
    { "vfork", by_vfork },
    { "vfork in vfork", by_vfork_in_vfork },
    { "vfork and exec", by_vfork_and_exec },
    { "posix_spawn", by_spawn },
};
static const struct way *way;

static void use_descriptors(void)
{
    REQUIRE(write(file, "f", 1) == 1 && write(sockets[0], "ss", 2) == 2);
    should_count("WRITE_BYTES:file:process", 1);
    should_count("WRITE_BYTES:socket:process", 2);
    should_count("WRITE_CALLS:process", 2);
}

static void *make_child(void *unused)
{
    pid_t child = way->make_child();
    REQUIRE(WEXITSTATUS(status_of(child)) == 7);
    use_descriptors();
    return unused;
}

static void scenario(void)
{
    make_child(NULL); /* before the parent has used the descriptors */
    make_child(NULL);
    result_of(start_thread(make_child, NULL)); /* from a thread that has made no call */
    should_count("WRITE_BYTES", 2LL * 3);
    should_count("CLOSE_CALLS:process", 0);
    should_count("FDS_OPENED:process", 0);
}

int main(void)
{
    sink = open_null();
    REQUIRE((file = creat("data", 0600)) >= 0);
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, sockets) == 0);
    for (way = ways; way < ways + sizeof ways / sizeof *ways; way++) {
        printf("== %s\n", way->name);
        check_invisible(scenario);
    }
    return failed;
}
