/* A *_USEC event loses nothing to rounding, even if each round lasts under a microsecond. */
#include "support/case.h"

#include <sys/select.h>
#include <sys/socket.h>

enum { ROUNDS = 20000 };

static int zero, ends[2];
static char byte;

static void read_zero(void)
{
    REQUIRE(read(zero, &byte, 1) == 1);
}

static void write_zero(void)
{
    REQUIRE(write(zero, &byte, 1) == 1);
}

static void exchange(void)
{
    REQUIRE(send(ends[1], &byte, 1, 0) == 1 && recv(ends[0], &byte, 1, 0) == 1);
}

static void seek(void)
{
    REQUIRE(lseek(zero, 0, SEEK_SET) == 0);
}

static void select_nothing(void)
{
    REQUIRE(select(0, NULL, NULL, NULL, &(struct timeval){ 0 }) == 0);
}

static const struct {
    const char *events; /* microseconds, then the same time in nanoseconds */
    void (*call)(void);
} pairs[] = {
    { "READ_USEC READ_NS", read_zero },
    { "READ_USEC:other:process READ_NS", read_zero },
    { "WRITE_USEC WRITE_NS", write_zero },
    { "SOCK_READ_USEC READ_NS", exchange },
    { "SOCK_WRITE_USEC WRITE_NS", exchange },
    { "RECV_USEC READ_NS", exchange },
    { "SEEK_USEC SEEK_NS", seek },
    { "SELECT_USEC POLL_NS", select_nothing },
};

static void read_and_reset(int set, long long *sums)
{
    long long values[2];
    REQUIRE(PAPI_read(set, values) == PAPI_OK && PAPI_reset(set) == PAPI_OK);
    sums[0] += values[0];
    sums[1] += values[1];
}

static void accumulate(int set, long long *sums)
{
    REQUIRE(PAPI_accum(set, sums) == PAPI_OK);
}

static void check(const char *events, void (*call)(void), void (*collect)(int, long long *))
{
    long long sums[2] = { 0, 0 }, rest[2];
    int set = start(events);
    for (int round = 0; round < ROUNDS; round++) {
        call();
        collect(set, sums);
    }
    stop(set, rest);
    REQUIRE(sums[1] >= ROUNDS && rest[0] == 0 && rest[1] == 0);
    expect_between(events, sums[0], sums[1] / 1000 - 1, sums[1] / 1000 + 1);
}

int main(void)
{
    init();
    zero = open("/dev/zero", O_RDWR);
    REQUIRE(zero >= 0 && socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        check(pairs[i].events, pairs[i].call, read_and_reset);
        check(pairs[i].events, pairs[i].call, accumulate);
    }
    return failed;
}
