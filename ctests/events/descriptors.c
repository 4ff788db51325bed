/* OPEN_FDS, FDS_OPENED and FDS_CLOSED, for descriptors that are not opened by path. */
#include "harness/check.h"

#include <mqueue.h>
#include <pty.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/fanotify.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>

/* glibc gained these in 2.36. Only their types are needed here. */
int takes_numbers(int, int, unsigned);
int takes_name(const char *, unsigned);
int takes_path(int, const char *, unsigned);

#define CHECK_NEW(count, call) CHECK((call) >= 0, want_descriptors(count, 0))
#define CHECK_REPLACED(call) CHECK((call) >= 0, want_descriptors(1, 1))

/* For a call that needs a privilege, or a kernel that has it. */
#define CHECK_IF_ALLOWED(call) CHECK((result = (call), true), want_descriptors(result >= 0, 0))

static long result;
static int ends[2];
static sigset_t no_signals;

static void duplicates(int file)
{
    CHECK_NEW(1, CALL(dup, file));
    CHECK_NEW(1, CALL(dup2, file, 900));
    CHECK_NEW(1, CALL(dup3, file, 901, O_CLOEXEC));
    CHECK_NEW(0, dup2(file, file));
    CHECK_REPLACED(dup2(file, 900));
    CHECK_REPLACED(dup3(file, 901, 0));
    CHECK_NEW(1, CALL(fcntl, file, F_DUPFD, 0));
    CHECK_NEW(1, CALL(fcntl64, file, F_DUPFD_CLOEXEC, 0));
    CHECK_NEW(0, fcntl(file, F_GETFL));
    CHECK(dup(-1) == -1 && dup2(-1, 900) == -1 && dup3(file, file, 0) == -1, NOTHING);
    CHECK_NEW(1, CALL(syscall, SYS_dup, file));
    CHECK_NEW(1, CALL(syscall, SYS_dup3, file, 902, 0));
    CHECK_REPLACED(syscall(SYS_dup3, file, 902, 0));
    CHECK_NEW(1, CALL(syscall, SYS_fcntl, file, F_DUPFD, 0));
}

static void functions(void)
{
    CHECK_NEW(2, CALL(pipe, ends));
    CHECK_NEW(2, CALL(pipe2, ends, O_CLOEXEC));
    CHECK_NEW(1, CALL(socket, AF_UNIX, SOCK_STREAM, 0));
    CHECK_NEW(2, CALL(socketpair, AF_UNIX, SOCK_STREAM, 0, ends));
    CHECK(socket(-1, 0, 0) == -1 && pipe2(ends, -1) == -1, NOTHING);
    CHECK_NEW(1, CALL(eventfd, 0, 0));
    CHECK_NEW(1, CALL(epoll_create, 1));
    CHECK_NEW(1, CALL(epoll_create1, 0));
    CHECK_NEW(1, CALL(timerfd_create, CLOCK_MONOTONIC, 0));
    CHECK_NEW(1, CALL(memfd_create, "memory", 0));
    CHECK_NEW(1, result = CALL(signalfd, -1, &no_signals, 0));
    CHECK_NEW(0, signalfd((int)result, &no_signals, 0));
    CHECK_NEW(1, CALL(posix_openpt, O_RDWR | O_NOCTTY));
    CHECK_NEW(1, CALL(getpt, ));
    CHECK_NEW(2, CALL(openpty, &ends[0], &ends[1], NULL, NULL, NULL));
    CHECK_IF_ALLOWED(CALL(inotify_init, ));
    CHECK_IF_ALLOWED(CALL(inotify_init1, 0));
    CHECK_IF_ALLOWED(CALL(fanotify_init, FAN_CLASS_NOTIF, O_RDONLY));
#if __GLIBC_PREREQ(2, 36)
    CHECK_IF_ALLOWED(CALL_AS(dup2, "pidfd_open", getpid(), 0));
    CHECK_IF_ALLOWED(CALL_AS(takes_numbers, "pidfd_getfd", (int)result, ends[0], 0));
    CHECK_IF_ALLOWED(CALL_AS(takes_path, "open_tree", AT_FDCWD, ".", 0));
    CHECK_IF_ALLOWED(CALL_AS(takes_path, "fspick", AT_FDCWD, "missing", 0));
    CHECK_IF_ALLOWED(CALL_AS(takes_name, "fsopen", "tmpfs", 0));
    CHECK_IF_ALLOWED(CALL_AS(takes_numbers, "fsmount", -1, 0, 0));
#endif
}

static void system_calls(void)
{
    const size_t kernel_mask_size = 8;
    CHECK_NEW(2, CALL(syscall, SYS_pipe2, ends, 0));
    CHECK_NEW(1, CALL(syscall, SYS_socket, AF_UNIX, SOCK_STREAM, 0));
    CHECK_NEW(2, CALL(syscall, SYS_socketpair, AF_UNIX, SOCK_STREAM, 0, ends));
    CHECK_NEW(1, CALL(syscall, SYS_eventfd2, 0, 0));
    CHECK_NEW(1, CALL(syscall, SYS_epoll_create1, 0));
    CHECK_NEW(1, CALL(syscall, SYS_timerfd_create, CLOCK_MONOTONIC, 0));
    CHECK_NEW(1, CALL(syscall, SYS_memfd_create, "memory", 0));
    CHECK_NEW(1, CALL(syscall, SYS_signalfd4, -1, &no_signals, kernel_mask_size, 0));
    CHECK_IF_ALLOWED(CALL(syscall, SYS_inotify_init1, 0));
    CHECK_IF_ALLOWED(CALL(syscall, SYS_pidfd_open, getpid(), 0));
    CHECK_IF_ALLOWED(CALL(syscall, SYS_pidfd_getfd, result, ends[0], 0));
    CHECK_IF_ALLOWED(CALL(syscall, SYS_userfaultfd, 0));
    CHECK_IF_ALLOWED(CALL(syscall, SYS_io_uring_setup, 1, memset(buffer, 0, sizeof buffer)));
#ifdef SYS_pipe
    CHECK_NEW(2, CALL(syscall, SYS_pipe, ends));
    CHECK_REPLACED(CALL(syscall, SYS_dup2, ends[0], ends[1]));
    CHECK_NEW(1, CALL(syscall, SYS_eventfd, 0));
    CHECK_NEW(1, CALL(syscall, SYS_epoll_create, 1));
#endif
}

static void message_queues(void)
{
    char name[32];
    snprintf(name, sizeof name, "/iosync-test-%d", getpid());
    CHECK_IF_ALLOWED(CALL(mq_open, name, O_RDWR | O_CREAT, 0600, NULL));
    CHECK_IF_ALLOWED(CALL(__mq_open_2, name, O_RDWR));
    mq_unlink(name);
    CHECK((CALL(mq_close, (mqd_t)result), true), want_close(result >= 0));
}

void run_checks(void)
{
    duplicates(open_sample());
    functions();
    system_calls();
    message_queues();
}
