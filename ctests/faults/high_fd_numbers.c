/* Descriptors beyond FD_SETSIZE overflow an fd_set or a fixed-size table. */
#include "support/case.h"
#include <limits.h>
#include <sys/resource.h>
#include <sys/socket.h>

enum { FIRST = 1020, LAST = 4000, BYTES = (LAST - FIRST) / 2 };

int main(void)
{
    struct rlimit limit;
    long long n[4];
    int s[2], errno_changes = 0;
    char c = 'x';
    REQUIRE(getrlimit(RLIMIT_NOFILE, &limit) == 0);
    limit.rlim_cur = limit.rlim_max;
    if (limit.rlim_max < LAST || setrlimit(RLIMIT_NOFILE, &limit) != 0)
        return SKIP;
    init();
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, s) == 0);

    int set = start("WRITE_BYTES READ_BYTES SOCK_WRITE_BYTES SOCK_READ_BYTES");
    for (int fd = FIRST; fd < LAST; fd += 2) {
        REQUIRE(dup2(s[0], fd) == fd && dup2(s[1], fd + 1) == fd + 1);
        errno = 0;
        REQUIRE(write(fd, &c, 1) == 1 && read(fd + 1, &c, 1) == 1);
        errno_changes += errno != 0;
        REQUIRE(close(fd) == 0 && close(fd + 1) == 0);
    }
    stop(set, n);
    expect("WRITE_BYTES", n[0], BYTES);
    expect("READ_BYTES", n[1], BYTES);
    expect("SOCK_WRITE_BYTES", n[2], BYTES);
    expect("SOCK_READ_BYTES", n[3], BYTES);
    expect("successful calls that changed errno", errno_changes, 0);
    EXPECT_COUNT("READ_ERR", 1, REQUIRE(read(INT_MAX, &c, 1) == -1 && errno == EBADF));
    return failed;
}
