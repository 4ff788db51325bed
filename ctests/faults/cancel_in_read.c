/* read() stays a cancellation point, the stack unwinds through the wrapper,
 * and I/O in the cleanup handler still counts. */
#include "support/case.h"

static volatile pid_t blocked;
static long long n[2] = { -1, -1 };
static int p[2], sink;

static void cleanup(void *set)
{
    REQUIRE(write(sink, "cleanup", 7) == 7);
    stop(*(int *)set, n);
    PAPI_unregister_thread();
}

static void *reader(void *arg)
{
    char buf[8];
    int set = start("READ_BYTES WRITE_BYTES");
    pthread_cleanup_push(cleanup, &set);
    REQUIRE(read(p[0], buf, 8) == 3);
    blocked = gettid();
    REQUIRE(read(p[0], buf, 8) == -2); /* never returns */
    pthread_cleanup_pop(0);
    return arg;
}

int main(void)
{
    pthread_t t;
    void *result;
    init();
    sink = open_null();
    REQUIRE(pipe(p) == 0 && write(p[1], "abc", 3) == 3);
    REQUIRE(pthread_create(&t, NULL, reader, NULL) == 0);
    await_blocked(&blocked);
    REQUIRE(pthread_cancel(t) == 0 && pthread_join(t, &result) == 0);

    expect("thread was cancelled", result == PTHREAD_CANCELED, 1);
    expect("READ_BYTES before the cancel", n[0], 3);
    expect("WRITE_BYTES in the cleanup handler", n[1], 7);
    EXPECT_COUNT("WRITE_BYTES", 2, REQUIRE(write(sink, "ok", 2) == 2));
    return failed;
}
