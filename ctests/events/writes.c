/* The WRITE_* events, through every entry point and for every outcome on every kind of descriptor.
 */
#include "harness/check.h"

#include <pty.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#define CHECK_WRITE(size, call) CHECK((call) == (size), want_write("file", size, size))

static int counter;

static void entry_points(void)
{
    int file = open_sample();
    CHECK_WRITE(0, CALL(write, file, buffer, 0));
    CHECK_WRITE(1, CALL(write, file, buffer, 1));
    CHECK_WRITE(2, CALL_AS(write, "__write_nocancel", file, buffer, 2));
    CHECK_WRITE(3, CALL(pwrite, file, buffer, 3, 9));
    CHECK_WRITE(4, CALL(pwrite64, file, buffer, 4, 9));
    CHECK_WRITE(VECTOR_SIZE, CALL(writev, file, vector, 2));
    CHECK_WRITE(VECTOR_SIZE, CALL(pwritev, file, vector, 2, 9));
    CHECK_WRITE(VECTOR_SIZE, CALL(pwritev64, file, vector, 2, 9));
    CHECK_WRITE(VECTOR_SIZE, CALL(pwritev2, file, vector, 2, -1, 0));
    CHECK_WRITE(VECTOR_SIZE, CALL(pwritev64v2, file, vector, 2, 9, 0));
    CHECK_WRITE(1, CALL(syscall, SYS_write, file, buffer, 1L));
    CHECK_WRITE(2, CALL(syscall, SYS_pwrite64, file, buffer, 2L, 9L));
    CHECK_WRITE(VECTOR_SIZE, CALL(syscall, SYS_writev, file, vector, 2L));
    CHECK_WRITE(VECTOR_SIZE, CALL(syscall, SYS_pwritev, file, vector, 2L, 9L, 0L));
    CHECK_WRITE(VECTOR_SIZE, CALL(syscall, SYS_pwritev2, file, vector, 2L, 9L, 0L, 0L));
}

static void file_outcomes(void)
{
    int file = open_sample();
    int read_only = open("sample", O_RDONLY);
    CHECK(FAILS(EBADF, write(read_only, buffer, 9)), want_write("file", 9, -EBADF));
    CHECK(FAILS(EBADF, write(-1, buffer, 9)), want_write("other", 9, -EBADF));
    CHECK(write(file, buffer, 10) == 10 && write(file, buffer, 101) == 101,
          want_write("file", 10, 10), want_write("file", 101, 101));

    /* The limit is far out, so that it does not cut off the test's own log. */
    const off_t limit = 1 << 30;
    REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ limit, limit }) == 0);
    CHECK(pwrite(file, buffer, 9, limit - 2) == 2, want_write("file", 9, 2));
    CHECK(pwritev(file, vector, 2, limit - 4) == 4, want_write("file", VECTOR_SIZE, 4));
    REQUIRE(ftruncate(file, 0) == 0);
}

static void short_write(const char *kind)
{
    static char more_than_fits[4 << 20];
    const long size = sizeof more_than_fits;
    long moved;
    set_blocking(writing_end, false);
    CHECK((moved = write(writing_end, more_than_fits, size)) > 0 && moved < size,
          want_write(kind, size, moved));
}

static void channel_outcomes(const char *kind)
{
    CHECK(write(writing_end, buffer, 5) == 5, want_write(kind, 5, 5));
    short_write(kind);
    CHECK(FAILS(EAGAIN, write(writing_end, buffer, 4096)), want_write(kind, 4096, -EAGAIN));
    fill();
    CHECK_WAIT(NULL, interrupt, FAILS(EINTR, write(writing_end, buffer, 4096)),
               want_write(kind, 4096, -EINTR), want("WRITE_WOULD_BLOCK:%s", kind));
    CHECK_WAIT(NULL, drain, write(writing_end, buffer, 4096) == 4096, want_write(kind, 4096, 4096),
               want("WRITE_WOULD_BLOCK:%s", kind));
    close(reading_end);
    CHECK(FAILS(EPIPE, write(writing_end, buffer, 5)), want_write(kind, 5, -EPIPE));
}

static void empty_counter(void)
{
    eventfd_t value;
    REQUIRE(eventfd_read(counter, &value) == 0);
}

static void other_outcomes(void)
{
    const eventfd_t largest = UINT64_MAX - 1;
    int sink = open_null();
    CHECK(write(sink, buffer, 6) == 6, want_write("other", 6, 6));

    counter = eventfd(0, 0);
    CHECK(CALL(eventfd_write, counter, largest) == 0, want_write("other", 8, 8));
    CHECK_WAIT(NULL, interrupt, FAILS(EINTR, eventfd_write(counter, 1)),
               want_write("other", 8, -EINTR), want("WRITE_WOULD_BLOCK:other"));
    CHECK_WAIT(NULL, empty_counter, eventfd_write(counter, 1) == 0, want_write("other", 8, 8),
               want("WRITE_WOULD_BLOCK:other"));

    REQUIRE(openpty(&reading_end, &writing_end, NULL, NULL, NULL) == 0);
    short_write("other");
}

void run_checks(void)
{
    REQUIRE(signal(SIGPIPE, SIG_IGN) != SIG_ERR);
    entry_points();
    file_outcomes();
    open_pipe();
    channel_outcomes("pipe");
    open_socket_pair(SOCK_STREAM);
    channel_outcomes("socket");
    other_outcomes();
}
