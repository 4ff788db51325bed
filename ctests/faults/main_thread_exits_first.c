/* A process outlives its main thread. Binding must work then too, although /proc/self/maps is
 * empty, and the main thread's counts must stay in the process's total. */
#include "support/tasks.h"

static pthread_t main_thread;
static pthread_barrier_t counting;
static int sink;

static void *carry_on(void *unused)
{
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    int set = start("WRITE_BYTES:process");
    pthread_barrier_wait(&counting);
    result_of(main_thread);
    REQUIRE(write(sink, "later", 5) == 5);
    expect("WRITE_BYTES of both threads", stop1(set), 4 + 5);
    EXPECT_COUNT("MUTEX_LOCK_CALLS", 1, REQUIRE(pthread_mutex_lock(&mutex) == 0));
    exit(failed);
    return unused;
}

int main(void)
{
    init();
    sink = open_null();
    main_thread = pthread_self();
    REQUIRE(pthread_barrier_init(&counting, NULL, 2) == 0);
    start_thread(carry_on, NULL);
    pthread_barrier_wait(&counting);
    REQUIRE(write(sink, "main", 4) == 4);
    pthread_exit(NULL);
}
