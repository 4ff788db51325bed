/* Calls on descriptors and paths give libc's own results and errno, whether they succeed or fail.
 * Only the kernel may follow a bad pointer: a wrapper that sums an iovec array first would crash.
 */
#include "support/invisible.h"

#include <dirent.h>
#include <limits.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>

static char buffer[64];
static struct iovec vector = { buffer, 4 };
static void *unreadable;
static volatile int negative = -1; /* hidden from the compiler's argument checks */

#define OBSERVE_READ(...) tally("READ_BYTES", "READ_ERR", OBSERVE_CALL("READ_CALLS", __VA_ARGS__))
#define OBSERVE_WRITE(...) \
    tally("WRITE_BYTES", "WRITE_ERR", OBSERVE_CALL("WRITE_CALLS", __VA_ARGS__))

static void tally(const char *bytes, const char *errors, long long result)
{
    should_count(bytes, result < 0 ? 0 : result);
    should_count(errors, result < 0);
}

static void writes(int fd)
{
    struct msghdr message = { .msg_iov = &vector, .msg_iovlen = 1 };
    OBSERVE_WRITE(write(fd, buffer, 40));
    OBSERVE_WRITE(write(fd, buffer, 0));
    OBSERVE_WRITE(write(fd, unreadable, 1));
    OBSERVE_WRITE(pwrite(fd, buffer, 3, 1));
    OBSERVE_WRITE(pwrite(fd, buffer, 3, -2));
    OBSERVE_WRITE(writev(fd, &vector, 1));
    OBSERVE_WRITE(writev(fd, &vector, negative));
    OBSERVE_WRITE(writev(fd, unreadable, 2));
    OBSERVE_WRITE(pwritev2(fd, &vector, 1, -1, 0));
    OBSERVE_WRITE(pwritev2(fd, &vector, 1, -1, INT_MIN));
    OBSERVE_WRITE(send(fd, buffer, 30, MSG_NOSIGNAL));
    OBSERVE_WRITE(sendmsg(fd, &message, 0));
    OBSERVE_WRITE(sendmsg(fd, unreadable, 0));
    OBSERVE_WRITE(sendmmsg(fd, unreadable, 2, 0));
    OBSERVE_WRITE(syscall(SYS_write, fd, buffer, 2));
    OBSERVE_WRITE(syscall(SYS_writev, fd, unreadable, 1));
    message.msg_iov = unreadable;
    OBSERVE_WRITE(sendmsg(fd, &message, 0));
}

static void reads(int fd)
{
    struct msghdr message = { .msg_iov = &vector, .msg_iovlen = 1 };
    OBSERVE_READ(read(fd, buffer, 5));
    OBSERVE_READ(read(fd, buffer, 0));
    OBSERVE_READ(pread(fd, buffer, 3, 1));
    OBSERVE_READ(pread(fd, buffer, 3, 1LL << 40));
    OBSERVE_READ(readv(fd, &vector, 1));
    OBSERVE_READ(readv(fd, &vector, negative));
    OBSERVE_READ(readv(fd, unreadable, 2));
    OBSERVE_READ(preadv(fd, unreadable, 1, 0));
    OBSERVE_READ(recv(fd, buffer, 2, MSG_PEEK));
    OBSERVE_READ(recvmsg(fd, &message, 0));
    OBSERVE_READ(recvmsg(fd, unreadable, 0));
    OBSERVE_READ(recvmmsg(fd, unreadable, 2, 0, NULL));
    OBSERVE_READ(syscall(SYS_recvfrom, fd, buffer, 2, 0, NULL, NULL));
    OBSERVE_READ(read(fd, unreadable, 1));
    OBSERVE_READ(read(fd, buffer, sizeof buffer));
    OBSERVE_READ(read(fd, buffer, sizeof buffer));
    OBSERVE_READ(read(fd, buffer, sizeof buffer));
}

static void other_calls(int fd)
{
    struct flock lock = { .l_type = F_WRLCK, .l_len = 1 };
    struct stat status;
    OBSERVE_CALL("SEEK_CALLS", lseek(fd, 0, 99));
    OBSERVE_CALL("SEEK_CALLS", lseek(fd, LLONG_MIN, SEEK_CUR));
    OBSERVE_CALL("SEEK_CALLS", lseek(fd, 1LL << 33, SEEK_SET));
    OBSERVE_CALL("SEEK_CALLS", lseek(fd, 0, SEEK_SET));
    OBSERVE_CALL("FSYNC_CALLS", fdatasync(fd));
    OBSERVE_CALL("STAT_CALLS", fstat(fd, &status));
    OBSERVE_CALL("STAT_CALLS", fstat(fd, unreadable));
    OBSERVE_CALL("META_CALLS", ftruncate(fd, -1));
    OBSERVE_CALL("META_CALLS", posix_fallocate(fd, -1, 1));
    OBSERVE_CALL("FILE_LOCK_CALLS", flock(fd, LOCK_EX | LOCK_NB));
    OBSERVE_CALL("FILE_LOCK_CALLS", lockf(fd, F_TLOCK, 1));
    OBSERVE_CALL("FILE_LOCK_CALLS", fcntl(fd, F_SETLK, &lock));
    OBSERVE_CALL("FILE_LOCK_CALLS", fcntl(fd, F_SETLK, unreadable));
    OBSERVE_CALL("ACCEPT_CALLS", accept(fd, NULL, NULL));
    OBSERVE_CALL("CONNECT_CALLS", connect(fd, unreadable, 16));
    OBSERVE(mmap(NULL, 1, PROT_READ, MAP_SHARED, fd, 0) == MAP_FAILED);
    OBSERVE(sendfile(-1, fd, unreadable, 1));
    tally("READ_BYTES", "READ_ERR", -1);
    tally("WRITE_BYTES", "WRITE_ERR", -1);
    should_count("READ_CALLS", 1);
    should_count("WRITE_CALLS", 1);
    OBSERVE(fcntl(fd, F_GETFL));
    OBSERVE(fcntl(fd, F_GETFD));
    OBSERVE(fcntl(fd, F_DUPFD_CLOEXEC, 100));
    OBSERVE(dup(fd));
    OBSERVE(dup2(fd, fd));
    OBSERVE(dup2(fd, -1));
    OBSERVE(dup3(fd, fd, 0));
}

static void use(const char *kind, int input, int output)
{
    SUBJECT("%s", kind);
    writes(output);
    other_calls(input);
    reads(input);
    OBSERVE_CALL("CLOSE_CALLS", close(input));
    OBSERVE_CALL("CLOSE_CALLS", close(input));
}

static int open_path(const char *path, int flags)
{
    return (int)OBSERVE_CALL("OPEN_CALLS", open(path, flags, 0600));
}

static void calls_without_a_descriptor(void)
{
    char name[] = "too-few-XXX";
    struct timeval no_wait = { 0, 0 };
    struct timespec invalid = { 0, -1 };
    struct stat status;
    SUBJECT("no descriptor");
    open_path("missing", O_RDONLY);
    open_path(unreadable, O_RDONLY);
    OBSERVE_CALL("OPEN_CALLS", syscall(SYS_openat, AT_FDCWD, unreadable, O_RDONLY));
    OBSERVE_CALL("OPEN_CALLS", mkstemp(name));
    OBSERVE_CALL("OPEN_CALLS", opendir("missing") != NULL);
    OBSERVE_CALL("STAT_CALLS", stat(unreadable, &status));
    OBSERVE_CALL("STAT_CALLS", access("missing", R_OK));
    OBSERVE_CALL("META_CALLS", rename("missing", unreadable));
    OBSERVE_CALL("META_CALLS", mkdir("folder", 0700));
    OBSERVE_CALL("META_CALLS", remove("folder"));
    OBSERVE_CALL("POLL_CALLS", poll(unreadable, 1, 0));
    OBSERVE_CALL("POLL_CALLS", select(0, NULL, NULL, NULL, &no_wait));
    OBSERVE_CALL("POLL_CALLS", epoll_wait(-1, unreadable, 1, 0));
    OBSERVE_CALL("SLEEP_CALLS", nanosleep(&invalid, NULL));
    OBSERVE_CALL("SLEEP_CALLS", clock_nanosleep(CLOCK_MONOTONIC, 0, &invalid, NULL));
    OBSERVE_CALL("CLOSE_CALLS", close_range(9, 3, 0));
    OBSERVE_CALL("CLOSE_CALLS", close_range(1000, UINT_MAX, 0));
    OBSERVE(pipe(unreadable));
    OBSERVE(socketpair(AF_UNIX, SOCK_STREAM, 0, unreadable));
    OBSERVE(syscall(-1));
    OBSERVE(syscall(1000000));
}

static void scenario(void)
{
    int ends[2], fd = open_path("data", O_RDWR | O_CREAT);
    use("file", fd, fd);
    REQUIRE(pipe2(ends, O_NONBLOCK) == 0);
    use("pipe", ends[0], ends[1]);
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    use("stream socket", ends[0], ends[1]);
    REQUIRE(socketpair(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0, ends) == 0);
    use("datagram socket", ends[0], ends[1]);
    fd = eventfd(1, EFD_NONBLOCK);
    use("eventfd", fd, fd);
    fd = open_path("/dev/full", O_RDWR);
    use("full device", fd, fd);
    fd = open_path(".", O_RDONLY);
    use("folder", fd, fd);
    fd = open_path("data", O_PATH);
    use("path only", fd, fd);
    use("closed", fd, fd);
    use("negative", -1, INT_MIN);
    use("largest", INT_MAX, INT_MAX);
    calls_without_a_descriptor();
}

int main(void)
{
    unreadable = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(unreadable != MAP_FAILED);
    check_invisible(scenario);
    return failed;
}
