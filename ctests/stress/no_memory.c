/* A thread for whose counters there is no memory runs on, and the totals say that they are wrong.
 */
#include "support/case.h"

#include <sys/resource.h>

static pthread_barrier_t barrier;
static int sink;

static void *write_when_told(void *unused)
{
    pthread_barrier_wait(&barrier);
    REQUIRE(write(sink, "x", 1) == 1);
    pthread_barrier_wait(&barrier);
    return unused;
}

int main(void)
{
    init();
    sink = open_null();
    pthread_t thread;
    REQUIRE(pthread_barrier_init(&barrier, NULL, 2) == 0);
    REQUIRE(pthread_create(&thread, NULL, write_when_told, NULL) == 0);
    int set = start("WRITE_BYTES:process");

    struct rlimit limit;
    REQUIRE(getrlimit(RLIMIT_AS, &limit) == 0);
    REQUIRE(setrlimit(RLIMIT_AS, &(struct rlimit){ 0, limit.rlim_max }) == 0);
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    REQUIRE(setrlimit(RLIMIT_AS, &limit) == 0 && pthread_join(thread, NULL) == 0);

    long long bytes;
    expect("PAPI_read", PAPI_read(set, &bytes), PAPI_ECLOST);
    return failed;
}
