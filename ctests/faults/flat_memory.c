/* 100,000 short-lived threads are all counted, and the process does not grow. One in four makes
 * its first call in the last round of key destructors, when it is too late to register a cleanup.
 */
#include "support/memory.h"
#include "support/tasks.h"

#include <limits.h>

/* The slack is 21 bytes a thread, and allows for more threads being alive at once than before. */
enum { THREADS = 100000, WARM_UP = 2000, AT_ONCE = 100, SLACK_KIBIBYTES = 2048 };
static pthread_key_t key;
static _Thread_local int rounds;
static int sink;

static void *write_one(void *unused)
{
    REQUIRE(write(sink, "x", 1) == 1);
    return unused;
}

static void write_in_last_round(void *value)
{
    if (++rounds < PTHREAD_DESTRUCTOR_ITERATIONS)
        REQUIRE(pthread_setspecific(key, value) == 0);
    else
        write_one(NULL);
}

static void *write_late(void *unused)
{
    REQUIRE(pthread_setspecific(key, &key) == 0);
    return unused;
}

static void run_threads(int count)
{
    pthread_t threads[AT_ONCE];
    for (int started = 0; started < count; started += AT_ONCE) {
        for (int i = 0; i < AT_ONCE; i++)
            threads[i] = start_thread(i % 4 ? write_one : write_late, NULL);
        for (int i = 0; i < AT_ONCE; i++)
            result_of(threads[i]);
    }
}

int main(void)
{
    long long values[2];
    pthread_attr_t small; /* so that libc keeps every stack for reuse */
    REQUIRE(pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, 1 << 17) == 0);
    REQUIRE(pthread_setattr_default_np(&small) == 0);
    init();
    sink = open_null();
    int set = start("WRITE_BYTES:process THREADS_CREATED");
    REQUIRE(pthread_key_create(&key, write_in_last_round) == 0);
    run_threads(WARM_UP);
    long long resident = kibibytes_of("VmRSS:"), mapped = kibibytes_of("VmSize:");
    run_threads(THREADS - WARM_UP);
    resident = kibibytes_of("VmRSS:") - resident;
    mapped = kibibytes_of("VmSize:") - mapped;
    stop(set, values);

    expect("WRITE_BYTES:process", values[0], THREADS);
    expect("THREADS_CREATED", values[1], THREADS);
    expect_between("growth of resident KiB", resident, LLONG_MIN, SLACK_KIBIBYTES);
    expect_between("growth of mapped KiB", mapped, LLONG_MIN, SLACK_KIBIBYTES);
    return failed;
}
