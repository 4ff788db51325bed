/* Thousands of threads come and go, reusing stacks and ids.  Each sees only its
 * own bytes, no table fills up, and threads unknown to PAPI are harmless. */
#include "support/case.h"
#include <stdatomic.h>

enum { THREADS = 4000, AT_ONCE = 8 };
static atomic_int wrong;
static int sink;

static void *worker(void *arg)
{
    long id = (long)arg, bytes = 1 + id % 7;
    REQUIRE(write(sink, "unmeasured", 10) == 10);
    if (id % 2)
        return NULL;

    REQUIRE(PAPI_register_thread() == PAPI_OK);
    int set = start("WRITE_BYTES");
    for (int i = 0; i < bytes; i++) {
        REQUIRE(write(sink, "x", 1) == 1);
        if (i == 0)
            usleep(100); /* overlap with the others */
    }
    wrong += stop1(set) != bytes;
    REQUIRE(PAPI_unregister_thread() == PAPI_OK);
    return NULL;
}

int main(void)
{
    pthread_t t[AT_ONCE];
    init();
    sink = open_null();
    int set = start("WRITE_BYTES");
    for (long id = 0; id < THREADS; id += AT_ONCE) {
        for (int i = 0; i < AT_ONCE; i++)
            REQUIRE(pthread_create(&t[i], NULL, worker, (void *)(id + i)) == 0);
        for (int i = 0; i < AT_ONCE; i++)
            REQUIRE(pthread_join(t[i], NULL) == 0);
    }
    REQUIRE(write(sink, "abc", 3) == 3);
    expect("WRITE_BYTES in the main thread", stop1(set), 3);
    expect("threads with a wrong count", wrong, 0);
    return failed;
}
