/* A descriptor's kind follows its number through every way of closing and reusing it. */
#include "harness/check.h"

#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/syscall.h>

static void check_kind(int descriptor, const char *kind)
{
    const eventfd_t one = 1;
    CHECK(write(descriptor, &one, 8) == 8, want_write(kind, 8, 8));
}

/* Returns the lowest free number, which the runtime now knows as a file. */
static int used_as_file(void)
{
    int number = open_sample();
    check_kind(number, "file");
    return number;
}

static void check_reuse(int number)
{
    REQUIRE(eventfd(0, 0) == number);
    check_kind(number, "other");
    close(number);
}

void run_checks(void)
{
    REQUIRE(mkfifo("fifo", 0600) == 0);
    int fifo = open("fifo", O_RDWR);
    check_kind(fifo, "pipe");
    check_kind(memfd_create("memory", 0), "file");
    open_socket_pair(SOCK_STREAM);

    int number = used_as_file();
    close(number);
    check_reuse(number);
    syscall(SYS_close, used_as_file());
    check_reuse(number);
    fclose(fdopen(used_as_file(), "w"));
    check_reuse(number);
    closefrom(used_as_file());
    check_reuse(number);

    FILE *stream = fdopen(used_as_file(), "w");
    REQUIRE(freopen("/dev/null", "w", stream));
    check_kind(number, "other");
    check_kind(dup2(writing_end, number), "socket");
    check_kind(dup3(fifo, number, 0), "pipe");
    check_kind((int)syscall(SYS_dup3, writing_end, number, 0), "socket");
    close(number);

    /* A number that was once found closed must not stay :other. */
    CHECK(FAILS(EBADF, write(number, buffer, 1)), want_write("other", 1, -EBADF));
    check_kind(fcntl(fifo, F_DUPFD, number), "pipe");
    check_kind(fcntl(writing_end, F_DUPFD, 1000), "socket");
}
