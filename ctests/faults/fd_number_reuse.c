/* One descriptor number is a socket, then a file, then a socket again.
 * A cached "is a socket" flag goes stale unless every way of closing is seen. */
#include "support/case.h"
#include <sys/socket.h>
#include <sys/syscall.h>

static void by_close(int fd)
{
    close(fd);
}
static void by_close_range(int fd)
{
    REQUIRE(close_range(fd, fd, 0) == 0);
}
static void by_closefrom(int fd)
{
    closefrom(fd);
}
static void by_fclose(int fd)
{
    fclose(fdopen(fd, "w"));
}
static void by_syscall(int fd)
{
    syscall(SYS_close, fd);
}
static void *close_it(void *fd)
{
    close(*(int *)fd);
    return NULL;
}

static void by_other_thread(int fd)
{
    pthread_t t;
    REQUIRE(pthread_create(&t, NULL, close_it, &fd) == 0 && pthread_join(t, NULL) == 0);
}

static void check(const char *what, int sock, void (*close_fd)(int))
{
    int set = start("SOCK_WRITE_BYTES");
    int fd = dup(sock);
    REQUIRE(write(fd, "s", 1) == 1);
    close_fd(fd);
    FILE *f = fopen("data", "w"); /* libc opens this without calling open() */
    REQUIRE(f && fileno(f) == fd && write(fd, "0123456789", 10) == 10);
    fclose(f);
    REQUIRE(dup(sock) == fd && write(fd, "ss", 2) == 2);
    expect(what, stop1(set), 3);
    close(fd);
}

int main(void)
{
    int s[2];
    init();
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, s) == 0);
    check("SOCK_WRITE_BYTES across close", s[0], by_close);
    check("SOCK_WRITE_BYTES across close_range", s[0], by_close_range);
    check("SOCK_WRITE_BYTES across fclose", s[0], by_fclose);
    check("SOCK_WRITE_BYTES across syscall(SYS_close)", s[0], by_syscall);
    check("SOCK_WRITE_BYTES across close in another thread", s[0], by_other_thread);

    int file = open_null(), fd = dup(file), set = start("SOCK_WRITE_BYTES");
    REQUIRE(write(fd, "file", 4) == 4);
    REQUIRE(dup2(s[0], fd) == fd && write(fd, "s", 1) == 1);
    REQUIRE(dup3(file, fd, 0) == fd && write(fd, "file", 4) == 4);
    expect("SOCK_WRITE_BYTES across dup2 and dup3", stop1(set), 1);

    check("SOCK_WRITE_BYTES across closefrom", s[0], by_closefrom);
    return failed;
}
