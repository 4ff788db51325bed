/* :process counts every thread: older than the event, unknown to PAPI, running or exited. */
#include "support/case.h"

#include <semaphore.h>

enum { THREADS = 4, WRITES = 50000, WAVES = 5 };

static int sink;
static sem_t go, written;
static _Atomic int running;

static void *write_when_told(void *unused)
{
    REQUIRE(sem_wait(&go) == 0 && write(sink, "abc", 3) == 3 && sem_post(&written) == 0);
    REQUIRE(sem_wait(&go) == 0 && write(sink, "abcd", 4) == 4);
    return unused;
}

static void older_thread(void)
{
    pthread_t thread;
    long long alive[2], exited[2];
    REQUIRE(sem_init(&go, 0, 0) == 0 && sem_init(&written, 0, 0) == 0);
    REQUIRE(pthread_create(&thread, NULL, write_when_told, NULL) == 0);
    init();
    int set = start("WRITE_BYTES:process WRITE_BYTES");
    REQUIRE(write(sink, "a", 1) == 1 && sem_post(&go) == 0 && sem_wait(&written) == 0);
    REQUIRE(PAPI_read(set, alive) == PAPI_OK && PAPI_reset(set) == PAPI_OK);
    REQUIRE(sem_post(&go) == 0 && pthread_join(thread, NULL) == 0);
    stop(set, exited);
    expect("process, with a live thread", alive[0], 4);
    expect("this thread", alive[1], 1);
    expect("process, after a reset and the thread's exit", exited[0], 4);
    expect("this thread", exited[1], 0);
    EXPECT_COUNT("WRITE_BYTES:process", 0, (void)0);
}

static void *write_many(void *unused)
{
    for (int i = 0; i < WRITES; i++)
        REQUIRE(write(sink, "ab", 2) == 2);
    running--;
    return unused;
}

/* Threads start, count and exit while this one collects as fast as it can. */
static void accumulation(void)
{
    long long sums[2] = { 0, 0 }, rest[2];
    int set = start("WRITE_CALLS:process WRITE_BYTES:other:process");
    for (int wave = 0; wave < WAVES; wave++) {
        pthread_t threads[THREADS];
        running = THREADS;
        for (int i = 0; i < THREADS; i++)
            REQUIRE(pthread_create(&threads[i], NULL, write_many, NULL) == 0);
        while (running) {
            long long before = sums[0];
            REQUIRE(PAPI_accum(set, sums) == PAPI_OK && sums[0] >= before);
        }
        for (int i = 0; i < THREADS; i++)
            REQUIRE(pthread_join(threads[i], NULL) == 0);
    }
    stop(set, rest);
    expect("accumulated calls", sums[0] + rest[0], WAVES * THREADS * WRITES);
    expect("accumulated bytes", sums[1] + rest[1], 2 * WAVES * THREADS * WRITES);
}

static void *observe(void *result)
{
    int set = start("WRITE_BYTES:process");
    REQUIRE(write(sink, "ab", 2) == 2 && PAPI_reset(set) == PAPI_OK && write(sink, "a", 1) == 1);
    *(long long *)result = stop1(set);
    return NULL;
}

static void two_observers(void)
{
    pthread_t thread;
    long long other;
    int set = start("WRITE_BYTES:process");
    REQUIRE(pthread_create(&thread, NULL, observe, &other) == 0 && pthread_join(thread, NULL) == 0);
    expect("a set that another's reset leaves alone", stop1(set), 3);
    expect("the set that was reset", other, 1);
}

int main(void)
{
    sink = open_null();
    older_thread();
    accumulation();
    two_observers();
    return failed;
}
