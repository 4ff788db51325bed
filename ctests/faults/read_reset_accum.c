/* PAPI_read, PAPI_reset, PAPI_accum and a restart, with the events added in an
 * order other than the component's own.  Nothing is printed until the end. */
#include "support/case.h"

static int sink;
static void put(int bytes)
{
    REQUIRE(write(sink, "0123456789", bytes) == bytes);
}

static void check(const char *when, const long long *n, int calls, int bytes)
{
    printf("%s\n", when);
    expect("  WRITE_CALLS", n[0], calls);
    expect("  WRITE_BYTES", n[1], bytes);
}

int main(void)
{
    long long first[2], second[2], reset[2], sum[2] = { 100, 1000 }, last[2], idle[2], again[2];
    init();
    sink = open_null();

    put(9);
    int set = start("WRITE_CALLS WRITE_BYTES");
    put(1);
    REQUIRE(PAPI_read(set, first) == PAPI_OK);
    put(2);
    REQUIRE(PAPI_read(set, second) == PAPI_OK);
    REQUIRE(PAPI_reset(set) == PAPI_OK);
    put(4);
    REQUIRE(PAPI_read(set, reset) == PAPI_OK);
    REQUIRE(PAPI_accum(set, sum) == PAPI_OK);
    put(8);
    REQUIRE(PAPI_stop(set, last) == PAPI_OK);
    put(9);
    REQUIRE(PAPI_read(set, idle) == PAPI_OK);
    REQUIRE(PAPI_start(set) == PAPI_OK);
    put(5);
    stop(set, again);

    check("first read", first, 1, 1);
    check("second read", second, 2, 3);
    check("read after reset", reset, 1, 4);
    check("accum onto 100 and 1000", sum, 101, 1004);
    check("stop after accum", last, 1, 8);
    check("read while stopped", idle, 1, 8);
    check("restart", again, 1, 5);
    return failed;
}
