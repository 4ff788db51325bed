/* The READ_* events, through every entry point and for every outcome on every kind of descriptor.
 */
#include "harness/check.h"

#include <pty.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>

#define CHECK_READ(size, call) CHECK((call) == (size), want_read("file", size, size))

static void entry_points(void)
{
    int file = open_sample();
    CHECK_READ(1, CALL(read, file, buffer, 1));
    CHECK_READ(2, CALL(__read_chk, file, buffer, 2, sizeof buffer));
    CHECK_READ(3, CALL_AS(read, "__read_nocancel", file, buffer, 3));
    CHECK_READ(4, CALL(pread, file, buffer, 4, 9));
    CHECK_READ(5, CALL(pread64, file, buffer, 5, 9));
    CHECK_READ(6, CALL(__pread_chk, file, buffer, 6, 9, sizeof buffer));
    CHECK_READ(7, CALL(__pread64_chk, file, buffer, 7, 9, sizeof buffer));
    CHECK_READ(8, CALL_AS(pread64, "__pread64_nocancel", file, buffer, 8, 9));
    CHECK_READ(VECTOR_SIZE, CALL(readv, file, vector, 2));
    CHECK_READ(VECTOR_SIZE, CALL(preadv, file, vector, 2, 9));
    CHECK_READ(VECTOR_SIZE, CALL(preadv64, file, vector, 2, 9));
    CHECK_READ(VECTOR_SIZE, CALL(preadv2, file, vector, 2, -1, 0));
    CHECK_READ(VECTOR_SIZE, CALL(preadv64v2, file, vector, 2, 9, 0));
    CHECK_READ(1, CALL(syscall, SYS_read, file, buffer, 1L));
    CHECK_READ(2, CALL(syscall, SYS_pread64, file, buffer, 2L, 9L));
    CHECK_READ(VECTOR_SIZE, CALL(syscall, SYS_readv, file, vector, 2L));
    CHECK_READ(VECTOR_SIZE, CALL(syscall, SYS_preadv, file, vector, 2L, 9L, 0L));
    CHECK_READ(VECTOR_SIZE, CALL(syscall, SYS_preadv2, file, vector, 2L, 9L, 0L, 0L));

    eventfd_t value;
    int counter = eventfd(1, EFD_NONBLOCK);
    CHECK(CALL(eventfd_read, counter, &value) == 0, want_read("other", 8, 8));
    CHECK(FAILS(EAGAIN, CALL(eventfd_read, counter, &value)), want_read("other", 8, -EAGAIN));
}

static void file_outcomes(void)
{
    int file = open_sample();
    int write_only = open("sample", O_WRONLY);
    CHECK_READ(0, read(file, buffer, 0));
    CHECK(pread(file, buffer, 9, SAMPLE_SIZE - 2) == 2, want_read("file", 9, 2));
    CHECK(preadv(file, vector, 2, SAMPLE_SIZE - 4) == 4, want_read("file", VECTOR_SIZE, 4));
    CHECK(pread(file, buffer, 9, SAMPLE_SIZE) == 0, want_read("file", 9, 0));
    CHECK(preadv(file, vector, 2, SAMPLE_SIZE) == 0, want_read("file", VECTOR_SIZE, 0));
    CHECK(FAILS(EBADF, read(write_only, buffer, 9)), want_read("file", 9, -EBADF));
    CHECK(FAILS(EBADF, read(-1, buffer, 9)), want_read("other", 9, -EBADF));
    /* The mean is of what was asked, rounded down. */
    CHECK(read(file, buffer, 10) == 10 && pread(file, buffer, 1001, 0) == SAMPLE_SIZE,
          want_read("file", 10, 10), want_read("file", 1001, SAMPLE_SIZE));
}

static void channel_outcomes(const char *kind)
{
    feed();
    CHECK(read(reading_end, buffer, 2) == 2, want_read(kind, 2, 2));
    CHECK(read(reading_end, buffer, 9) == 3, want_read(kind, 9, 3));
    CHECK_WAIT(NULL, feed, read(reading_end, buffer, 5) == 5, want_read(kind, 5, 5),
               want("READ_WOULD_BLOCK:%s", kind));
    CHECK_WAIT(NULL, feed, readv(reading_end, vector, 2) == 5, want_read(kind, VECTOR_SIZE, 5),
               want("READ_WOULD_BLOCK:%s", kind));
    CHECK_WAIT(NULL, interrupt, FAILS(EINTR, read(reading_end, buffer, 5)),
               want_read(kind, 5, -EINTR), want("READ_WOULD_BLOCK:%s", kind));
    set_blocking(reading_end, false);
    CHECK(FAILS(EAGAIN, read(reading_end, buffer, 5)), want_read(kind, 5, -EAGAIN));
}

static void end_of_file(const char *kind)
{
    close(writing_end);
    CHECK(read(reading_end, buffer, 5) == 0, want_read(kind, 5, 0));
}

void run_checks(void)
{
    entry_points();
    file_outcomes();

    open_pipe();
    channel_outcomes("pipe");
    end_of_file("pipe");

    open_socket_pair(SOCK_STREAM);
    channel_outcomes("socket");
    end_of_file("socket");

    REQUIRE(openpty(&writing_end, &reading_end, NULL, NULL, NULL) == 0);
    channel_outcomes("other");
    reading_end = open("/dev/null", O_RDONLY);
    end_of_file("other");
}
