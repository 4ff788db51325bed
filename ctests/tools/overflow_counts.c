/* There is one callback per threshold crossed, for each event and thread, at the program's call. */
#include "tools/sampling.h"

#include <sys/syscall.h>

static int null;

static void fires_at_the_crossing(void)
{
    int set = start_sampling("WRITE_BYTES", 1000, record);
    write_bytes(null, 999);
    long long below = callbacks[0];
    write_bytes(null, 1);
    long long at = callbacks[0];
    write_bytes(null, 10500);
    long long large = callbacks[0];
    expect("bytes", stop1(set), 11500);
    expect("callbacks below the threshold", below, 0);
    expect("callbacks at the threshold", at, 1);
    expect("callbacks after one large write", large, 11);
}

/* After every call, each event has had its total divided by its threshold. */
static void *follows_random_calls(void *seed_pointer)
{
    static const char *const events[] = { "WRITE_BYTES", "WRITE_CALLS", "MUTEX_LOCK_CALLS",
                                          "WRITE_BYTES:other" };
    enum { EVENTS = 4, ROUNDS = 20, CALLS = 300 };
    unsigned int *seed = seed_pointer;
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    int set = stopped_set("WRITE_BYTES WRITE_CALLS MUTEX_LOCK_CALLS WRITE_BYTES:other");
    for (int round = 0; round < ROUNDS; round++) {
        long long thresholds[EVENTS], totals[EVENTS] = { 0 };
        for (int i = 0; i < EVENTS; i++) {
            thresholds[i] = 1 + rand_r(seed) % (i == 1 || i == 2 ? 9 : 5000);
            arm(set, events[i], (int)thresholds[i], record);
            callbacks[i] = 0;
        }
        REQUIRE(PAPI_start(set) == PAPI_OK);
        for (int call = 0; call < CALLS; call++) {
            int choice = rand_r(seed) % 10, size = rand_r(seed) % 3000;
            if (choice == 0) {
                REQUIRE(PAPI_reset(set) == PAPI_OK); /* It must not move the thresholds. */
            } else if (choice < 4) {
                REQUIRE(pthread_mutex_lock(&mutex) == 0 && pthread_mutex_unlock(&mutex) == 0);
                totals[2]++;
            } else {
                write_bytes(null, size);
                totals[3] = totals[0] += size;
                totals[1]++;
            }
            for (int i = 0; i < EVENTS; i++)
                REQUIRE(callbacks[i] == totals[i] / thresholds[i]);
        }
        REQUIRE(PAPI_stop(set, NULL) == PAPI_OK);
    }
    REQUIRE(PAPI_unregister_thread() == PAPI_OK);
    return NULL;
}

static void threads_are_apart(void)
{
    enum { THREADS = 4 };
    pthread_t threads[THREADS];
    unsigned int seeds[THREADS] = { 1, 2, 3, 4 };
    int set = start_sampling("WRITE_BYTES", 1, record);
    for (int i = 0; i < THREADS; i++)
        REQUIRE(pthread_create(&threads[i], NULL, follows_random_calls, &seeds[i]) == 0);
    for (int i = 0; i < THREADS; i++)
        REQUIRE(pthread_join(threads[i], NULL) == 0);
    stop1(set);
    expect("callbacks on the idle thread", callbacks[0], 0);
}

static void times_overflow(const char *event, int threshold)
{
    int set = start_sampling(event, threshold, record);
    long long value = 0;
    while (value < 200LL * threshold) {
        write_bytes(null, 1);
        REQUIRE(PAPI_read(set, &value) == PAPI_OK);
        REQUIRE(callbacks[0] == value / threshold);
    }
    value = stop1(set);
    expect(event, callbacks[0], value / threshold);
}

MARKED(by_write)(void)
{
    write_bytes(null, 1);
}

MARKED(by_number)(void)
{
    REQUIRE(syscall(SYS_write, null, "x", 1) == 1);
}

MARKED(by_stream)(FILE *stream)
{
    REQUIRE(fprintf(stream, "%d\n", null) > 0);
}

MARKED(by_mutex)(void)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    REQUIRE(pthread_mutex_lock(&mutex) == 0 && pthread_mutex_unlock(&mutex) == 0);
}

#define EXPECT_ADDRESS(event, function, ...)                                   \
    do {                                                                       \
        int set = start_sampling(event, 1, record);                            \
        function(__VA_ARGS__);                                                 \
        stop1(set);                                                            \
        expect("address in " #function, IS_INSIDE(last_address, function), 1); \
    } while (0)

static void address_is_the_call(void)
{
    FILE *stream = fopen("lines", "w");
    REQUIRE(stream && setvbuf(stream, NULL, _IOLBF, 0) == 0);
    EXPECT_ADDRESS("WRITE_BYTES", by_write);
    EXPECT_ADDRESS("WRITE_BYTES", by_number);
    EXPECT_ADDRESS("WRITE_BYTES", by_stream, stream);
    EXPECT_ADDRESS("STDIO_WRITE_CALLS", by_stream, stream);
    EXPECT_ADDRESS("MUTEX_LOCK_CALLS", by_mutex);
    REQUIRE(fclose(stream) == 0);
}

/* perror is not wrapped, so only stdio's slot sees its write. */
static void stop_delivers_what_is_owed(void)
{
    int set = start_sampling("WRITE_BYTES", 1, record);
    errno = 0;
    perror(NULL);
    long long before = callbacks[0];
    long long bytes = stop1(set);
    expect("bytes of perror", bytes, (long long)strlen(strerror(0)) + 1);
    expect("callbacks inside stdio", before, 0);
    expect("callbacks by PAPI_stop", callbacks[0], bytes);
}

int main(void)
{
    init();
    null = open_null();
    fires_at_the_crossing();
    threads_are_apart();
    times_overflow("WRITE_NS", 777);
    times_overflow("WRITE_USEC", 3);
    times_overflow("IO_NS", 10000);
    address_is_the_call();
    stop_delivers_what_is_owed();
    return failed;
}
