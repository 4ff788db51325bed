/* THREADS_CREATED and the JOIN_* events. */
#include "harness/check.h"

#include <threads.h>

#define JOINED "JOIN_CALLS JOIN_WAIT_NS"
#define CHECK_JOIN(call) CHECK_WAIT(create, feed, (call) == 0, want(JOINED))

static pthread_t thread;

static void *finish(void *result)
{
    return result;
}

static int finish_c11(void *unused)
{
    return unused != NULL;
}

static void *await_input(void *result)
{
    REQUIRE(read(reading_end, buffer, LINE_LENGTH) == LINE_LENGTH);
    return result;
}

static void create(void)
{
    REQUIRE(pthread_create(&thread, NULL, await_input, NULL) == 0);
}

static void feed_and_join(void)
{
    feed();
    REQUIRE(pthread_join(thread, NULL) == 0);
}

void run_checks(void)
{
    const clockid_t clock = CLOCK_MONOTONIC;
    CHECK(CALL(pthread_create, &thread, NULL, finish, NULL) == 0, want("THREADS_CREATED"));
    CHECK(pthread_join(thread, NULL) == 0, want("JOIN_CALLS JOIN_WAIT_NS?"));
    CHECK(CALL(thrd_create, &thread, finish_c11, NULL) == thrd_success, want("THREADS_CREATED"));
    CHECK(thrd_join(thread, NULL) == thrd_success, want("JOIN_CALLS JOIN_WAIT_NS?"));

    pthread_attr_t impossible;
    REQUIRE(pthread_attr_init(&impossible) == 0);
    REQUIRE(pthread_attr_setstacksize(&impossible, (size_t)1 << 60) == 0);
    CHECK(pthread_create(&thread, &impossible, finish, NULL) != 0, NOTHING);

    open_pipe();
    CHECK_JOIN(CALL(pthread_join, thread, NULL));
    CHECK_JOIN(CALL(pthread_timedjoin_np, thread, NULL, distant(CLOCK_REALTIME)));
    CHECK_JOIN(CALL(pthread_clockjoin_np, thread, NULL, clock, distant(clock)));
    CHECK_JOIN(CALL(thrd_join, thread, NULL));
    CHECK_HELD(create, feed_and_join, CALL(pthread_tryjoin_np, thread, NULL) == EBUSY,
               want("JOIN_CALLS"));
    CHECK_HELD(create, feed_and_join,
               pthread_timedjoin_np(thread, NULL, imminent(CLOCK_REALTIME)) == ETIMEDOUT,
               want(JOINED));
}
